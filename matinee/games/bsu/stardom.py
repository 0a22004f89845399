"""Rising stars, the credits, the sequel, and the table's house rules."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bsu import wording
from matinee.games.bsu.casting import rewrite
from matinee.games.bsu.events import CreditsRolled, HouseRuled, Left, SequelBegun
from matinee.games.bsu.harm import NeedsCast, change
from matinee.games.bsu.kinds import CLICHE, LIVING_MEMBER, living
from matinee.games.bsu.sheet import LEAD_STARS, MOST_STARS, STAR_MEANINGS
from matinee.games.bsu.state import House, State
from matinee.games.core.kinds import Flag, Name, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.text import counted

_SWITCH = Words("setting", ("on", "off"))


class RaiseStars(NeedsCast, frozen=True):
    """Raise someone by a star, or to what a name, a personal detail or a lead part is worth."""

    word = "star"
    character: Annotated[str, Arg(LIVING_MEMBER)]
    named: Annotated[str, Arg(Name(), "one star: the name that we hear", key="named")] = ""
    lead: Annotated[bool, Arg(Flag(), "three stars: a hero or the main villain", key="lead")] = False
    cliche: Annotated[str, Arg(CLICHE, "the Cliche that the star grants", key="cliche")] = ""
    detail: Annotated[
        str, Arg(Prose("DETAIL", 300), "two stars: what we learn; it comes last", key="detail")
    ] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = living(turn.state.cast[self.character])
        old = member.sheet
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
            turn, member, sheet, note + (f" New Cliche: “{self.cliche}”." if self.cliche else ""), "stars"
        )
        if room := max(0, stars - len(cliches)):
            turn.warnings.append(
                f"{sheet.name} has room for {counted(room, 'more Cliche')}. /edit adds them."
            )


class RollCredits(Move, frozen=True):
    """End the movie, and bill everyone who has a star."""

    word = "credits"
    who = Who.GM

    def decide(self, turn: Turn[State]) -> None:
        turn.emit(CreditsRolled(wording.credits(turn.state.cast.values())), EVERYONE)


class BeginSequel(Move, frozen=True):
    """Start the next movie. Karma and temporary Cliches clear, and three-star survivors rise to four."""

    word = "sequel"
    who = Who.GM
    title: Annotated[str, Arg(Name("TITLE"))] = ""

    def decide(self, turn: Turn[State]) -> None:
        state = turn.state
        turn.emit(SequelBegun(state.movie + 1, self.title), EVERYONE)
        if state.scenery:
            turn.emit(Left(tuple(state.scenery)), EVERYONE)
        for member in (each for each in state.cast.values() if not each.dead):
            rested = replace(member, karma=0, temporary=(), out=False)
            if member.stars == LEAD_STARS and state.house.fourth_star:
                rested = replace(rested, sheet=replace(member.sheet, stars=MOST_STARS))
                change(
                    turn,
                    rested,
                    f"{member.name} is back, with a fourth star and room for a Cliche.",
                    "sequel",
                )
            elif rested != member:
                change(turn, rested)
        turn.open_scene("")


class SetHouseRules(Move, frozen=True):
    """Choose whether there is a fourth star, and whether Karma relief is capped."""

    word = "house"
    who = Who.GM
    fourth_star: Annotated[
        str, Arg(_SWITCH, "survivors rise to four in a sequel (on)", key="fourth-star")
    ] = ""
    relief_cap: Annotated[str, Arg(_SWITCH, "shed one Karma an action at most (off)", key="relief-cap")] = ""

    def decide(self, turn: Turn[State]) -> None:
        old = turn.state.house
        fourth_star = self.fourth_star == "on" if self.fourth_star else old.fourth_star
        relief_cap = self.relief_cap == "on" if self.relief_cap else old.relief_cap
        turn.emit(HouseRuled(House(fourth_star, relief_cap)), EVERYONE)


MOVES = (RaiseStars, RollCredits, BeginSequel, SetHouseRules)
