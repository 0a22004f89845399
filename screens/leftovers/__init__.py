"""The screens of Leftovers."""
