"""A table in memory: its entries (saved steps), its ledger (the state that they lead to) and its story log.

Nothing here does I/O.
"""
