"""Forms that make moves. A game builds its own on these."""
