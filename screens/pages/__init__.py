"""The screen on which pages are found, read and written."""
