"""Pages: NPCs, places, handouts, threads, notes and roll tables, which are all one thing."""
