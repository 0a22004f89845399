"""How Bust reads in words."""
