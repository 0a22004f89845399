"""The rules of Scattershot as pure functions, a file for each topic."""
