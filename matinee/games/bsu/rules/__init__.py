"""The rules of Blowing Stuff Up as pure functions, a file for each topic."""
