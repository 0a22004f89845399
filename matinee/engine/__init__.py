"""A table in memory: its entries, its ledger and its story log. Nothing here does I/O."""
