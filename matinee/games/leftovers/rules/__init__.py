"""The rules of Leftovers as pure functions, a file for each topic."""
