"""Tables on disk, and the other files that Matinee keeps for itself."""
