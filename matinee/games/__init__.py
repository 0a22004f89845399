"""A folder for each game, over the `core` that they share."""
