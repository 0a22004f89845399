"""The GM's console, and the boxes for looking back and looking up."""
