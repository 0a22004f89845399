"""Ways in: the command line, the Textual app, plain mode and SSH."""
