"""How Blowing Stuff Up reads in words."""
