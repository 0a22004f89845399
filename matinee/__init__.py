"""Rules, tables and files: all of Matinee that needs no terminal."""
