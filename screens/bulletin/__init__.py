"""Admiral Bulletin on the screen."""
