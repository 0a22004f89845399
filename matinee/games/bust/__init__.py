"""Bust: Explosive Roleplaying, by Jonathan Ridd."""
