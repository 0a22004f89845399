"""Scattershot's screens."""
