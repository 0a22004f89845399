"""What a saved table holds: the events of the setup, of a Chapter and of each card."""
