"""What a seat can do at a Bust table, a file for each family of moves."""
