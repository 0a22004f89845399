"""The values that Bust's moves take."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from matinee.games.bust.rules.acting import implied
from matinee.games.bust.rules.challenges import EVERY_THREAT
from matinee.games.bust.rules.lists import SAMPLE, listed_edges, sample_threats
from matinee.games.bust.state.challenge import Edge, TrickOf
from matinee.games.bust.state.characters import Character, Threat
from matinee.games.bust.state.table import State
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Context, Kind, Many, Name, Number, Option, Pick, unquoted
from matinee.games.core.refusals import Illegal, Malformed
from matinee.text import best_matches, counted, fold, listed, shortened

LARGEST_EDGE = 20
_MOST_FOES_NAMED = 4


def character_in(context: Context) -> Character | None:
    state = context.game(State)
    return state.characters.get(context.value("character", "")) or implied(context.view.of(State))


def rival_in(context: Context) -> Character | None:
    state = context.game(State)
    character = character_in(context)
    earlier = character and (state.challenge_of(character.id) or state.habits.get(character.id))
    named: Sequence[str | Against] = context.value("foes", ())
    foes = [id for each in named for id in ([each] if isinstance(each, str) else each.foes)] or (
        earlier.stakes.foes if earlier else ()
    )
    return next((state.characters[foe] for foe in foes if foe in state.characters), None)


def trait_options(character: Character | None) -> list[Option]:
    return (
        [Option(each.name, each.name, str(each.value)) for each in character.sheet.traits]
        if character
        else []
    )


def flaw_options(character: Character | None) -> list[Option]:
    return (
        [Option(each.name, each.name, f"flaw {each.value}") for each in character.sheet.flaws]
        if character
        else []
    )


def trick_options(character: Character | None, *, splitting: bool = False) -> Iterator[Option[TrickOf]]:
    """Starred tricks, even of a trait with no Ace left, so that the refusal can say so."""
    if character is None:
        return
    tricks = [(trait, trick) for trait in character.sheet.traits for trick in trait.starred]
    names = [trick.name for _, trick in tricks]
    for trait, trick in sorted(tricks, key=lambda pair: not character.aces_in(pair[0])):
        label = trick.name if names.count(trick.name) == 1 else f"{trick.name} ({trait.name})"
        if trick.splits or not splitting:
            yield Option((trait.name, trick.name), label, f"{trait.name}, {character.aces_in(trait)} left")


def threat_option(threat: Threat) -> Option:
    place = "from the list" if threat.id.startswith(SAMPLE) else "hidden" if threat.hidden else ""
    return Option(threat.id, threat.name, ", ".join(filter(None, [counted(threat.cards, "card"), place])))


def _foes(context: Context) -> list[Option]:
    state = context.game(State)
    character = character_in(context) if "characters" not in context.values else None
    return [
        *map(threat_option, state.standing),
        *([Option(EVERY_THREAT, "all", "every foe in sight")] if state.crowd else []),
        *(
            Option(each.id, each.name, "rival")
            for each in state.characters.values()
            if each is not character and not each.out
        ),
    ]


class _Foe(Pick):
    """Someone at the table or, failing that and for the Buster, a threat from the list."""

    def __init__(self) -> None:
        super().__init__("foe", _foes)

    def options(self, context: Context) -> Sequence[Option]:
        samples = map(threat_option, sample_threats().values()) if context.view.me.gm else ()
        present = _foes(context)
        names = {option.label for option in present}
        return [*present, *(option for option in samples if option.label not in names)]

    def read(self, text: str, context: Context) -> str:
        try:
            return Pick(self.noun, _foes).read(text, context)
        except Malformed:
            state = context.game(State)
            everyone: list[Character | Threat] = [*state.characters.values(), *state.threats.values()]
            fallen = best_matches(text, [each for each in everyone if each.out], lambda each: each.name)
            if fallen and not best_matches(text, self.options(context), lambda option: option.label):
                raise Illegal(f"{fallen[0].name} is out.") from None
            if best_matches(unquoted(text), self.options(context), lambda option: option.label):
                return super().read(text, context)
            names = [option.label for option in _foes(context)[:_MOST_FOES_NAMED]]
            choices = listed([*names, "a name and its cards, as in “Bear 5”"], "or")
            raise Malformed(f"No foe here is called “{shortened(text)}”. Give {choices}.") from None


class _Party(Many[str]):
    """Characters by name, or all who are standing."""

    def read(self, text: str, context: Context) -> tuple[str, ...]:
        characters = context.game(State).characters.values()
        if fold(text) in {"all", "everyone"} - {fold(character.name) for character in characters}:
            return tuple(character.id for character in characters if not character.out)
        return super().read(text, context)


class _EdgeName(Kind[Edge]):
    """One from the list, or any name followed by its cards."""

    placeholder = "EDGE"
    _CARDS = Number(1, LARGEST_EDGE, "An edge's cards")

    def options(self, context: Context) -> Sequence[Option[Edge]]:
        return [Option(edge, edge.name, counted(edge.cards, "card")) for edge in listed_edges()]

    def read(self, text: str, context: Context) -> Edge:
        if own := re.fullmatch(r"(.*?\S)\s++\+?([0-9]+)", text.strip()):
            return self.check(Edge(Name().read(own[1], context), self._CARDS.read(own[2], context)), context)
        if not best_matches(text, listed_edges(), lambda edge: edge.name):
            raise Malformed(f"“{shortened(text)}” is not in the list. Put its cards after it, as in “Mud 1”.")
        edge: Edge = Pick("edge", self.options).read(text, context)
        return edge

    def check(self, value: Edge, context: Context) -> Edge:
        return Edge(Name().check(value.name, context), self._CARDS.check(value.cards, context), value.opening)

    def write(self, value: Edge, context: Context) -> str:
        return value.name if value in listed_edges() else f"{value.name} {value.cards}"


def _sources_of_magic(context: Context) -> list[Option]:
    character = character_in(context)
    if character is None:
        return []
    return [
        Option(
            trait.name,
            trait.name,
            counted(character.charges_in(trait), "charge") if trait.power == "magic" else "power",
        )
        for trait in character.sheet.traits
        if trait.power != "none"
    ]


def item_options(context: Context) -> list[Option]:
    character = character_in(context)
    items = character.condition.items if character else ()
    return [Option(item.name, item.name, counted(item.charges, "charge")) for item in items]


FOE = _Foe()
PARTY = _Party(ANY_CHARACTER)
EDGE = _EdgeName()
THREAT = Pick("threat", lambda context: map(threat_option, context.game(State).threats.values()))
TRAIT = Pick("trait", lambda context: trait_options(character_in(context)))
FLAW = Pick("flaw", lambda context: flaw_options(character_in(context)))
TRICK = Pick("starred trick", lambda context: trick_options(character_in(context)))
SPLITTING_TRICK = Pick(
    "splitting trick", lambda context: trick_options(character_in(context), splitting=True)
)
RIVAL_TRAIT = Pick(
    "trait", lambda context: trait_options(rival_in(context)) + flaw_options(rival_in(context))
)
RIVAL_TRICK = Pick("starred trick", lambda context: trick_options(rival_in(context)))
MAGIC = Pick("magic trait", _sources_of_magic)
ITEM = Pick("item", item_options)
TRICK.placeholder = SPLITTING_TRICK.placeholder = RIVAL_TRICK.placeholder = "TRICK"
MAGIC.placeholder = "TRAIT"


class Against(Struct, frozen=True):
    """Something after "vs" that is more than one foe's name."""

    foes: tuple[str, ...] = ()
    cards: int | None = None
    what: str = ""
    # `what` is the name of a foe, and not a deed.
    named: bool = False
