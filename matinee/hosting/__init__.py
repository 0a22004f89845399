"""Playing with others: invites, the guest book, routes and notices."""
