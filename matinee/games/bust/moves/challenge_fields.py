"""The fields that the moves of a challenge share, and how they amend a challenge."""

from typing import Annotated, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, fields, replace

from matinee.games.bust.moves.against import AGAINST, RATING, spelt_out
from matinee.games.bust.moves.fields import (
    EDGE,
    FLAW,
    FOE,
    ITEM,
    MAGIC,
    RIVAL_TRAIT,
    RIVAL_TRICK,
    SPLITTING_TRICK,
    TRAIT,
    TRICK,
    Against,
)
from matinee.games.bust.rules.challenges import EVERY_THREAT, MOST_FOES
from matinee.games.bust.state.challenge import (
    HARMS,
    LONGEST_BURST,
    STRONGEST_SPELL,
    AimedAce,
    AimedEdge,
    Challenge,
    Opposition,
    Stakes,
    TrickOf,
)
from matinee.games.bust.state.hand import APPROACHES
from matinee.games.core.characters import MY_CHARACTER
from matinee.games.core.kinds import Flag, Joined, Many, Name, Number, Words
from matinee.games.core.moves import Arg, Move

Half = TypeVar("Half", bound=Struct)

MOST_POINTS = 999
AIMED_EDGE = Joined(EDGE, "on", FOE, optional=True)
_EDGES = Many(AIMED_EDGE, repeats=True)
_SPELL = Number(0, STRONGEST_SPELL, "A spell's strength")

Mine = Annotated[str, Arg(MY_CHARACTER)]
Cards = Annotated[int | None, Arg(RATING, "the rating: 2 easy, 4 hard, 6 immense")]
Foes = Annotated[
    tuple[str | Against, ...],
    Arg(Many(AGAINST, MOST_FOES), "threats or a rival, a hand each; all; or a name and a rating", key="vs"),
]
What = Annotated[str, Arg(Name("DEED"), "what is being tried", key="for")]
Traits = Annotated[tuple[str, ...], Arg(Many(TRAIT), "the key trait, and those that support it", key="with")]
Halves = Annotated[tuple[str, ...], Arg(Many(TRAIT), "less relevant traits, at half value", key="half")]
Flaws = Annotated[tuple[str, ...], Arg(Many(FLAW), "flaws that get in the way", key="flaw")]
Aces = Annotated[
    tuple[AimedAce, ...],
    Arg(
        Many(Joined(TRICK, "on", FOE, optional=True), repeats=True),
        "each takes out the highest card",
        key="ace",
    ),
]
Splits = Annotated[
    tuple[AimedAce, ...],
    Arg(
        Many(Joined(SPLITTING_TRICK, "on", FOE, optional=True), repeats=True),
        "one Ace for the second-highest card of a foe and of the next",
        key="split",
    ),
]
Manner = Annotated[
    str, Arg(Words("approach", APPROACHES), "caution lowers any degree, and zeal raises it", bare=True)
]
Shots = Annotated[
    int | None, Arg(Number(0, LONGEST_BURST, "A burst"), "a burst takes off a point a shot", key="shots")
]
Cast = Annotated[str, Arg(MAGIC, "a magic trait or super power", key="cast")]
Strength = Annotated[int | None, Arg(_SPELL, "charges in the spell, a card each", key="strength")]
Source = Annotated[str, Arg(ITEM, "an item whose charges pay for the spell", key="using")]
Pause = Annotated[bool, Arg(Flag(), "stop after each hand, to go on or to /defend", key="pause")]
Flair = Annotated[
    int | None,
    Arg(Number(0, 3, "A rival's style"), "the rival's style: 2 primes Queens, 3 Jacks too", key="flair"),
]
Revision = Annotated[
    int, Arg(Number(0, 999_999_999), "refuse if the challenge has changed since this revision", key="seen")
]

_GROUPS = (
    ("Who tries what", ("character", "characters", "cards", "foes", "what")),
    ("What the character uses", ("traits", "halves", "flaws", "aces", "splits", "approach", "shots")),
    (
        "Easier or harder",
        ("edges", "drags", "style", "points", "allies", "primed", "exploding", "specialised"),
    ),
    ("What is at stake", ("harm", "unarmed", "yes_no", "stretched", "sneak")),
    ("For power-ups", ("athletic", "inanimate", "foolable")),
    ("Magic", ("cast", "strength", "source", "resist", "dodge")),
    ("Against another character", ("rival", "kings", "flair")),
    ("How it is dealt", ("pause", "waive", "in_secret", "outcome", "revision")),
)


class Setting(Move, frozen=True):
    """The Buster's fields. One left at its default leaves the challenge as it was."""

    groups = _GROUPS
    foes: Foes = ()
    what: What = ""
    edges: Annotated[
        tuple[AimedEdge, ...], Arg(_EDGES, "the character's advantages, in cards", key="edge")
    ] = ()
    drags: Annotated[tuple[AimedEdge, ...], Arg(_EDGES, "the other side's advantages", key="drag")] = ()
    style: Annotated[
        int | None,
        Arg(Number(0, 4, "Style"), "fine narration: cards up to 2, 3 or 4 act as Aces", key="style"),
    ] = None
    points: Annotated[
        int | None,
        Arg(
            Number(-MOST_POINTS, MOST_POINTS, "Points"),
            "small distinctions: + harder, - easier",
            key="points",
        ),
    ] = None
    primed: Annotated[
        int | None, Arg(Number(0, 3, "Priming"), "more ranks act as Aces, for teamwork or gear", key="prime")
    ] = None
    exploding: Annotated[
        int | None,
        Arg(Number(0, 3, "Exploding"), "more ranks explode, for a bad move or gear", key="explode"),
    ] = None
    allies: Annotated[int | None, Arg(Number(0, 20, "Allies"), "each takes off a card", key="allies")] = None
    harm: Annotated[str, Arg(Words("kind", HARMS), "a bust wounds, sets back, or just fails", bare=True)] = ""
    specialised: Annotated[
        bool, Arg(Flag(), "no trait fits a specialised task: 2 cards more", key="specialised")
    ] = False
    yes_no: Annotated[bool, Arg(Flag(), "no impasse: it works or it does not", key="yesno")] = False
    stretched: Annotated[bool, Arg(Flag(), "a stand-off: every degree is one lower", key="stretched")] = False
    unarmed: Annotated[bool, Arg(Flag(), "the loser is left helpless, not dead", key="unarmed")] = False
    athletic: Annotated[bool, Arg(Flag(), "In The Zone helps, as it does in any fight", key="athletic")] = (
        False
    )
    sneak: Annotated[bool, Arg(Flag(), "a success gives surprise in the next play", key="sneak")] = False
    resist: Annotated[
        int | None, Arg(_SPELL, "the strength of a spell cast on the character", key="resist")
    ] = None
    dodge: Annotated[int | None, Arg(_SPELL, "the strength of a missile spell", key="dodge")] = None
    inanimate: Annotated[
        bool, Arg(Flag(), "the foe is a thing: it cannot be fooled", key="inanimate", yields=True)
    ] = False
    foolable: Annotated[
        bool, Arg(Flag(), "someone is being fooled: Deadly Deceit works", key="foolable", yields=True)
    ] = False
    # From a form: `what` is the name of a foe.
    named: bool = False


class Whole(Setting, frozen=True):
    """The fields of every side, for a Buster who speaks for them all."""

    character: Mine = ""
    cards: Cards = None
    traits: Traits = ()
    halves: Halves = ()
    flaws: Flaws = ()
    aces: Aces = ()
    splits: Splits = ()
    approach: Manner = ""
    shots: Shots = None
    cast: Cast = ""
    strength: Strength = None
    source: Source = ""
    pause: Pause = False
    rival: Annotated[
        tuple[str, ...], Arg(Many(RIVAL_TRAIT), "the rival's traits and flaws", key="rival")
    ] = ()
    kings: Annotated[
        tuple[TrickOf, ...],
        Arg(Many(RIVAL_TRICK, repeats=True), "the rival's Aces, played as Kings", key="king"),
    ] = ()
    flair: Flair = None
    revision: Revision = 0
    # A form gives every field, so that one left empty is cleared.
    complete: bool = False


class Planning(Move, frozen=True):
    """The player's fields. `Whole` lists them again, since a struct can inherit fields from one base only."""

    groups = _GROUPS
    character: Mine = ""
    traits: Traits = ()
    halves: Halves = ()
    flaws: Flaws = ()
    aces: Aces = ()
    splits: Splits = ()
    approach: Manner = ""
    shots: Shots = None
    cast: Cast = ""
    strength: Strength = None
    source: Source = ""
    pause: Pause = False
    revision: Revision = 0
    complete: bool = False


def amended(challenge: Challenge, move: Move) -> Challenge:
    """The challenge with what the move gives. Typed edges, drags and flaws add to those already there."""
    values, complete = asdict(move), getattr(move, "complete", False)
    if "foes" in values:
        values |= asdict(spelt_out(values["foes"], values["cards"], values["what"], values["named"]))
    given = {field.name: values[field.name] for field in fields(move) if values[field.name] != field.default}
    old = challenge.plan
    if not complete:
        if getattr(move, "foes", ()):
            challenge = replace(challenge, stakes=_turned_on(challenge.stakes, values["foes"]))
        for name, had in (("edges", challenge.stakes.edges), ("drags", challenge.stakes.drags)):
            given[name] = had + given.get(name, ())
        given["flaws"] = tuple(dict.fromkeys(old.flaws + given.get("flaws", ())))
        if "traits" in given:
            given.setdefault("halves", ())
            kept = (*given["traits"], *given["halves"])
            given.setdefault("aces", tuple(ace for ace in old.aces if ace[0][0] in kept))
            given.setdefault("splits", tuple(ace for ace in old.splits if ace[0][0] in kept))

    def laid_over(half: Half) -> Half:
        cleared = {each.name: each.default for each in fields(half) if complete and each.name in values}
        return replace(
            half, **(cleared | {each.name: given[each.name] for each in fields(half) if each.name in given})
        )

    opposition = laid_over(challenge.opposition or Opposition())
    declared = challenge.opposition is not None or opposition != Opposition()
    return replace(
        challenge,
        stakes=laid_over(challenge.stakes),
        plan=laid_over(old),
        opposition=opposition if declared else None,
    )


def _turned_on(stakes: Stakes, foes: tuple[str, ...]) -> Stakes:
    """The stakes for new foes, without the rating, deed and edges that belonged to the old ones."""
    if foes and foes == stakes.foes:
        return stakes
    aims = (None, *foes, *(stakes.foes if EVERY_THREAT in foes else ()))
    edges, drags = (tuple(each for each in had if each[1] in aims) for had in (stakes.edges, stakes.drags))
    stakes = replace(stakes, what="", named=False, inanimate=False, foolable=False)
    return replace(stakes, foes=foes, cards=None, edges=edges, drags=drags)


def field_values(challenge: Challenge, move: type[Move]) -> dict[str, object]:
    """A challenge as the fields of a move, for a form to start from."""
    values: dict[str, object] = {"character": challenge.character}
    for half in (challenge.stakes, challenge.plan, challenge.opposition or Opposition()):
        values |= {
            each.name: value for each in fields(half) if (value := getattr(half, each.name)) != each.default
        }
    return {name: value for name, value in values.items() if name in move.__struct_fields__}
