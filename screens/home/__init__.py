"""The home screen, and its boxes for starting, opening and managing tables."""
