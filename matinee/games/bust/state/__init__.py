"""What is on a table of Bust."""
