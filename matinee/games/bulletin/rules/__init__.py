"""The rules, as functions that change nothing."""
