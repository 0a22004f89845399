"""What a book says around its story: who is in it, who wrote what, and who won the Awesome."""

from collections import Counter

from matinee.games.bulletin.rules.setting import STOCK
from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.marks import ALOUD, Mark
from matinee.games.core.book import Block
from matinee.games.core.story import Shown
from matinee.games.core.view import View
from matinee.text import counted, listed


def authors_of(view: View[State]) -> tuple[str, ...]:
    """The authors, and the name of anyone who wrote a part and was then replaced."""
    roster, authors = view.roster, view.game.authors
    staying = {player.id for author in authors if (player := roster.player_of(author.id))}
    staying |= {person.id for person in roster.people.values() if person.host}
    left = {shown.person: shown.line.speaker for shown in _breaths(view) if shown.person not in staying}
    return tuple(dict.fromkeys((*(author.name for author in authors), *left.values())))


def cast_notes(view: View[State], cast: tuple[str, ...]) -> dict[str, str]:
    """Who a stock character is, and where any other first appears. Neither tells how they end up."""
    notes = {name: STOCK[name].about for name in cast if name in STOCK}
    where = ""
    for shown in view.story.forward():
        mark = Mark.read(shown.line.tag)
        if mark.part == "chapter":
            where = f"First seen in Chapter {mark.number}"
        elif where and mark.part == "event":
            notes = {name: where for name in cast if mark.news.startswith(f"{name} enters ")} | notes
    return notes


def last_page(view: View[State]) -> tuple[Block, ...]:
    breaths = _breaths(view)
    if not breaths:
        return ()
    awesome: Counter[str] = Counter()
    blocks = [Block("chapter", "Who Wrote What")]
    for name in dict.fromkeys(shown.line.speaker for shown in breaths):
        own = [shown for shown in breaths if shown.line.speaker == name]
        awesome[name] = sum(map(_awesome, own))
        blocks.append(Block("credit", _share(view, name, own), name))
        best = max((shown for shown in own if shown.line.text != ALOUD), key=_awesome, default=None)
        if best and _awesome(best):
            blocks.append(Block("quotation", best.line.text))
    if most := max(awesome.values()):
        winners = [name for name, pieces in awesome.items() if pieces == most]
        standing = "Won the Awesome" if view.game.stage == "end" else "Ahead in Awesome"
        score = f"{counted(most, 'piece')}{' each' * (len(winners) > 1)}"
        blocks.append(Block("award", f"{standing}, with {score}", listed(winners)))
    return tuple(blocks)


def _breaths(view: View[State]) -> list[Shown]:
    return [shown for shown in view.story.forward() if Mark.read(shown.line.tag).part == "breath"]


def _awesome(breath: Shown) -> int:
    return sum(badge.startswith("Awesome") for badge in breath.badges)


def _share(view: View[State], name: str, breaths: list[Shown]) -> str:
    """As in: Wrote 310 words in 24 breaths. Set the scene of Chapters 4 and 7. Won 2 Awesome."""
    state = view.game
    typed = [shown.line.text for shown in breaths if shown.line.text != ALOUD]
    words, aloud = sum(len(text.split()) for text in typed), len(breaths) - len(typed)
    ids = {author.id for author in state.authors if author.name == name and not state.premise}
    # Chapter 1 is always at Eppings, so nobody chose it.
    chosen = [
        str(number) for number, each in enumerate(state.sheet[1 : state.chapter], 2) if each.author in ids
    ]
    awesome = sum(map(_awesome, breaths))
    deeds = [
        *[f"wrote {counted(words, 'word')} in {counted(len(typed), 'breath')}"] * bool(typed),
        *[f"told {counted(aloud, 'breath')} aloud"] * bool(aloud),
        *[f"set the scene of Chapter{'s' * (len(chosen) > 1)} {listed(chosen)}"] * bool(chosen),
        *[f"won {awesome} Awesome"] * bool(awesome),
    ]
    return " ".join(f"{deed[0].upper()}{deed[1:]}." for deed in deeds)
