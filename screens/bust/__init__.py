"""The screens of Bust."""
