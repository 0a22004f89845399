"""Bust's rules, as functions that emit no event."""
