"""The values that Bust's moves take, and whom a move is about when nobody is named."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from matinee.games.bust.challenge import Edge
from matinee.games.bust.lists import SAMPLE, listed_edges, sample_threats
from matinee.games.bust.state import Hero, State, Threat
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Context, Kind, Many, Name, Number, Option, Pick, unquoted
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.view import View
from matinee.text import best_matches, counted, fold, listed, shortened

EVERY_THREAT = "all"
LARGEST_EDGE = 20
_MOST_FOES_NAMED = 4


def implied(view: View[State]) -> Hero | None:
    """Whom I act as; or else whoever of mine the table awaits, played last, or comes first."""
    state = view.game
    waiting = sorted(state.queue, key=lambda challenge: challenge.step != "proposed")
    played = [state.shown_play.challenge] if state.shown_play else []
    ids = [view.me.acting, *(each.character for each in (*waiting, *played)), *state.heroes]
    mine = [state.heroes[id] for id in ids if id in state.heroes and view.me.runs(id)]
    return next(
        (hero for hero in mine if not hero.out or hero.id == view.me.acting), mine[0] if mine else None
    )


def hero_for(view: View[State], character: str) -> Hero:
    hero = view.game.heroes.get(character) or implied(view)
    if hero is None:
        raise Illegal(no_character(view) or "")
    return hero


def no_character(view: View[State]) -> str | None:
    return None if view.mine else "That needs a character. /character makes one, and /random rolls one up."


def hero_in(context: Context) -> Hero | None:
    state: State = context.view.game
    return state.heroes.get(context.values.get("character", "")) or implied(context.view)


def rival_in(context: Context) -> Hero | None:
    state: State = context.view.game
    hero = hero_in(context)
    earlier = hero and (state.pending(hero.id) or state.habits.get(hero.id))
    named = context.values.get("foes", ())
    foes = [id for each in named for id in ([each] if isinstance(each, str) else each.foes)] or (
        earlier.stakes.foes if earlier else ()
    )
    return next((state.heroes[foe] for foe in foes if foe in state.heroes), None)


def trait_options(hero: Hero | None) -> list[Option]:
    return [Option(each.name, each.name, str(each.value)) for each in hero.sheet.traits] if hero else []


def flaw_options(hero: Hero | None) -> list[Option]:
    return [Option(each.name, each.name, f"flaw {each.value}") for each in hero.sheet.flaws] if hero else []


def trick_options(hero: Hero | None, *, splitting: bool = False) -> Iterator[Option]:
    """Starred tricks, even of a trait with no Ace left, so that the refusal can say so."""
    if hero is None:
        return
    tricks = [(trait, trick) for trait in hero.sheet.traits for trick in trait.starred]
    names = [trick.name for _, trick in tricks]
    for trait, trick in sorted(tricks, key=lambda pair: not hero.aces_in(pair[0])):
        label = trick.name if names.count(trick.name) == 1 else f"{trick.name} ({trait.name})"
        if trick.splits or not splitting:
            yield Option((trait.name, trick.name), label, f"{trait.name}, {hero.aces_in(trait)} left")


def threat_option(threat: Threat) -> Option:
    place = "from the list" if threat.id.startswith(SAMPLE) else "hidden" if threat.hidden else ""
    return Option(threat.id, threat.name, ", ".join(filter(None, [counted(threat.cards, "card"), place])))


def _foes(context: Context) -> list[Option]:
    state: State = context.view.game
    hero = hero_in(context) if "characters" not in context.values else None
    return [
        *map(threat_option, state.standing),
        *([Option(EVERY_THREAT, "all", "every foe in sight")] if state.crowd else []),
        *(
            Option(each.id, each.name, "rival")
            for each in state.heroes.values()
            if each is not hero and not each.out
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

    def read(self, text: str, context: Context) -> Any:
        try:
            return Pick(self.noun, _foes).read(text, context)
        except Malformed:
            state: State = context.view.game
            everyone: list[Hero | Threat] = [*state.heroes.values(), *state.threats.values()]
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
        heroes = context.view.game.heroes.values()
        if fold(text) in {"all", "everyone"} - {fold(hero.name) for hero in heroes}:
            return tuple(hero.id for hero in heroes if not hero.out)
        return super().read(text, context)


class _EdgeName(Kind[Edge]):
    """One from the list, or any name followed by its cards."""

    placeholder = "EDGE"
    _CARDS = Number(1, LARGEST_EDGE, "An edge's cards")

    def options(self, context: Context) -> Sequence[Option]:
        return [Option(edge, edge.name, counted(edge.cards, "card")) for edge in listed_edges()]

    def read(self, text: str, context: Context) -> Edge:
        if own := re.fullmatch(r"(.+?)\s+\+?([0-9]+)", text.strip()):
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
    hero = hero_in(context)
    if hero is None:
        return []
    return [
        Option(
            trait.name,
            trait.name,
            counted(hero.charges_in(trait), "charge") if trait.power == "magic" else "power",
        )
        for trait in hero.sheet.traits
        if trait.power != "none"
    ]


def item_options(context: Context) -> list[Option]:
    hero = hero_in(context)
    items = hero.condition.items if hero else ()
    return [Option(item.name, item.name, counted(item.charges, "charge")) for item in items]


def _anyone(context: Context) -> list[Option]:
    return [Option(each.id, each.name) for each in context.view.cast]


FOE = _Foe()
PARTY = _Party(ANY_CHARACTER)
EDGE = _EdgeName()
ANYONE = Pick("name", _anyone)
THREAT = Pick("threat", lambda context: map(threat_option, context.view.game.threats.values()))
TRAIT = Pick("trait", lambda context: trait_options(hero_in(context)))
FLAW = Pick("flaw", lambda context: flaw_options(hero_in(context)))
TRICK = Pick("starred trick", lambda context: trick_options(hero_in(context)))
SPLITTING_TRICK = Pick("splitting trick", lambda context: trick_options(hero_in(context), splitting=True))
RIVAL_TRAIT = Pick(
    "trait", lambda context: trait_options(rival_in(context)) + flaw_options(rival_in(context))
)
RIVAL_TRICK = Pick("starred trick", lambda context: trick_options(rival_in(context)))
MAGIC = Pick("magic trait", _sources_of_magic)
ITEM = Pick("item", item_options)
TRICK.placeholder = SPLITTING_TRICK.placeholder = RIVAL_TRICK.placeholder = "TRICK"
MAGIC.placeholder = "TRAIT"
