"""Making and changing characters, from the character form or by typed lines."""

from typing import Annotated, Any

from msgspec.structs import replace

from matinee.games.core.kinds import Context, Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal, Unconfirmed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.games.scattershot import sheet as sheets
from matinee.games.scattershot.events import MemberSet, SheetEdited
from matinee.games.scattershot.sheet import Ability, Rank, Script, Sheet, Stat, checked, warnings_of
from matinee.games.scattershot.state import Member, State
from matinee.games.scattershot.uses import MY_MEMBER, RATING, member_in_hand, nobody_to_run
from matinee.games.scattershot.wording import changes_between, points_words
from matinee.text import counted, fold

_RANKS: dict[str, Rank] = {rank.replace(" ", "-"): rank for rank in sheets.RANKS}
_WHOSE = Arg(MY_MEMBER, "whose sheet, if not that of whom you act as", key="for")
_POINTS = Number(0, sheets.MOST_POINTS, "The points")


def save_sheet(turn: Turn[State], character: str | None, sheet: Sheet, note: str = "") -> None:
    """With no `character`, a new one joins the cast."""
    sheet, free_skills = checked(sheet), turn.state.house.free_skills
    old = turn.state.members[character] if character else None
    if old is None or fold(old.name) != fold(sheet.name):
        turn.check_name(sheet.name, character)
    if old is None:
        member = Member(turn.new_id(), sheet)
        spent = f" {points_words(sheet, free_skills)}" if sheet.ratings else ""
        turn.emit(MemberSet(member, note=note or f"{sheet.name} joins the cast.{spent}"), EVERYONE)
        turn.claim(member.id)
    elif sheet == old.sheet:
        raise Illegal(f"That changes nothing on {old.name}'s sheet.")
    else:
        total = "" if old.extra else f" ({counted(sheet.points(free_skills), 'point')} in all)"
        changes = f"{old.name}'s sheet: {changes_between(old.sheet, sheet)}{total}."
        member = replace(old, sheet=sheet)
        turn.emit(MemberSet(member, note=note) if note else SheetEdited(member, note=changes), old.audience)
    known = warnings_of(old.sheet) if old else []
    turn.warnings += [warning for warning in warnings_of(sheet) if warning not in known]


class SaveSheet(Move, frozen=True):
    """Save a whole sheet, as a new character's unless one is named."""

    sheet: Sheet
    character: str = ""
    # The sheet that the editing began from, so that a change made meanwhile is not lost unawares.
    basis: Sheet | None = None

    def decide(self, turn: Turn[State]) -> None:
        if self.character:
            now = turn.state.members[MY_MEMBER.check(self.character, Context(turn.view(), {}))].sheet
            if self.basis not in (None, now):
                assert self.basis is not None
                question = (
                    f"The sheet has changed meanwhile: {changes_between(self.basis, now)}. Save over that?"
                )
                raise Unconfirmed(question, "Save again to do so.", replace(self, basis=now))
        save_sheet(turn, self.character or None, self.sheet)


class _Clearable(Name):
    def check(self, value: str, context: Context) -> str:
        """A pair of empty quotes clears it, and the sheet checks its length."""
        return value


_CONCEPT = Arg(_Clearable("TEXT"), "who they are; quote text that holds a keyword", key="concept")
_NOTES = Arg(_Clearable("TEXT"), 'anything else; "" clears it', key="notes")


class NewCharacter(Move, frozen=True):
    """Make a character. /stat, /ability and /script then fill in the sheet."""

    word = "character"
    name: Annotated[str, Arg(Name())]
    concept: Annotated[str, _CONCEPT] = ""
    notes: Annotated[str, _NOTES] = ""

    def decide(self, turn: Turn[State]) -> None:
        save_sheet(turn, None, Sheet(self.name, self.concept, notes=self.notes))


class _SheetChange(Move, frozen=True):
    @classmethod
    def barred(cls, view: View[Any]) -> str | None:
        return nobody_to_run(view)


class EditCharacter(_SheetChange, frozen=True):
    """Change a character's name, concept or notes."""

    word = "edit"
    character: Annotated[str, Arg(MY_MEMBER)] = ""
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    concept: Annotated[str | None, _CONCEPT] = None
    notes: Annotated[str | None, _NOTES] = None

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        given = {"name": self.name, "concept": self.concept, "notes": self.notes}
        changed = {part: text for part, text in given.items() if text is not None}
        save_sheet(turn, member.id, replace(member.sheet, **changed))


def _sheets_in_reach(context: Context) -> list[Sheet]:
    """The sheet being changed; or, while its owner has not been named yet, any that it could be."""
    view: View[State] = context.view
    if member := view.game.members.get(context.values.get("character") or view.me.acting or ""):
        return [member.sheet]
    return [each.sheet for each in view.game.members.values() if view.me.runs(each.id)]


def _rating_names(context: Context) -> list[Option]:
    names = {rated.name: None for sheet in _sheets_in_reach(context) for rated in sheet.ratings}
    return [Option(name, name) for name in names]


def stat_names(view: View[State]) -> list[str]:
    """Those in use at this table. Power is the only Stat that we know the game to have."""
    sheets_seen = (member.sheet for member in view.game.members.values() if not member.extra)
    return list(dict.fromkeys([*(stat.name for sheet in sheets_seen for stat in sheet.stats), "Power"]))


class SetStat(_SheetChange, frozen=True):
    """Add or change a Stat. Your table names them; each starts at 10, and a step costs a point."""

    word = "stat"
    name: Annotated[
        str, Arg(Name("STAT", suggest=lambda context: [Option(n, n) for n in stat_names(context.view)]))
    ]
    rating: Annotated[int, Arg(RATING, "its Rating")] = sheets.MEDIAN
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        old = member.sheet.rated(self.name)
        save_sheet(
            turn, member.id, member.sheet.with_rating(Stat(old.name if old else self.name, self.rating))
        )


class SetAbility(_SheetChange, frozen=True):
    """Add or change an ability, by the Rating that you want or the points that you spend."""

    word = "ability"
    name: Annotated[str, Arg(Name("ABILITY", suggest=_rating_names), "any that you invent")]
    rating: Annotated[int | None, Arg(RATING, "its Rating")] = None
    rank: Annotated[
        str,
        Arg(Words("rank", (*_RANKS, "superpower", "default")), "intermediate unless you say", bare=True),
    ] = ""
    points: Annotated[int | None, Arg(_POINTS, "the points spent, in place of a Rating", key="points")] = None
    buy_in: Annotated[int | None, Arg(_POINTS, "points paid before the first counts", key="buy-in")] = None
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        old = member.sheet.rated(self.name)
        ability = old if isinstance(old, Ability) else Ability(old.name if old else self.name)
        save_sheet(turn, member.id, member.sheet.with_rating(self._applied_to(ability)))

    def _applied_to(self, old: Ability) -> Ability:
        rank: Rank = "incredible" if self.rank == "superpower" else _RANKS.get(self.rank, old.rank)
        buy_in = self.buy_in if self.buy_in is not None else old.buy_in if rank == old.rank else 0
        if self.rank == "default":
            if self.points:
                raise Illegal("An ability at its default Rating has no points spent on it.")
            return Ability(old.name, "intermediate" if rank == "free" else rank, 0, buy_in, self.rating)
        if rank == "free":
            kept = old if old.rank == "free" else Ability(old.name)
            start = kept.start if self.rating is None else self.rating - (self.points or 0)
            points = kept.points if self.rating is None and self.points is None else self.points or 0
            return Ability(old.name, rank, points, buy_in, start)
        if self.rating is not None and self.points is not None:
            raise Illegal("Give the Rating or the points. Each settles the other.")
        points = max(old.points, buy_in + 1) if self.points is None else self.points
        ability = Ability(old.name, rank, points, buy_in)
        return ability if self.rating is None else ability.at(self.rating)


class Raise(_SheetChange, frozen=True):
    """Spend points on a Rating that you have: each buys +1."""

    word = "raise"
    name: Annotated[str, Arg(Pick("Rating", _rating_names))]
    points: Annotated[int, Arg(Number(1, sheets.MOST_POINTS, "The points"), "1 unless you say", key="by")] = 1
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        rated = member.sheet.rated(self.name)
        if rated is None:
            raise Illegal(f"{member.name} has no {self.name}. /ability adds it.")
        if isinstance(rated, Stat):
            rated = rated.at(rated.rating + self.points)
        else:
            rated = replace(rated, points=rated.points + self.points)
        save_sheet(turn, member.id, member.sheet.with_rating(rated))


class SetScript(_SheetChange, frozen=True):
    """Add or change a flurry's script, which one of your martial arts includes."""

    word = "script"
    name: Annotated[str, Arg(Name())]
    art: Annotated[str, Arg(Pick("ability", _rating_names), "the martial art", key="art")]
    parts: Annotated[
        tuple[str, ...],
        Arg(Many(Name("PART"), sheets.MOST_PARTS, repeats=True), "such as feint, lunge, cut", key="parts"),
    ]
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        scripts = {
            fold(each.name): each for each in (*member.sheet.scripts, Script(self.name, self.art, self.parts))
        }
        save_sheet(turn, member.id, replace(member.sheet, scripts=tuple(scripts.values())))


def _droppable(context: Context) -> list[Option]:
    return [
        Option((part, name), name, part)
        for sheet in _sheets_in_reach(context)
        for part, names in {
            "Rating": [rated.name for rated in sheet.ratings],
            "script": [script.name for script in sheet.scripts],
            "Disadvantage": sheet.disadvantages,
        }.items()
        for name in names
    ]


class Drop(_SheetChange, frozen=True):
    """Take a Stat, an ability, a script or a Disadvantage off a sheet."""

    word = "drop"
    item: Annotated[tuple[str, str], Arg(Pick("item", _droppable))]
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        member = member_in_hand(turn.view(), self.character)
        sheet = member.sheet
        sheet = replace(
            sheet.with_ratings(each for each in sheet.ratings if ("Rating", each.name) != self.item),
            scripts=tuple(each for each in sheet.scripts if ("script", each.name) != self.item),
            disadvantages=tuple(each for each in sheet.disadvantages if ("Disadvantage", each) != self.item),
        )
        save_sheet(turn, member.id, sheet)


MOVES = (NewCharacter, EditCharacter, SetStat, SetAbility, Raise, SetScript, Drop, SaveSheet)
