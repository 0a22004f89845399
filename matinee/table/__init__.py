"""A table in play: its journal, its ledger of moves, and the people sitting at it."""
