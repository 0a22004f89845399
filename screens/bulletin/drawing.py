"""The things on the table: Event cards, dice, breaths, the three columns and the game sheet."""

from collections.abc import Iterable

from rich.cells import cell_len
from rich.text import Text

from matinee.games.bulletin.rules.cards import CARD_FOR_DIE, card_text
from matinee.games.bulletin.rules.cast_limits import is_dead
from matinee.games.bulletin.state import BREATHS, COLUMNS, NUMERALS, Card, Column, State, act_name
from matinee.games.bulletin.text.terms import backstory_text
from screens.widgets.dice import DieFace, draw_dice, tumbling
from screens.widgets.lines import Lines, beside, centred, fit, flowed, joined, spread, voice, wrap

CARD_WIDTH, CARD_HEIGHT = 16, 4
_WIDEST_CARD = 28
_NARROWEST_COLUMN = 15
_COLUMN_STYLES: dict[Column, str] = {"pro": "good", "neu": "warn", "vil": "bad"}


def _card_status(state: State, card: Card) -> str:
    if card.played:
        return "played"
    if card.name == "HOOK":
        return "waits" if state.stage == "story" and state.events_left else ""
    return "dead" if is_dead(state, card.name) else ""


def _name_ink(card: Card) -> str:
    return "card-spent" if card.played else "card" if card.die else "card-red"


def draw_card(state: State, card: Card, width: int) -> Lines:
    """Its name on the top edge, its words for this Act, and its holder on the bottom edge."""
    inner, status = width - 2, _card_status(state, card)
    # Lit while it is there to be drafted, or is in the speaker's hand.
    lit = not card.played and card.holder == (state.up if state.stage == "story" else "")
    edge, rule = "accent" if lit else "border", "╌" if card.played else "─"
    holder = Text()
    if card.holder and not state.solo:
        author = state.author(card.holder)
        signed = author.name if cell_len(author.name) < inner - len(status) else author.initials
        holder = Text(signed, "dim" if card.played else voice(author.name))
    text = Text(card_text(card.name, state.act), "dim" if card.played else "")
    # The words are written to break evenly on the narrowest card.
    words = [*wrap(text, inner if text.cell_len <= inner - 2 else CARD_WIDTH - 2), Text()][:2]

    def border(corners: str, left: Text, right: Text) -> Text:
        between = rule * (inner - left.cell_len - right.cell_len)
        return joined((corners[0], edge), left, (between, edge), right, (corners[1], edge))

    return [
        border("╭╮", Text(f" {card.name} ", _name_ink(card)), Text()),
        *(joined(("│", edge), centred(row, inner), ("│", edge)) for row in words),
        border("╰╯", holder, Text(status, "bad" if status == "dead" else "dim")),
    ]


def _card_back(width: int) -> Lines:
    rule, pattern = "─" * (width - 2), "▒" * (width - 2)
    return [Text(row, "border") for row in (f"╭{rule}╮", f"│{pattern}│", f"│{pattern}│", f"╰{rule}╯")]


def draw_cards(
    state: State, cards: Iterable[Card], width: int, *, stretched: bool = True, turned: int | None = None
) -> Lines:
    """With `turned`, only so many lie face up."""
    # Six cards look best in even rows.
    across = next((count for count in (6, 3, 2) if count * (CARD_WIDTH + 1) <= width + 1), 1)
    each = max(CARD_WIDTH, min((width + 1) // across - 1, _WIDEST_CARD)) if stretched else CARD_WIDTH
    faces = [draw_card(state, card, each) for card in cards]
    pictures = faces[:turned] + [_card_back(each)] * (len(faces) - len(faces[:turned]))
    return flowed(pictures, min(width, across * (each + 1)))


def chip(state: State, card: Card) -> Text:
    """A card in one line."""
    return Text(card.name, "dim italic" if is_dead(state, card.name) else "bold" if card.die else "title")


def card_list(state: State, cards: Iterable[Card], width: int) -> Lines:
    """Cards a line each, where there is no room to draw them."""
    return [
        spread(
            joined(fit(f" {card.name}", 11, _name_ink(card)), " ", text),
            Text(state.author(card.holder).initials if card.holder and not state.solo else "", "dim"),
            width,
        )
        for card in cards
        for text in ["no target" if _card_status(state, card) == "dead" else card_text(card.name, state.act)]
    ]


def event_table(state: State, width: int) -> Lines:
    """What each die means in the Act at hand, or between Chapters in the one to come."""
    act = state.coming_act
    lines = [Text(f"Events in {act_name(act)}", "title")]
    for name in dict.fromkeys(CARD_FOR_DIE.values()):
        dice = " ".join(str(die) for die, each in CARD_FOR_DIE.items() if each == name)
        lead = joined((f"{dice:<4}", "dim"), (f"{name:<10}", "bold"))
        lines += wrap(lead + card_text(name, act), width, lead.cell_len)
    return lines


def rolled_dice(state: State, width: int, height: int, progress: float) -> Lines:
    """The five dice, which tumble and then settle from left to right."""
    faces = [card.die for card in state.cards if card.die]
    shown = (tumbling(face, 6, progress, place, len(faces)) for place, face in enumerate(faces))
    return draw_dice([DieFace(6, face) for face in shown], width, height)


def breaths(state: State, width: int, progress: float = 1.0) -> Text:
    """The speaker's counters. Each slides from their hand, on the left, to the pile as its line is spoken."""
    turn = state.turn
    extra = min(turn.extra, turn.breaths_left)
    held = joined(("● " * max(0, BREATHS - turn.spent), "accent"), (stars(extra), "warn"))
    sliding = turn.spent > 0 and progress < 1
    pile = Text("○" * min(turn.spent - sliding, BREATHS + 2), "dim")
    gap = max(0, width - held.cell_len - pile.cell_len)
    at = round((gap - 1) * progress)
    return joined(held, fit(" " * at + "●" if sliding else "", gap, "accent"), pile)


def stars(count: int) -> str:
    return "★ " * count if count <= 2 else f"★ {count} "


def thread_marks(state: State, width: int) -> Lines:
    """The flashbacks and monologues that are open, and the Meanwhiles, one lit while it is being told."""
    marks = [Text(f" {backstory_text(each)} ", "banner") for each in state.backstories]
    for thread in state.meanwhiles:
        mark, style = ("›", "selected") if thread == state.thread else (" ", "field")
        marks.append(Text(f"{mark}Meanwhile: {thread} ", style))
    return flowed([[fit(mark, min(mark.cell_len, width))] for mark in marks], width) if marks else []


def columns(state: State, width: int, height: int) -> Lines:
    """Pro, Neu and Vil side by side; or as three rows, when that is shorter and they would be cramped."""
    each = (width - 4) // 3
    upright = beside(
        [
            [
                joined(
                    (f"{column.upper()} ", f"bold {_COLUMN_STYLES[column]}"), ("─" * (each - 4), "border")
                ),
                *(row for name in state.column(column) for row in wrap(name, each, 1)),
            ]
            for column in COLUMNS
        ],
        2,
    )
    if len(upright) <= height and each >= _NARROWEST_COLUMN:
        return upright
    rows = [
        row
        for column in COLUMNS
        for label in [(f"{column.upper()} ", f"bold {_COLUMN_STYLES[column]}")]
        for row in wrap(joined(label, ", ".join(state.column(column)) or ("nobody", "dim")), width, 4)
    ]
    return min(upright, rows, key=len)


def game_sheet(state: State, width: int) -> Lines:
    """Each Chapter's Act, number, Location and initials."""
    current = len(state.sheet) + 1 if state.step == "sheet" else state.chapter + (state.step == "roll")
    lines = []
    for number in range(1, state.length + 1):
        act = NUMERALS[state.act_of(number)] if state.opens_an_act(number) else ""
        here = number == current and state.step != "end"
        lead = joined((f"{act:>3} ", "dim"), (f"{'›' if here else ' '}{number} ", "title" if here else "dim"))
        if number > len(state.sheet):
            lines.append(joined(lead, ("·" * (width - lead.cell_len), "border")))
            continue
        chapter = state.sheet[number - 1]
        location = Text(chapter.location, "title" if here else "")
        lines.append(spread(lead + location, Text(state.author(chapter.author).initials, "italic"), width))
    return lines
