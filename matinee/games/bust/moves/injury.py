"""Injury and recovery."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.events import ThreatSet
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.queue import tidy_queue
from matinee.games.bust.state.characters import DAMAGE, OUT, Character, Threat
from matinee.games.bust.state.table import State
from matinee.games.core.characters import cast_pick
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Context, Flag, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

WORST_INJURY = 9


def wound_character(turn: Turn[State], id: str, levels: int, *, unarmed: bool = False) -> str:
    """Add levels of injury, or take them off, and say how the character now is."""
    character = turn.state.characters[id]
    injury = max(0, min(character.condition.injury + levels, WORST_INJURY if character.furious else OUT))
    if character.furious:
        fate = "dead" if injury > OUT else ""
    else:
        fate = "helpless" if unarmed and injury == OUT else ""
    change(turn, id, injury=injury, fate=fate)
    return f"{character.name} is {turn.state.characters[id].health}."


def wound_threat(
    turn: Turn[State], threat: Threat, levels: int, *, unarmed: bool = False, by: str = ""
) -> str:
    """The same for a threat. One that goes out pays development points to all who faced it."""
    threat = replace(threat, injury=max(0, min(threat.injury + levels, threat.endurance)))
    if not threat.out:
        turn.emit(ThreatSet(threat), threat.audience)
        left = f"giving way: {threat.injury} of {threat.endurance} steps done"
        return f"{threat.name} is {threat.health if threat.harm == 'harmful' else left}."
    turn.emit(ThreatSet(replace(threat, faced={})), threat.audience)
    fate = _fall_of(threat, unarmed=unarmed)
    earnings = [
        pay(turn, id, rating, named=list(threat.faced) != [by])
        for id, rating in threat.faced.items()
        if id in turn.state.characters
    ]
    return " ".join(filter(None, [f"{threat.name} is {fate}.", *earnings]))


def _fall_of(threat: Threat, *, unarmed: bool) -> str:
    if threat.harm != "harmful":
        return "overcome"
    if threat.inanimate:
        return DAMAGE[OUT]
    return "helpless" if unarmed else "out of the fight"


def pay(turn: Turn[State], id: str, rating: int, *, named: bool = False) -> str:
    """A beaten challenge is worth its cards squared."""
    character = turn.state.characters[id]
    if rating <= 0:
        return ""
    change(turn, id, development=character.condition.development + rating**2)
    return f"{character.name} earns {rating**2} DP." if named else f"+{rating**2} DP."


def adjust_injury(
    turn: Turn[State], id: str, levels: int, preface: str = "", *, unarmed: bool = False
) -> None:
    if threat := turn.state.threats.get(id):
        note, audience = wound_threat(turn, threat, levels, unarmed=unarmed), threat.audience
    else:
        note, audience = wound_character(turn, id, levels, unarmed=unarmed), EVERYONE
    turn.emit(Announced(note=preface + note, rule="injury" if levels > 0 else "recovery"), audience)
    tidy_queue(turn)


class Injure(Move, frozen=True):
    """Wound a character or a threat outside a hand, or say what became of one who fell."""

    word = "injure"
    example = "/injure Dex 1"
    who = Who.GM
    name: Annotated[str, Arg(cast_pick("name", lambda view, each: True))]
    levels: Annotated[
        int, Arg(Number(1, OUT + 1, "An injury"), "1 hurt, 2 badly injured, 3 critical, 4 out")
    ] = 1
    fate: Annotated[
        str, Arg(Words("fate", ("helpless", "dead")), "put them out, or settle their fate", bare=True)
    ] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if view.cast else "There is nobody to injure. /character or /threat adds someone."

    def decide(self, turn: Turn[State]) -> None:
        victim = turn.state.threats.get(self.name) or turn.state.characters[self.name]
        if self.fate and isinstance(victim, Character):
            injury = max(victim.condition.injury, OUT + victim.furious)
            change(turn, victim.id, f"{victim.name} is {self.fate}.", "injury", injury=injury, fate=self.fate)
            tidy_queue(turn)
        elif victim.out:
            raise Illegal(f"{victim.name} is out already. Any further harm is simply narrated.")
        else:
            adjust_injury(turn, self.name, OUT if self.fate else self.levels, unarmed=self.fate == "helpless")


def _wounded(context: Context) -> list[Option]:
    state = context.game(State)
    return [
        *(
            Option(character.id, character.name, character.health)
            for character in state.characters.values()
            if character.condition.injury
        ),
        *(Option(threat.id, threat.name) for threat in state.threats.values() if threat.injury),
    ]


def _patients(context: Context) -> list[Option]:
    """The unhurt are listed too, last, so that naming one gets a refusal that says why."""
    wounded = _wounded(context)
    ids = {option.value for option in wounded}
    unhurt = (character for character in context.game(State).characters.values() if character.id not in ids)
    return [*wounded, *(Option(character.id, character.name, character.health) for character in unhurt)]


class Heal(Move, frozen=True):
    """Let wounds mend, a level a month: everyone's, or those of the one named."""

    word = "heal"
    example = "/heal Dex"
    who = Who.GM
    name: Annotated[str, Arg(Pick("patient", _patients), "with none, every living character")] = ""
    months: Annotated[int, Arg(Number(1, 120, "Months"), "months that pass; a level heals in each")] = 1
    quickly: Annotated[bool, Arg(Flag(), "the same levels, with no months passing", key="quickly")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if _wounded(Context(view, {})) else "Nobody is injured."

    def decide(self, turn: Turn[State]) -> None:
        living = [
            character.id
            for character in turn.state.characters.values()
            if character.condition.injury and character.health != "dead"
        ]
        if (character := turn.state.characters.get(self.name)) and not character.condition.injury:
            raise Illegal(f"{character.name} is not injured.")
        if not self.name and not living:
            raise Illegal("No living character is injured. Name a threat, or one of the dead, to heal them.")
        preface = "" if self.quickly else f"After {counted(self.months, 'month')}, "
        for id in [self.name] if self.name else living:
            adjust_injury(turn, id, -self.months, preface)


MOVES = (Injure, Heal)
