"""The frame around every game: panes, prompt, help and palette."""
