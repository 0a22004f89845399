"""Rising stars."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu.moves.characters import rewrite
from matinee.games.bsu.moves.fields import CLICHE, LIVING_CHARACTER
from matinee.games.bsu.moves.injury import NeedsCast
from matinee.games.bsu.rules.creation import room_for_cliches
from matinee.games.bsu.rules.karma import living
from matinee.games.bsu.sheet import LEAD_STARS, MOST_STARS, STAR_MEANINGS
from matinee.games.bsu.state import State
from matinee.games.core.kinds import Flag, Name, Prose
from matinee.games.core.moves import Arg
from matinee.games.core.refusals import Illegal
from matinee.games.core.turn import Turn
from matinee.text import counted


class RaiseStars(NeedsCast, frozen=True):
    """Raise someone by a star, or to what a name, a personal detail or a lead part is worth."""

    word = "star"
    example = "/star Goon named Gus"
    character: Annotated[str, Arg(LIVING_CHARACTER)]
    named: Annotated[str, Arg(Name(), "one star: the name that we hear", key="named")] = ""
    lead: Annotated[bool, Arg(Flag(), "three stars: a hero or the main villain", key="lead")] = False
    cliche: Annotated[str, Arg(CLICHE, "the Cliche that the star grants", key="cliche")] = ""
    detail: Annotated[
        str, Arg(Prose("DETAIL", 300), "two stars: what we learn; it comes last", key="detail")
    ] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = living(turn.state.characters[self.character])
        old = character.sheet
        stars = LEAD_STARS if self.lead else 2 if self.detail else 1 if self.named else old.stars + 1
        if stars <= old.stars:
            raise Illegal(f"{old.name} has {counted(old.stars, 'star')} already, and stars never fall.")
        if stars > LEAD_STARS:
            fourth = turn.state.house.fourth_star and old.stars < MOST_STARS
            how = " The fourth comes only by surviving into a /sequel." if fourth else ""
            raise Illegal(f"{old.name} can rise no higher.{how}")
        cliches = (*old.cliches, self.cliche) if self.cliche else old.cliches
        notes = f"{old.notes}\n{self.detail}".strip()
        sheet = replace(old, name=self.named or old.name, stars=stars, cliches=cliches, notes=notes)
        who = old.name if sheet.name == old.name else f"{old.name} is called {sheet.name}, and"
        note = f"{who} rises to {counted(stars, 'star')}: {self.detail.rstrip('.') or STAR_MEANINGS[stars]}."
        rewrite(
            turn, character, sheet, note + (f" New Cliche: “{self.cliche}”." if self.cliche else ""), "stars"
        )
        if room := room_for_cliches(sheet):
            turn.warnings.append(
                f"{sheet.name} has room for {counted(room, 'more Cliche')}. /edit adds them."
            )


MOVES = (RaiseStars,)
