"""Admiral Bulletin's panes and keys."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from rich.text import Text

from matinee.commands.moves.people import HOST
from matinee.commands.moves.talk import Mend
from matinee.games.bulletin.moves import drafting, game_sheet, plays, themes
from matinee.games.bulletin.moves.characters import AddAuthor, ComeBack, MarkAway
from matinee.games.bulletin.moves.looks import Read
from matinee.games.bulletin.moves.speaking import EASY_BREATH, Award, Pass, Speak
from matinee.games.bulletin.rules.authors import alone, own_author
from matinee.games.bulletin.rules.awesome import line_to_award
from matinee.games.bulletin.rules.locations import writing_locations
from matinee.games.bulletin.state import LOCATIONS_EACH, Author, State
from matinee.games.bulletin.text.terms import themes_text
from matinee.games.core.moves import Move, Request
from matinee.games.core.refusals import Refusal
from matinee.games.core.view import View
from matinee.text import listed
from screens.bulletin import pieces
from screens.bulletin.stage import stage
from screens.game import Action, CastRow, FormMaker, GameScreen, Pane
from screens.table.chair import Chair
from screens.widgets.dialog import Dialog
from screens.widgets.lines import Lines, joined, spread, voice, wrap, wrap_all

_GAUGE_CELLS = 8
_WITH_FORMS = (
    *(AddAuthor, MarkAway, themes.ProposeThemes, themes.Star, drafting.DraftCard, Read),
    *(game_sheet.SetTitle, game_sheet.WriteLocation, game_sheet.StrikeLocation, game_sheet.PlaceChapter),
    *(plays.Cast, plays.Eliminate, plays.Switch, plays.TellBackstory, plays.Meanwhile),
)


async def _award(chair: Chair[State]) -> None:
    await chair.send(Award(line=line_to_award(chair.view)))


def _pick_a_choice(chair: Chair[State]) -> None:
    from screens.bulletin.forms import pick_a_choice

    chair.open(pick_a_choice(chair))


def _form(move: type[Move]) -> FormMaker:
    def make(chair: Chair[State], given: Mapping[str, Any]) -> Dialog:
        from screens.bulletin.forms import FORMS

        return FORMS[move](chair, given)

    return make


def _holding_up(chair: Chair[State]) -> list[Author]:
    """The awaited authors whose players are not connected. A free one is the host's to run."""
    view, here = chair.view, {chair.session.person, *chair.session.table.presence.here}
    players = ((author, view.roster.player_of(author.id)) for author in view.game.awaited)
    return [author for author, player in players if (player.id if player else HOST) not in here]


def _is_speaking(chair: Chair[State]) -> bool:
    return chair.view.game.step == "story" and chair.view.game.up == chair.view.me.acting


def _begun(chair: Chair[State]) -> bool:
    return chair.view.game.chapter > 0


class BulletinScreen(GameScreen[State]):
    cast_title = "Authors"
    introduction = (
        "You are writing a pulp novel together. On your turn, each line that you type spends one of four "
        "breaths; Enter alone spends one on a line said aloud. Play your Event cards by their numbers above "
        "the prompt, and then narrate them. While you wait, draft your next line, and press F2 when someone "
        "else's delights you. /ooc is table talk, which stays out of the book. F7 marks someone away."
    )
    actions = (
        Action("f2", "Awesome!", Award, _award),
        Action("f4", "cards", Speak, _pick_a_choice, when=_is_speaking),
        Action("f5", "mend", Mend, when=_begun),
        Action("f6", "pass", Pass, lambda chair: chair.send(Pass()), in_footer=False),
        Action("f7", "mark away", MarkAway, when=_holding_up),
        Action("f7", "mark away", MarkAway, in_footer=False),
        Action("b", "book", Read, when=_begun),
        Action("a", "away", MarkAway),
    )
    forms = {move: _form(move) for move in _WITH_FORMS}  # noqa: RUF012

    def __init__(self, chair: Chair[State]) -> None:
        super().__init__(chair)
        chair.handlers[Read] = self._read

    async def _read(self, move: Read) -> None:
        """The whole book opens as pages, also when it is the answer to a prompt."""
        if move.chapter:
            self.chair.tell(move, await self.chair.session.send(Request(move)))
        else:
            self.chair.open_form(Read)

    def cast(self, view: View[State], width: int) -> Sequence[CastRow]:
        rows = [CastRow(_author_lines(view.game, author, width), author.id) for author in view.game.authors]
        return rows or [CastRow(wrap(Text("Nobody yet. Each player is an author.", "dim"), width))]

    def stage(self, view: View[State], width: int, height: int) -> Pane:
        return stage(view, width, height, self.chair.progress)

    def stage_height(self, view: View[State], width: int, height: int) -> int:
        # Once a Chapter is being told, the story needs the room more than the table does.
        telling = view.game.step in ("story", "roll")
        most = max(round(height * 0.53), min(11, height - 8)) if telling else height - 5
        needed = max(len(stage(view, width, most - 2, 1.0).lines), len(view.game.authors), 6)
        return min(most, needed + 2)

    def sheet(self, view: View[State], selected: str | None, width: int) -> Pane:
        state = view.game
        heading = [Text(state.title or "Untitled", "title")]
        heading += [Text(f"With {themes_text(state.themes)}", "dim")] if state.themes else []
        lines = [*wrap_all(heading, width), *pieces.game_sheet(state, width)]
        if state.eliminated:
            lines += [Text(), *wrap(joined(("Eliminated ", "dim"), listed(state.eliminated)), width)]
        if selected:
            author = state.author(selected)
            player = view.player_name(selected)
            name = joined((author.name, voice(author.name)), (f" ({author.initials})", "dim"))
            lines += [Text(), spread(name, Text(player if player != author.name else "", "dim"), width)]
            lines += [Text(f"{author.awesome} Awesome saved", "warn")] * bool(author.awesome)
            lines += pieces.draw_cards(state, state.hand(selected).values(), width)
        return Pane("Game sheet", [*lines, Text(), *pieces.event_table(state, width)])

    def invitation(self, view: View[State]) -> str:
        step, awaited = view.game.step, any(author.id == view.me.acting for author in view.game.awaited)
        if not awaited and view.me.role == "player" and (gone := _holding_up(self.chair)):
            return f"{gone[0].name} is offline. F7 marks them away"
        if step == "story" and view.me.characters:
            return "Type a line of the story" if awaited else "Draft your next line, or /ooc to chat"
        if writing_locations(view):
            return "Type a Location. It stays secret"
        if step in ("authors", "title") and alone(view):
            return "Type the title" if step == "title" else "Type names: Ana, Ben, Cy"
        return "Type to chat, / for a command"

    def prompt_note(self, view: View[State], draft: str) -> Text | None:
        if view.game.step != "story" or not draft or draft.startswith("/"):
            return None
        if len(draft) > EASY_BREATH:
            return Text("breathe!", "warn")
        used = round(len(draft) / EASY_BREATH * _GAUGE_CELLS)
        return joined(("━" * used, "accent"), ("·" * (_GAUGE_CELLS - used), "dim"))

    async def notice_key(self, key: str) -> None:
        view = self.chair.view
        if (author := own_author(view.game, view.roster, view.me)) and author.away:
            # The key itself must still arrive, even at a table that is taking no moves.
            with suppress(Refusal):
                await self.chair.send(ComeBack(author.id))

    def animates(self, before: View[State], after: View[State]) -> bool:
        was, now = before.game, after.game
        breathed = now.turn.number == was.turn.number and now.turn.spent > was.turn.spent
        return now.chapter > was.chapter or (breathed and now.stage == "story")


def _author_lines(state: State, author: Author, width: int) -> Lines:
    """A name, and whatever the author has on the table: a line for each card."""
    up = state.step != "locations" and author in state.awaited
    style = "dim" if author.away else voice(author.name)
    name = joined((author.name, "selected" if up else style))
    if author.awesome:
        name.append(f" ★ {author.awesome}", "warn")
    marks = [Text("away", "dim italic")] * author.away
    marks += [pieces.chip(state, card) for card in state.hand(author.id).values()]
    if state.step == "locations":
        marks.append(Text(f"{author.written}/{LOCATIONS_EACH}", "dim"))
    inline = marks and name.cell_len + marks[0].cell_len < width
    first = spread(name, marks.pop(0) if inline else "", width)
    return [first, *(spread("", mark, width) for mark in marks)]


SCREEN = BulletinScreen
