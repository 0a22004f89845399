"""Pages: titled Markdown texts, used for NPCs, places, handouts, threads, notes and roll tables."""
