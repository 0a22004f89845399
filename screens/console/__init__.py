"""The GM's console, and the screens for looking back and looking up."""
