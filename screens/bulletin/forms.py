"""Choosing: Themes to tick, and short lists that hold only what the rules allow."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any

from rich.cells import cell_len
from rich.text import Text

from matinee.games.bulletin.moves import characters, drafting, game_sheet, looks, plays, themes
from matinee.games.bulletin.moves.speaking import SpeakAloud
from matinee.games.bulletin.prompts import prompt_for
from matinee.games.bulletin.rules.cards import card_text
from matinee.games.bulletin.rules.creation import suggested_name
from matinee.games.bulletin.rules.setting import SETTING, let_in_by
from matinee.games.bulletin.state import State
from matinee.games.bulletin.text.book import book_of
from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Move, params_of
from matinee.text import fold, listed
from screens.bulletin.reader import BookReader
from screens.game import FormMaker
from screens.table.chair import Chair
from screens.table.move_form import AutoForm, MoveForm
from screens.widgets.dialog import Dialog
from screens.widgets.fields import Field, TextField, TicksField
from screens.widgets.lines import Hint, Lines, filled, window_on, wrap_all
from screens.widgets.picker import Item, Picker, item_lines

_Choose = Callable[[Any], Awaitable[object]]
_NOTES_FROM = 56
_IDEA_ROWS = 20


class _Checklist(TicksField):
    """Ticks one above another, each with its note."""

    rows = len(SETTING.themes)
    # Whether there was room for the notes, when last drawn.
    noted = True
    _top = 0

    @property
    def note(self) -> str:
        return self.options[self._cursor].note

    def draw(self, width: int, focused: bool) -> Lines:
        ticked = self.value
        self.noted = width >= _NOTES_FROM
        items = [
            Item(name, f"[{ticked.get(name, ' ')}] {name}", note * self.noted)
            for name, _, note in self.options
        ]
        lines = item_lines(items, self._cursor if focused else -1, width)
        shown, self._top = window_on(lines, self._cursor, self._cursor, self.rows, self._top)
        return shown

    def press(self, key: str) -> bool:
        return super().press({"up": "left", "down": "right"}.get(key, key))

    def hints(self) -> Sequence[Hint]:
        return [("↑↓", "move"), (" ", "tick")]


class ThemesForm(MoveForm[State]):
    title = "Themes"
    verb = "propose"

    def __init__(self, chair: Chair[State], given: Mapping[str, Any]) -> None:
        super().__init__(chair)
        start = themes.latest_themes(chair.view.game)
        options = [Option(name, name, about) for name, about in SETTING.themes.items()]
        self._ticks = _Checklist("Themes", options, dict.fromkeys(start.names, "x"))
        self._canon = TextField("With", start.canon, "The other canon, such as Sherlock Holmes")

    def fields(self) -> Sequence[Field]:
        return [self._ticks, self._canon] if "Crossover" in self._ticks.value else [self._ticks]

    def draw(self, width: int, height: int) -> Lines:
        self._ticks.rows = max(1, height - 3)
        return super().draw(width, height)

    def summary(self, width: int, height: int) -> Lines:
        guests = let_in_by(self._ticks.value)
        note = f"These let in {listed(guests)}." if guests else "Tick any number. None is a good start."
        return wrap_all([*[self._ticks.note] * (not self._ticks.noted), Text(note, "dim")], width)

    def move(self) -> Move:
        crossover = "Crossover" in self._ticks.value
        self.focus = self._canon if crossover and not self._canon.value.strip() else self.focus
        return themes.proposing(self._ticks.value, self._canon.value.strip())


class Ideas(Picker):
    """Anything typed, or one of the ideas that match it. A refusal leaves the box open with its text."""

    invitation = "Type your own, or choose"

    def __init__(self, title: str, options: Iterable[Option[Any]], choose: _Choose) -> None:
        super().__init__(title, [Item(*option) for option in options], choose)
        self._take = choose

    def matches(self) -> Sequence[Item]:
        typed, found = self.editor.text.strip(), super().matches()
        known = not typed or any(fold(item.label) == fold(typed) for item in found)
        return found if known else [Item(typed, typed, "as typed"), *found]

    def draw(self, width: int, height: int) -> Lines:
        lines = super().draw(width, min(height, _IDEA_ROWS) - 2)
        matches = self.matches()
        label = matches[min(self.chosen, len(matches) - 1)].label if matches else ""
        if all(cell_len(item.label) + 2 <= width for item in matches):
            return lines
        # Titles differ in their last words, which a narrow list cuts off.
        return [*lines, *filled(wrap_all([Text(label, "title")], width), width, 2)]

    async def press(self, key: str) -> None:
        if key == "enter" and (matches := self.matches()):
            await self._take(matches[min(self.chosen, len(matches) - 1)].value)
            self.close()
        else:
            await super().press(key)


def _options(chair: Chair[State], move: type[Move], field: int = 0, **values: Any) -> Sequence[Option[Any]]:
    return params_of(move)[field].kind.options(Context(chair.view, values))


def _picker(title: str, options: Iterable[Option[Any]], choose: _Choose) -> Picker:
    picker = Picker(title, [Item(*option) for option in options], choose)
    picker.width = 60
    return picker


def _title(chair: Chair[State], move: type[Move], title: str) -> str:
    state = chair.view.game
    return f"{move.card}: {card_text(move.card, state.act)}" if issubclass(move, plays.Play) else title


def _one_of(move: Any, title: str = "") -> FormMaker:
    """A move whose one field is picked from a list."""

    def make(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
        return _picker(
            _title(chair, move, title), _options(chair, move), lambda value: chair.send(move(value))
        )

    return make


def _own_or_idea(move: Any, title: str) -> FormMaker:
    return lambda chair, given: Ideas(title, _options(chair, move), lambda text: chair.send(move(text)))


def _newcomer(move: Any, title: str = "") -> FormMaker:
    """Someone to add to the cast, and then their column if they have a choice."""

    def make(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
        async def named(typed: str) -> None:
            name = params_of(move)[0].kind.check(typed, Context(chair.view, {}))
            columns = _options(chair, move, 1, character=name)
            if len(columns) == 1:
                await chair.send(move(name, columns[0].value))
            else:
                chair.open(
                    _picker(f"{name} enters as", columns, lambda column: chair.send(move(name, column)))
                )

        return Ideas(_title(chair, move, title), _options(chair, move), named)

    return make


def _switch(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    options = plays.legal_switches(chair.view.game)
    return _picker(_title(chair, plays.Switch, ""), options, chair.send)


def _chapter(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    view = chair.view
    title = f"Chapter {len(view.game.sheet) + 1}: for {view.name_of(view.me.acting)}'s eyes only"
    return _one_of(game_sheet.PlaceChapter, title)(chair, given)


def _away(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    options = characters.likeliest_away(chair.view)
    return _picker("Who is away?", options, lambda author: chair.send(characters.MarkAway(author)))


def pick_a_choice(chair: Chair[State]) -> Dialog:
    """The choices on offer as a list, for when the prompt holds a draft and its digits would be text."""
    choices = sorted(prompt_for(chair.view).choices, key=lambda choice: choice.answer == SpeakAloud())
    options = [Option(choice, choice.label) for choice in choices]
    return _picker("Your move", options, chair.choose)


def _author(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
    own = {"name": name} if (name := suggested_name(chair.view)) else {}
    form = AutoForm(chair, characters.AddAuthor, {**own, **given})
    form.focus = form.fields()[0]
    return form


FORMS: Mapping[type[Move], FormMaker] = {
    themes.ProposeThemes: ThemesForm,
    themes.Star: _newcomer(themes.Star, "Starring"),
    game_sheet.SetTitle: _own_or_idea(game_sheet.SetTitle, "The book's title"),
    game_sheet.WriteLocation: _own_or_idea(game_sheet.WriteLocation, "A secret Location"),
    game_sheet.StrikeLocation: _one_of(game_sheet.StrikeLocation, "Strike a Location"),
    game_sheet.PlaceChapter: _chapter,
    drafting.DraftCard: _one_of(drafting.DraftCard, "Draft an Event"),
    plays.Cast: _newcomer(plays.Cast),
    plays.Eliminate: _one_of(plays.Eliminate),
    plays.Switch: _switch,
    plays.TellBackstory: _one_of(plays.TellBackstory),
    plays.Meanwhile: _one_of(plays.Meanwhile),
    characters.AddAuthor: _author,
    characters.MarkAway: _away,
    looks.Read: lambda chair, given: BookReader(book_of(chair.view)),
}
