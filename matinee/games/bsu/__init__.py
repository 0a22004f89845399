"""The rules of Blowing Stuff Up."""
