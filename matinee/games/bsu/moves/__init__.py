"""What a seat can do at a Blowing Stuff Up table, a file for each family of moves."""
