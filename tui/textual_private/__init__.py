"""Everything that Matinee needs from the private parts of Textual and Rich.

Nothing outside this folder touches them. After an upgrade, tests/tui/test_textual_private.py names any
that moved.
"""
