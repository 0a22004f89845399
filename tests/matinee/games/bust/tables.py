"""Small tables of Bust whose numbers are easy to follow."""

from tests.support.tabletop import Tabletop

# Grit is dominant, and Kit surges on Clubs.
KIT = (
    "/character Kit suit clubs issue Debt",
    "/as Kit /trait Sword 8 (Lunge*, Sweep**, Parry) tag narrow",
    "/as Kit /trait Grit 10 (Endure*) character broad",
    "/as Kit /trait Wits 5 (Hunch*) character broad",
    "/as Kit /flaw Proud 3",
)
ROO = (
    "/character Roo suit spades",
    "/as Roo /trait Boxing 6 (Jab*) character narrow",
    "/as Roo /trait Hexes 8 (Curse*) tag narrow magic",
    "/as Roo /trait Flight 4 (Swoop*) tag narrow super",
    "/as Roo /flaw Timid 2",
)


class BustTable(Tabletop):
    def __init__(self, *lines):
        super().__init__("bust")
        self.type(*KIT, *ROO, "/scene Test", *lines)

    def character(self, name="Kit"):
        return self.state.characters[self.id_of(name)]

    def threat(self, name):
        return self.state.threats[self.id_of(name)]

    @property
    def kit(self):
        return self.character().condition

    @property
    def results(self):
        return self.state.shown_play.results

    def hand(self, line):
        """Make a play from a fresh deck, and return its last hand."""
        if self.state.seen:
            self.type("/shuffle")
        self.type(line)
        return self.results[-1].hand

    def terms(self, words, who="Kit"):
        """The terms of the first hand of a play, which is then taken back."""
        self.type(f"/play {who} {words}")
        terms = self.results[0].hand.terms
        self.type("/undo")
        return terms
