"""Screens for a table with friends at it."""
