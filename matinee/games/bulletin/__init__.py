"""Admiral Bulletin: three to six authors write a pulp novel in nine chapters."""
