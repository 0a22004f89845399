"""The four panes of a table. A game draws its own cast, stage and sheet on these."""
