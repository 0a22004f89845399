"""The subcommands of `matinee`."""
