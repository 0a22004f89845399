"""The likeliest choices for a challenge, which a form starts from, and what its Aces can be aimed at."""

from collections.abc import Sequence

from msgspec.structs import replace

from matinee.games.bust.rules.acting import character_for
from matinee.games.bust.rules.challenges import EVERY_THREAT, repeated
from matinee.games.bust.rules.terms import foe_of, still_to_face
from matinee.games.bust.state.challenge import Challenge, Plan, Stakes
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.core.pending import answers_for
from matinee.games.core.view import View

_USUAL_CARDS = 3


def likeliest_character(view: View[State], selected: str | None) -> Character:
    """The character whose challenge is waiting for me, or else the one selected."""
    mine = [
        each
        for each in view.game.pending
        if answers_for(view, each.character) or (view.me.gm and each.step == "proposed")
    ]
    able = [each.id for each in view.mine if not view.game.characters[each.id].out]
    chosen = selected if selected in able else ""
    return character_for(view, mine[0].character if mine else chosen or "")


def first_plan(character: Character) -> Plan:
    """For someone who has not played yet: their dominant trait."""
    dominant = character.sheet.dominant_trait
    return Plan((dominant.name,) if dominant else ())


def usual_challenge(state: State, character: Character, selected: str | None) -> Challenge:
    """A challenge like the last. Failing that, the dominant trait against the likeliest threat."""
    habit = state.habits.get(character.id)
    usual = repeated(state, habit) if habit else Challenge(character.id, Stakes(), first_plan(character))
    last = repeated(state, state.play.challenge) if state.play else None
    pointed = next((threat for threat in state.standing if threat.id == selected), None)
    if pointed and pointed.id not in usual.stakes.foes and not pointed.has_beaten(character.id):
        return replace(usual, stakes=Stakes(foes=(pointed.id,)))
    if last and _can_face(state, character, last.stakes):
        if last.character == character.id or (last.stakes.foes and last.stakes.foes == usual.stakes.foes):
            return usual
        return replace(usual, stakes=_same_opposition(last.stakes))
    unbeaten = (threat for threat in state.standing if not threat.has_beaten(character.id))
    in_sight = tuple(threat.id for threat in unbeaten if not threat.hidden)[:1]
    return replace(usual, stakes=Stakes(None if in_sight else _USUAL_CARDS, foes=in_sight))


def _can_face(state: State, character: Character, stakes: Stakes) -> bool:
    if not stakes.foes:
        return stakes.cards is not None
    return character.id not in stakes.foes and bool(still_to_face(state, Challenge(character.id, stakes)))


def _same_opposition(stakes: Stakes) -> Stakes:
    return Stakes(stakes.cards, stakes.what, stakes.foes, named=stakes.named, inanimate=stakes.inanimate)


def foes_to_aim_at(view: View[State], character: str, named: Sequence[str]) -> dict[str, str]:
    """The names, by id, of the foes in a play that has several. A player's are those that the Buster set."""
    state = view.game
    pending = None if view.me.gm else state.challenge_of(character)
    ids = pending.stakes.foes if pending else named
    ids = [threat.id for threat in state.crowd] if EVERY_THREAT in ids else ids
    foes = {id: foe.name for id in ids if (foe := foe_of(state, id))}
    return foes if len(foes) > 1 else {}


def split_aims(foes: Sequence[str]) -> list[str]:
    """Where a split Ace can start: with no aim, or among three or more foes at any but the last."""
    return ["", *(foes[:-1] if len(foes) > 2 else ())] if len(foes) > 1 else []


def emptied_traits(character: Character) -> set[str]:
    """The traits that have no Ace to play."""
    return {trait.name for trait in character.sheet.traits if not character.aces_in(trait)}
