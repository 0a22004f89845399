"""What a seat can do at a Scattershot table, a file for each family of moves."""
