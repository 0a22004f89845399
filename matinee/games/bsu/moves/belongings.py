"""What a character picks up in play: temporary Cliches and Tools."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.moves.characters import rewrite
from matinee.games.bsu.moves.fields import CHARACTER_I_RUN, CLICHE, TOOL
from matinee.games.bsu.moves.injury import add_temporary
from matinee.games.bsu.rules.creation import distinct
from matinee.games.bsu.rules.karma import living
from matinee.games.bsu.sheet import Tool
from matinee.games.bsu.state import State
from matinee.games.core.characters import NeedsCharacter
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn


class AddTemporary(NeedsCharacter, frozen=True):
    """Give a character a temporary Cliche, such as Bloodied."""

    word = "temporary"
    example = "/temporary Dash Bloodied"
    character: Annotated[str, Arg(CHARACTER_I_RUN)]
    cliche: Annotated[str, Arg(CLICHE)]

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        if character.has_cliche(self.cliche):
            raise Illegal(f"{character.name} has the Cliche “{self.cliche}” already.")
        distinct((*character.temporary, self.cliche), "temporary Cliche")
        add_temporary(turn, character, self.cliche)


class GiveTool(NeedsCharacter, frozen=True):
    """Pick up a Tool, with any Cliches in brackets: Fire axe (In Case of Emergency)."""

    word = "tool"
    example = "/tool Dash Fire axe (In Case of Emergency)"
    character: Annotated[str, Arg(CHARACTER_I_RUN)]
    tool: Annotated[Tool, Arg(TOOL)]

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        sheet = replace(character.sheet, tools=(*character.sheet.tools, self.tool))
        rewrite(turn, character, sheet, f"{character.name} picks up {self.tool}.", "tools")


MOVES = (AddTemporary, GiveTool)
