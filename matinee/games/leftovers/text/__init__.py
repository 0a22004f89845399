"""How Leftovers reads in words."""
