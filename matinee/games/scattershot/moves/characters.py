"""Making and changing characters, from the character form or by typed lines."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.core.characters import (
    ANYONE_I_RUN,
    BaseSaveSheet,
    add_character,
    require_change,
    save_character,
    warn_of_new,
)
from matinee.games.core.kinds import Clearable, Context, Many, Name, Number, Option, Pick, Words
from matinee.games.core.moves import Arg, Move
from matinee.games.core.refusals import Illegal
from matinee.games.core.solo import spend_earned
from matinee.games.core.turn import Turn
from matinee.games.scattershot.moves.fields import RATING, CharacterMove, in_hand
from matinee.games.scattershot.rules.creation import checked, stat_names, warnings_of
from matinee.games.scattershot.sheet import (
    MEDIAN,
    MOST_PARTS,
    MOST_POINTS,
    RANKS,
    Ability,
    Rank,
    Script,
    Sheet,
    Stat,
)
from matinee.games.scattershot.state import Character, State
from matinee.games.scattershot.text.sheets import changes_between, points_words
from matinee.text import counted, fold

_RANKS: dict[str, Rank] = {rank.replace(" ", "-"): rank for rank in RANKS}
_WHOSE = Arg(ANYONE_I_RUN, "whose sheet, if not your own character's", key="for")
_POINTS = Number(0, MOST_POINTS, "The points")


def add_to_party(turn: Turn[State], sheet: Sheet) -> None:
    sheet = checked(sheet)
    spent = f" {points_words(sheet, turn.state.house.free_skills)}" if sheet.ratings else ""
    add_character(turn, Character(turn.new_id(), sheet), f"{sheet.name} joins the cast.{spent}")
    turn.warnings += warnings_of(sheet)


def rewrite(turn: Turn[State], old: Character, sheet: Sheet, note: str = "", rule: str = "") -> None:
    """Save a changed sheet. With no note its changes are listed, as bookkeeping unless a rule made them."""
    sheet = checked(sheet)
    if fold(old.name) != fold(sheet.name):
        turn.check_name(sheet.name, old.id)
    require_change(old, sheet)
    total = "" if old.npc else f" ({counted(sheet.points(turn.state.house.free_skills), 'point')} in all)"
    changes = f"{old.name}'s sheet: {changes_between(old.sheet, sheet)}{total}."
    save_character(turn, replace(old, sheet=sheet), note or changes, rule, bookkeeping=not (note or rule))
    warn_of_new(turn, warnings_of(old.sheet), warnings_of(sheet))


class SaveSheet(BaseSaveSheet[Sheet], frozen=True):
    def add(self, turn: Turn[State]) -> None:
        add_to_party(turn, self.sheet)

    def rewrite(self, turn: Turn[State]) -> None:
        rewrite(turn, turn.state.characters[self.character], self.sheet)

    def changes(self, turn: Turn[State], before: Sheet, after: Sheet) -> str:
        return changes_between(before, after)


_CONCEPT = Arg(Clearable("TEXT"), "who they are; quote text that holds a keyword", key="concept")
_NOTES = Arg(Clearable("TEXT"), 'anything else; "" clears it', key="notes")


class NewCharacter(Move, frozen=True):
    """Make a character. /stat, /ability and /script then fill in the sheet."""

    word = "character"
    example = "/character Odile Varga concept A duelling locksmith"
    name: Annotated[str, Arg(Name())]
    concept: Annotated[str, _CONCEPT] = ""
    notes: Annotated[str, _NOTES] = ""

    def decide(self, turn: Turn[State]) -> None:
        add_to_party(turn, Sheet(self.name, self.concept, notes=self.notes))


class EditCharacter(CharacterMove, frozen=True):
    """Change a character's name, concept or notes."""

    word = "edit"
    example = "/edit Isaude concept A fencing teacher on the run"
    character: Annotated[str, Arg(ANYONE_I_RUN)] = ""
    name: Annotated[str | None, Arg(Name(), "a new name", key="name")] = None
    concept: Annotated[str | None, _CONCEPT] = None
    notes: Annotated[str | None, _NOTES] = None

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        given = {"name": self.name, "concept": self.concept, "notes": self.notes}
        changed = {part: text for part, text in given.items() if text is not None}
        rewrite(turn, character, replace(character.sheet, **changed))


def _sheets_in_reach(context: Context) -> list[Sheet]:
    """The sheet being changed; or, while its owner has not been named yet, any that it could be."""
    view = context.view.of(State)
    if character := view.game.characters.get(context.value("character", "") or view.me.acting or ""):
        return [character.sheet]
    return [each.sheet for each in view.game.characters.values() if view.me.runs(each.id)]


def _rating_names(context: Context) -> list[Option]:
    names = {rated.name: None for sheet in _sheets_in_reach(context) for rated in sheet.ratings}
    return [Option(name, name) for name in names]


class SetStat(CharacterMove, frozen=True):
    """Add or change a Stat. Your table names them; each starts at 10, and a step costs a point."""

    word = "stat"
    example = "/stat Power 11 for Isaude"
    name: Annotated[
        str,
        Arg(Name("STAT", suggest=lambda context: [Option(n, n) for n in stat_names(context.view.of(State))])),
    ]
    rating: Annotated[int, Arg(RATING, "its Rating")] = MEDIAN
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        old = character.sheet.rated(self.name)
        rewrite(
            turn, character, character.sheet.with_rating(Stat(old.name if old else self.name, self.rating))
        )


class SetAbility(CharacterMove, frozen=True):
    """Add or change an ability, by the Rating that you want or the points that you spend."""

    word = "ability"
    example = "/ability Lockpicking 13 easy for Pim"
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
        character = in_hand(turn.view(), self.character)
        old = character.sheet.rated(self.name)
        ability = old if isinstance(old, Ability) else Ability(old.name if old else self.name)
        rewrite(turn, character, character.sheet.with_rating(self._applied_to(ability)))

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
            raise Illegal("Give the Rating or the points, not both: each is worked out from the other.")
        points = max(old.points, buy_in + 1) if self.points is None else self.points
        ability = Ability(old.name, rank, points, buy_in)
        return ability if self.rating is None else ability.at(self.rating)


class Raise(CharacterMove, frozen=True):
    """Spend points on a Rating that you have: each buys +1."""

    word = "raise"
    example = "/raise Fencing for Isaude"
    name: Annotated[str, Arg(Pick("Rating", _rating_names))]
    points: Annotated[int, Arg(Number(1, MOST_POINTS, "The points"), "1 unless you say", key="by")] = 1
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        rated = character.sheet.rated(self.name)
        if rated is None:
            raise Illegal(f"{character.name} has no {self.name}. /ability adds it.")
        if isinstance(rated, Stat):
            rated = rated.at(rated.rating + self.points)
        else:
            rated = replace(rated, points=rated.points + self.points)
        # Once play has begun, a point is experience.
        earned = turn.table.desk.scene_number and not character.npc
        rewrite(turn, character, character.sheet.with_rating(rated), rule="ratings" if earned else "")
        spend_earned(turn, character.id, self.points)


class SetScript(CharacterMove, frozen=True):
    """Add or change a flurry's script, which one of your martial arts includes."""

    word = "script"
    example = "/script Good Evening art Fencing parts salute, feint, lunge for Isaude"
    name: Annotated[str, Arg(Name())]
    art: Annotated[str, Arg(Pick("ability", _rating_names), "the martial art", key="art")]
    parts: Annotated[
        tuple[str, ...],
        Arg(Many(Name("PART"), MOST_PARTS, repeats=True), "such as feint, lunge, cut", key="parts"),
    ]
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        scripts = {
            fold(each.name): each
            for each in (*character.sheet.scripts, Script(self.name, self.art, self.parts))
        }
        rewrite(turn, character, replace(character.sheet, scripts=tuple(scripts.values())))


def _droppable(context: Context) -> list[Option[tuple[str, str]]]:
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


class Drop(CharacterMove, frozen=True):
    """Take a Stat, an ability, a script or a Disadvantage off a sheet."""

    word = "drop"
    example = "/drop Court Gossip for Isaude"
    item: Annotated[tuple[str, str], Arg(Pick("item", _droppable))]
    character: Annotated[str, _WHOSE] = ""

    def decide(self, turn: Turn[State]) -> None:
        character = in_hand(turn.view(), self.character)
        sheet = character.sheet
        sheet = replace(
            sheet.with_ratings(each for each in sheet.ratings if ("Rating", each.name) != self.item),
            scripts=tuple(each for each in sheet.scripts if ("script", each.name) != self.item),
            disadvantages=tuple(each for each in sheet.disadvantages if ("Disadvantage", each) != self.item),
        )
        rewrite(turn, character, sheet)


MOVES = (NewCharacter, EditCharacter, SetStat, SetAbility, Raise, SetScript, Drop, SaveSheet)
