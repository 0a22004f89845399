"""Boxes that open over a page: to read, to confirm, to pick from a list, and to fill in."""
