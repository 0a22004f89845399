"""What every game's table screen shares: panes, prompt, help and palette."""
