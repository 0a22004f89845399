"""Typed lines: their grammar and completion, and the moves that every table has."""
