"""Leftovers, by Mike Olson: the basics of the game, with the rest left to the table."""
