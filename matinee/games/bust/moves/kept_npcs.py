"""A threat as its page keeps it."""

from msgspec.structs import replace

from matinee.games.bust.moves.challenge_fields import MOST_POINTS
from matinee.games.bust.moves.fields import LARGEST_EDGE
from matinee.games.bust.moves.npcs import MOST_FATAL_TRICKS, refuse_all
from matinee.games.bust.rules.hand import HIGHEST_RATING
from matinee.games.bust.state.challenge import Edge
from matinee.games.bust.state.characters import Threat
from matinee.games.bust.text.table import threat_told
from matinee.games.core.kinds import checked_name
from matinee.games.core.npc_format import NpcFormat, check_range

_MOST_EDGES = 24
# A blow may go past what puts a threat out.
_WORST_INJURY = 99


def _checked_edges(edges: tuple[Edge, ...], noun: str) -> tuple[Edge, ...]:
    check_range(f"The number of {noun}", len(edges), 0, _MOST_EDGES)
    for edge in edges:
        check_range(f"The cards of “{checked_name(edge.name)}”", edge.cards, 1, LARGEST_EDGE)
    return tuple(replace(edge, name=checked_name(edge.name)) for edge in edges)


def _checked(threat: Threat) -> Threat:
    refuse_all(threat.name)
    check_range("cards", threat.cards, 0, HIGHEST_RATING)
    check_range("points", threat.points, -MOST_POINTS, MOST_POINTS)
    check_range("injury", threat.injury, 0, _WORST_INJURY)
    check_range("The number of tricks", len(threat.tricks), 0, MOST_FATAL_TRICKS)
    return replace(
        threat,
        name=checked_name(threat.name),
        edges=_checked_edges(threat.edges, "edges"),
        drags=_checked_edges(threat.drags, "drags"),
        tricks=tuple(map(checked_name, threat.tricks)),
    )


def _summary(threat: Threat) -> str:
    return threat_told(threat) + (", out" if threat.out else f", {threat.health}" if threat.injury else "")


NPC_FORMAT = NpcFormat(Threat, _checked, _summary, passing=("faced",), local=("setbacks",))
