"""Putting threats on the table, and taking them off it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, product
from string import ascii_uppercase
from typing import Annotated

from msgspec.structs import asdict, replace

from matinee.games.bust.events import ThreatSet
from matinee.games.bust.moves.against import described
from matinee.games.bust.moves.challenge_fields import MOST_POINTS
from matinee.games.bust.moves.fields import EDGE, THREAT, threat_option
from matinee.games.bust.moves.queue import tidy_queue
from matinee.games.bust.rules.challenges import EVERY_THREAT
from matinee.games.bust.rules.hand import HIGHEST_RATING
from matinee.games.bust.rules.lists import edges_and_drags, sample_threats
from matinee.games.bust.state.challenge import HARMS, Edge, Harm
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.table import State
from matinee.games.bust.text.table import threat_told
from matinee.games.core.characters import BaseReveal, hidden_flag, remove_character, save_character
from matinee.games.core.kinds import Context, Flag, Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move, Who, vetted
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import best_matches, fold, listed

MOST_FATAL_TRICKS = 3
MOST_COPIES = 24


def _names_for(name: str, others: Iterable[str], *, alone: bool) -> Iterator[str]:
    """Free names: the plain one for a threat that comes alone, and then lettered ones."""
    taken = set(map(fold, others))
    if alone and fold(name) not in taken:
        yield name
    letters = ("".join(each) for size in (1, 2) for each in product(ascii_uppercase, repeat=size))
    for letter in islice(letters, fold(name) in taken, None):
        if fold(f"{name} {letter}") not in taken:
            yield f"{name} {letter}"


def refuse_all(name: str) -> None:
    if fold(name) == EVERY_THREAT:
        raise Illegal(f"“{EVERY_THREAT}” means every foe in sight, so a threat needs another name.")


def bring_on(turn: Turn[State], model: Threat, count: int = 1) -> list[str]:
    """Put copies of a threat on the table, and return their ids."""
    refuse_all(model.name)
    if any(fold(character.name) == fold(model.name) for character in turn.state.characters.values()):
        raise Illegal(f"{model.name} is a character. Face them with “vs”, or give the threat another name.")
    # A gap in the letters would give a hidden threat away, so the hidden one is renamed.
    hidden = [] if model.hidden else [each for each in turn.state.threats.values() if each.hidden]
    seen = [each.name for each in turn.view().cast if each.id not in {threat.id for threat in hidden}]
    names = list(islice(_names_for(model.name, seen, alone=count == 1), count))
    for threat in (each for each in hidden if fold(each.name) in map(fold, names)):
        taken = [*names, *(each.name for each in turn.view().cast)]
        name = next(_names_for(model.name, taken, alone=False))
        turn.emit(
            ThreatSet(replace(threat, name=name), note=f"The hidden {threat.name} is now {name}."), GM_ONLY
        )
    ids = []
    for name in names:
        turn.check_name(name)
        threat = replace(model, id=turn.new_id(), name=name)
        note = f"{listed(names)}: {threat_told(threat)}." if name == names[-1] else ""
        turn.emit(ThreatSet(threat, note=note, rule="threats"), threat.audience)
        ids.append(threat.id)
    return ids


def reveal(turn: Turn[State], threat: Threat) -> None:
    threat = replace(threat, hidden=False)
    turn.emit(ThreatSet(threat, note=f"{threat.name}: {threat_told(threat)}.", rule="threats"), EVERYONE)
    turn.revealed = True


def restore(turn: Turn[State], member: Character | Threat, note: str) -> None:
    if isinstance(member, Threat):
        turn.emit(ThreatSet(member, note=note, rule="threats"), member.audience)
    else:
        save_character(turn, member, note)


def _samples(context: Context) -> list[Option]:
    return [threat_option(each)._replace(value=each.name) for each in sample_threats().values()]


_CARDS = Number(0, HIGHEST_RATING, "A threat's cards")
_POINTS = Number(-MOST_POINTS, MOST_POINTS, "Points")
_TRICKS = Many(Name("TRICK"), MOST_FATAL_TRICKS)
_Drags = Annotated[
    tuple[Edge, ...], Arg(Many(EDGE), "its handicaps, which take cards off", key="drag", yields=True)
]


class AddThreat(Move, frozen=True):
    """Put a threat on the table: one from the list, or your own with its cards."""

    word = "threat"
    example = "/threat Bouncer 4 edge Knife"
    groups = (
        ("What it is", ("name", "cards", "count", "inanimate", "hidden")),
        ("How dangerous it is", ("harm", "edges", "drags", "points", "tricks")),
    )
    who = Who.GM
    name: Annotated[str, Arg(Name(suggest=_samples), "one from the list, or any name")]
    cards: Annotated[int | None, Arg(_CARDS, "2 a thug, 4 an assassin, 6 an ogre")] = None
    count: Annotated[int, Arg(Number(1, MOST_COPIES, "The count"), "how many of them", key="x")] = 1
    harm: Annotated[
        Harm | None, Arg(Words("kind", HARMS), "a bust wounds, sets back, or just fails", bare=True)
    ] = None
    edges: Annotated[tuple[Edge, ...], Arg(Many(EDGE), "its weapons and other advantages", key="edge")] = ()
    drags: _Drags = ()
    points: Annotated[int, Arg(_POINTS, "a small distinction, -3 to +3", key="points")] = 0
    tricks: Annotated[
        tuple[str, ...],
        Arg(_TRICKS, "fatal tricks: Queens explode, then Jacks, then 10s", key="tricks"),
    ] = ()
    inanimate: Annotated[bool, Arg(Flag(), "it cannot be fooled", key="inanimate")] = False
    hidden: Annotated[bool, hidden_flag("only you see it, until it is faced or revealed")] = False

    def spelt_out(self) -> "AddThreat":
        """With the cards and the count in their own fields, if they were typed as part of the name."""
        if self.cards is not None:
            return self
        name, cards, copies = described(self.name)
        return replace(self, name=name, cards=cards, count=self.count if copies is None else copies)

    def model(self) -> Threat:
        samples = sample_threats().values()
        if self.cards is None:
            found = best_matches(self.name, samples, lambda each: each.name)
        else:
            found = [each for each in samples if fold(each.name) == fold(self.name)] or [
                Threat("", self.name, 0)
            ]
        if len(found) != 1:
            maybe = (
                f"could be {listed([each.name for each in found[:5]], 'or')}"
                if found
                else "is not in the list"
            )
            raise Illegal(f"“{self.name}” {maybe}. For a threat of your own, give its cards too.")
        edges, drags = edges_and_drags(self.edges, self.drags)
        return replace(
            found[0],
            cards=found[0].cards if self.cards is None else self.cards,
            harm=self.harm or found[0].harm,
            edges=edges,
            drags=drags,
            points=self.points,
            tricks=self.tricks,
            inanimate=self.inanimate or found[0].inanimate,
            hidden=self.hidden,
        )

    def decide(self, turn: Turn[State]) -> None:
        threat = vetted(self.spelt_out(), turn.view())
        bring_on(turn, threat.model(), threat.count)


def _no_threat(view: View[State]) -> str | None:
    return None if view.game.threats else "No threat is on the table. /threat adds one."


class Arm(Move, frozen=True):
    """Give a threat new edges or drags in place of those that it has, or neither to take all away."""

    word = "arm"
    example = "/arm Dock boss edge Knife"
    who = Who.GM
    threat: Annotated[str, Arg(THREAT)]
    edges: Annotated[tuple[Edge, ...], Arg(Many(EDGE), key="edge")] = ()
    drags: _Drags = ()

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _no_threat(view)

    def decide(self, turn: Turn[State]) -> None:
        old, (edges, drags) = turn.state.threats[self.threat], edges_and_drags(self.edges, self.drags)
        if edges or drags:
            edges, drags = edges or old.edges, drags or old.drags
        threat = replace(old, edges=edges, drags=drags)
        turn.emit(
            ThreatSet(threat, note=f"{threat.name}: {threat_told(threat)}.", rule="edges"), threat.audience
        )


class SaveThreat(Move, frozen=True):
    """Change a threat from its form. Its wounds stay."""

    who = Who.GM
    threat: Annotated[str, Arg(THREAT)]
    name: Annotated[str, Arg(Name())]
    cards: Annotated[int, Arg(_CARDS)]
    harm: Harm = "harmful"
    edges: Annotated[tuple[Edge, ...], Arg(Many(EDGE))] = ()
    drags: Annotated[tuple[Edge, ...], Arg(Many(EDGE))] = ()
    points: Annotated[int, Arg(_POINTS)] = 0
    tricks: Annotated[tuple[str, ...], Arg(_TRICKS)] = ()
    inanimate: bool = False
    # A hidden threat can stay so, but one that has been seen cannot be hidden.
    hidden: bool = False

    def decide(self, turn: Turn[State]) -> None:
        old, changes = turn.state.threats[self.threat], asdict(self)
        refuse_all(self.name)
        turn.check_name(self.name, keeping=changes.pop("threat"))
        edges, drags = edges_and_drags(self.edges, self.drags)
        threat = replace(old, **changes | {"edges": edges, "drags": drags, "hidden": old.hidden})
        if old.hidden and not self.hidden:
            reveal(turn, threat)
        else:
            renamed = f"{old.name} is now " if threat.name != old.name else ""
            note = f"{renamed}{threat.name}: {threat_told(threat)}."
            turn.emit(ThreatSet(threat, note=note, rule="threats"), threat.audience)
        tidy_queue(turn)


def _hidden(context: Context) -> list[Option]:
    return [threat_option(each) for each in context.game(State).threats.values() if each.hidden]


class Reveal(BaseReveal, frozen=True):
    """Show the players a hidden threat, or all of them."""

    threats: Annotated[tuple[str, ...], Arg(Many(Pick("hidden threat", _hidden)), "with none, all")] = ()

    def decide(self, turn: Turn[State]) -> None:
        # They enter in the table's order, whatever order they were named in.
        in_order = tuple(id for id in turn.state.threats if id in self.threats)
        BaseReveal.decide(replace(self, threats=in_order), turn)

    def named(self) -> Sequence[str]:
        return self.threats

    def reveal(self, turn: Turn[State], character: str) -> None:
        reveal(turn, turn.state.threats[character])


class Dismiss(Move, frozen=True):
    """Take threats off the table."""

    word = "dismiss"
    example = "/dismiss Cousin A, Cousin B"
    who = Who.GM
    threats: Annotated[tuple[str, ...], Arg(Many(THREAT))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return _no_threat(view)

    def decide(self, turn: Turn[State]) -> None:
        for threat in self.threats:
            remove_character(turn, threat, "{name} leaves the scene.")
        tidy_queue(turn)


MOVES = (AddThreat, SaveThreat, Arm, Reveal, Dismiss)
