"""The screens of Blowing Stuff Up."""
