"""What a seat can do at a Leftovers table, a file for each family of moves."""
