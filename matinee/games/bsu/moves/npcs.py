"""The Director's extras, from a nameless goon to the main villain."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated

from matinee.games.bsu.moves.characters import (
    ACTOR_ARG,
    CLICHES_ARG,
    ROLE_ARG,
    STARS_ARG,
    TOOLS_ARG,
    add_to_cast,
)
from matinee.games.bsu.moves.fields import character_kind
from matinee.games.bsu.sheet import Sheet, Tool
from matinee.games.bsu.state import Character, State
from matinee.games.bsu.text.sheets import introduction
from matinee.games.core.characters import BaseReveal, hidden_flag, reveal_character
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Name, Number
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE, GM_ONLY
from matinee.games.core.turn import Turn
from matinee.text import fold

MOST_EXTRAS_AT_ONCE = 20


class AddExtra(Move, frozen=True):
    """Bring in anyone of yours, from a nameless goon to the main villain."""

    word = "extra"
    example = "/extra Heavy tools Crowbar copies 2"
    groups = (
        ("Who they are", ("name", "role", "actor", "copies", "hidden")),
        ("What they bring to an action", ("stars", "cliches", "tools")),
    )
    who = Who.GM
    name: Annotated[str, Arg(Name(), "a label is enough, and serves as the Role too")]
    role: Annotated[str, ROLE_ARG] = ""
    stars: Annotated[int, STARS_ARG] = 0
    cliches: Annotated[tuple[str, ...], CLICHES_ARG] = ()
    tools: Annotated[tuple[Tool, ...], TOOLS_ARG] = ()
    copies: Annotated[int, Arg(Number(1, MOST_EXTRAS_AT_ONCE, "Copies"), "how many", key="copies")] = 1
    hidden: Annotated[bool, hidden_flag("only you see them, until /reveal")] = False
    actor: Annotated[str, ACTOR_ARG] = ""

    def decide(self, turn: Turn[State]) -> None:
        cast = {fold(each.name): each for each in turn.state.characters.values()}
        known = cast.get(fold(self.name))
        # A villain who is listed in two prepared scenes is one villain.
        if known and known.npc and known.stars and not known.dead and self.copies == 1:
            self._bring_back(turn, known)
            return
        # Skipping a number would give a hidden extra away, so the name is refused as taken.
        taken = {name for name, each in cast.items() if each.npc and (self.hidden or not each.hidden)}
        plain = [self.name] if self.copies == 1 and fold(self.name) not in taken else []
        numbered = (f"{self.name} #{number}" for number in count(2 if known else 1))
        free = (name for name in numbered if fold(name) not in taken)
        for name in plain or [next(free) for _ in range(self.copies)]:
            sheet = Sheet(name, self.role or self.name, self.stars, self.actor, self.cliches, self.tools)
            add_to_cast(turn, sheet, npc=True, hidden=self.hidden)

    def _bring_back(self, turn: Turn[State], known: Character) -> None:
        if self.hidden:
            turn.emit(Announced(note=f"{known.name} waits in the wings."), GM_ONLY)
        elif known.hidden:
            turn.play(Reveal(known.id))
        else:
            turn.emit(Announced(note=f"{known.name} is here again."), EVERYONE)
        turn.warnings.append(f"{known.name} is in the cast already, and keeps their sheet. /edit changes it.")


class Reveal(BaseReveal, frozen=True):
    """Show the table an extra who was hidden."""

    example = "/reveal Vex"
    character: Annotated[str, Arg(character_kind(lambda character: character.hidden))]

    def named(self) -> Sequence[str]:
        return [self.character]

    def reveal(self, turn: Turn[State], character: str) -> None:
        npc, secret = turn.state.characters[character], turn.state.open_secret
        if not npc.hidden:
            raise Illegal(f"The table has seen {npc.name} already.")
        if secret and secret.roller(npc.id):
            raise Illegal(f"{npc.name} is in your secret roll. /resolve it first.")
        reveal_character(turn, npc, f"Enter {introduction(npc)}.", "characters")


MOVES = (AddExtra, Reveal)
