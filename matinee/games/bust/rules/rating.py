"""What adds cards to a hand or takes them off, from either side of it."""

from collections.abc import Sequence

from matinee.games.bust.rules.lists import is_for_fighting
from matinee.games.bust.state.challenge import Challenge, Edge, Harm, Stakes
from matinee.games.bust.state.characters import OUT, Character, Threat

Foe = Threat | Character | None
Part = tuple[str, int]

SURPRISE = 2
SPECIALISED = 2
DECEIT = 2


def harm_of(stakes: Stakes, foe: Foe) -> Harm:
    if stakes.sneak:
        return "once"
    return stakes.harm or (foe.harm if isinstance(foe, Threat) else "harmful" if foe else "once")


def is_thing(stakes: Stakes, foe: Foe) -> bool:
    """A rating with no foe counts as inanimate, unless the play says that a person is involved."""
    if foe is None:
        return stakes.inanimate or not (stakes.named or stakes.foolable or stakes.sneak)
    return isinstance(foe, Threat) and (foe.inanimate or stakes.inanimate)


def deceives(character: Character, stakes: Stakes, foe: Foe) -> bool:
    return character.condition.power_up == "Deadly Deceit" and (stakes.foolable or not is_thing(stakes, foe))


def rival_deceives(rival: Character, stakes: Stakes) -> bool:
    """Nobody can trick a sneak whom they have yet to notice."""
    return rival.condition.power_up == "Deadly Deceit" and not stakes.sneak


def injury_penalty(character: Character) -> int:
    return 0 if character.furious else min(character.condition.injury, OUT - 1)


def threat_rating(threat: Threat, character: str = "") -> int:
    """A threat's cards with its edges, drags and wounds, and any setbacks of the character who faces it."""
    return threat.cards + sum(cards for _, cards in _threat_cards(threat, character, Stakes()))


def modifiers(character: Character, challenge: Challenge, foe: Foe, foes: Sequence[Foe]) -> list[Part]:
    """All that changes the rating of the hand against `foe`, who is one of the play's `foes`."""
    stakes, plan = challenge.stakes, challenge.plan
    aims = (None, foe.id if foe else None)
    edges = _that_count([edge for edge, aim in stakes.edges if aim in aims], stakes)
    drags = _that_count([edge for edge, aim in stakes.drags if aim in aims], stakes)
    others = sum(not is_thing(stakes, each) for each in foes) - 1
    in_favour = [*edges, *(foe.drags if isinstance(foe, Threat) else ())]
    return [
        *(_threat_cards(foe, character.id, stakes) if isinstance(foe, Threat) else ()),
        *(_rival_cards(foe, challenge, drags) if isinstance(foe, Character) else ()),
        ("outnumbered", others if foe and not is_thing(stakes, foe) else 0),
        ("allies", -stakes.allies),
        *((edge.name, -edge.cards) for edge in edges),
        *((edge.name, edge.cards) for edge in drags),
        ("untrained", SPECIALISED * stakes.specialised),
        ("hostile spell", stakes.resist + stakes.dodge),
        (character.health, injury_penalty(character)),
        ("unseen", -_surprise(character, stakes, in_favour)),
        ("In The Zone", -_zone(character, stakes, foe, by_magic=bool(plan.cast or stakes.resist))),
        (plan.cast, is_thing(stakes, foe) - plan.strength if plan.cast else 0),
        ("Deadly Deceit", -DECEIT * deceives(character, stakes, foe)),
    ]


def arms_count(stakes: Stakes) -> bool:
    """Weapons, armour and fatal tricks neither hide a sneak nor help to notice one."""
    return not stakes.sneak or stakes.armed_sneak


def _that_count(edges: Sequence[Edge], stakes: Stakes) -> list[Edge]:
    return [edge for edge in edges if arms_count(stakes) or not is_for_fighting(edge)]


def _threat_cards(threat: Threat, character: str, stakes: Stakes) -> list[Part]:
    # An edge of the Buster's own, such as a halberd, is on no list, so a sneak leaves out every one.
    edges = threat.edges if arms_count(stakes) else ()
    return [
        *((edge.name, edge.cards) for edge in edges),
        *((edge.name, -edge.cards) for edge in _that_count(threat.drags, stakes)),
        ("its wounds" if threat.harm == "harmful" else "progress", -threat.injury),
        ("setbacks", threat.setbacks.get(character, 0)),
    ]


def _rival_cards(rival: Character, challenge: Challenge, drags: Sequence[Edge]) -> list[Part]:
    stakes = challenge.stakes
    by_magic = bool(challenge.plan.cast or stakes.resist or stakes.dodge)
    return [
        ("their wounds", -injury_penalty(rival)),
        ("their surprise", _surprise(rival, stakes, drags)),
        ("their In The Zone", _zone(rival, stakes, rival, by_magic=by_magic)),
        ("their Deadly Deceit", DECEIT * rival_deceives(rival, stakes)),
    ]


def _surprise(character: Character, stakes: Stakes, in_favour: Sequence[Edge]) -> int:
    """What an earlier sneak is worth, unless an opening edge has counted it already."""
    counted = any(edge.opening for edge in in_favour)
    return SURPRISE * (character.condition.unseen and not stakes.sneak and not counted)


def _zone(character: Character, stakes: Stakes, foe: Foe, *, by_magic: bool) -> int:
    athletic = stakes.athletic or (harm_of(stakes, foe) == "harmful" and not by_magic)
    return int(character.condition.power_up == "In The Zone" and athletic)
