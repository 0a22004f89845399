"""What the authors do, and what follows by itself."""
