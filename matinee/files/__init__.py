"""Files that people own: where they live, and how they are written."""
