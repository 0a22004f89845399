"""How Scattershot reads in words."""
