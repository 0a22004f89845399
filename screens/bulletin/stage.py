"""The stage at each step of the book."""

from rich.text import Text

from matinee.games.bulletin.rules.cast_limits import is_dead
from matinee.games.bulletin.rules.locations import my_locations
from matinee.games.bulletin.rules.solo_scenes import passing_idea
from matinee.games.bulletin.state import EVENT_DICE, LOCATIONS_EACH, Author, Card, State, Step, act_name
from matinee.games.bulletin.text.terms import themes_text
from matinee.games.core.view import View
from matinee.text import listed
from screens.bulletin import drawing
from screens.panes.pane import PaneContent
from screens.panes.panes import Panes
from screens.panes.stage import Stage
from screens.widgets.dice import LANDING_SECONDS, has_landed
from screens.widgets.lines import Lines, beside, centred, filled, fit, flowed, joined, voice, wrap, wrap_all

_SETUP: dict[Step, tuple[str, str]] = {
    "authors": (
        "Authors",
        "Three to six of you are about to write a 1930s adventure in nine Chapters, four lines at a time. "
        "Nobody is in charge, and nobody wins.",
    ),
    "themes": ("Themes", "Themes say what belongs in this book. Everyone must agree."),
    "title": ("Title", "Name the book first. What the name means is for the nine Chapters to find out."),
    "locations": ("Locations", "Where might a Chapter happen? A country, a cupboard or a mood will do."),
    "sheet": ("Chapters", ""),
}
_CORNER_WIDTH = 16
_COVER_WIDTH = 56
_ACTS = {1: "Introductions", 2: "Shifting loyalties", 3: "Danger and reckoning"}
_BREATH_SECONDS = 0.25


class BookStage(Stage[State]):
    def content(self, view: View[State], width: int, height: int) -> PaneContent:
        return draw_stage(view, width, height, self.progress)

    def animation_seconds(self, before: View[State], after: View[State]) -> float:
        was, now = before.game, after.game
        if now.chapter > was.chapter:
            return LANDING_SECONDS
        breathed = (
            now.stage == "story" and now.turn.number == was.turn.number and now.turn.spent > was.turn.spent
        )
        # With room for one pane, a breath must not take the story out of sight.
        return _BREATH_SECONDS if breathed and not self.query_ancestor(Panes).cramped else 0

    def rows_wanted(self, view: View[State], width: int, height: int) -> int:
        # Once a Chapter is being told, the story needs the room more than the table does.
        telling = view.game.step in ("story", "roll")
        most = max(round(height * 0.53), min(11, height - 8)) if telling else height - 5
        needed = max(len(draw_stage(view, width, most - 2).lines), len(view.game.authors), 6)
        return min(most, needed + 2)


def draw_stage(view: View[State], width: int, height: int, progress: float = 1) -> PaneContent:
    state = view.game
    match state.step:
        case "story" if progress < 1 and not state.turn.spent:
            # Alone there is no draft, so the dice are seen as the Chapter opens.
            return PaneContent(_chapter_title(state), _draft(state, width, height, progress))
        case "story":
            return PaneContent(_chapter_title(state), _story(view, width, height, progress))
        case "draft":
            return PaneContent(_chapter_title(state), _draft(state, width, height, progress))
        case "roll":
            number = state.chapter + 1
            act = f"{act_name(state.act_of(number))}: {_ACTS[state.act_of(number)]}"
            card = _title_card(width, f"CHAPTER {number}", state.sheet[number - 1].location, act)
            return PaneContent(state.title, [*card, *drawing.columns(state, width, height - len(card))])
        case "end":
            byline = f"by {listed(author.name for author in state.authors)}"
            card = _title_card(width, "THE END", state.title, byline)
            how = "/export book.epub, .html or .md" if view.me.host else "/export"
            advice = wrap(Text(f"To keep it: {how}", "dim"), width)
            advice = [centred(line, width) for line in advice]
            survivors = drawing.columns(state, width, height - len(card) - len(advice))
            gap = [Text()] * (len(card) + len(survivors) + len(advice) < height)
            return PaneContent("The book is finished", [*card, *survivors, *gap, *advice])
    lines, cover = _setup(view, width, height), _cover(state, width)
    roomy = len(cover) + len(lines) <= height
    return PaneContent(state.title or "A new book", [*cover, *lines] if roomy else lines)


def _cover(state: State, width: int) -> Lines:
    """The book's jacket, which fills in as the table decides."""
    cells = min(width, _COVER_WIDTH) - 4
    byline = f"by {listed(author.name for author in state.authors) or 'you and your friends'}"
    title = Text((state.title or "Admiral Bulletin and the …").upper(), "title")
    texts = [Text("★  ★  ★", "curtain"), title, Text(byline, "italic")]
    side, rule = ("║", "accent"), "═" * (cells + 2)
    rows = (joined(side, centred(row, cells + 2), side) for row in wrap_all(texts, cells))
    jacket = [Text(f"╔{rule}╗", "accent"), *rows, Text(f"╚{rule}╝", "accent")]
    return [*(centred(row, width) for row in jacket), Text()]


def _chapter_title(state: State) -> str:
    return f"{act_name(state.act)} · Chapter {state.chapter} · {state.sheet[state.chapter - 1].location}"


def _title_card(width: int, above: str, title: str, below: str) -> Lines:
    texts = [Text(" ".join(above), "dim"), Text(title, "title"), Text(below, "italic")]
    return [*(centred(row, width) for row in wrap_all(texts, width)), Text()]


def _draft(state: State, width: int, height: int, progress: float) -> Lines:
    # Each die turns its card as it lands, and the Hook comes last.
    turned = sum(has_landed(progress, place, EVENT_DICE) for place in range(EVENT_DICE)) + (progress == 1)
    cards = drawing.draw_cards(state, state.cards, width, turned=turned)
    if len(cards) >= height:
        cards = filled(drawing.card_list(state, state.cards[:turned], width), width, len(state.cards))
    # The dice have the stage until the first pick. Then the cast matters more, to choose a card by.
    drafting = state.stage == "draft" and any(card.holder for card in state.cards)
    for_cast = len(drawing.columns(state, width, height - len(cards) - 1)) if drafting else 0
    dice = drawing.rolled_dice(state, width, max(1, height - len(cards) - for_cast), progress)
    dice = [centred(line, width) for line in dice]
    lines = dice + cards
    columns = drawing.columns(state, width, height - len(lines))
    return lines + columns if len(lines) + len(columns) <= height else lines


def _story(view: View[State], width: int, height: int, progress: float) -> Lines:
    """The fullest picture that fits: all six cards, one hand, or that hand in words."""
    state = view.game
    speaker = state.author(state.up)
    name = Text(speaker.name, voice(speaker.name))
    threads = drawing.thread_marks(state, width)
    if idea := passing_idea(state):
        threads += wrap(joined(("Idea ", "dim"), (idea, "italic")), width, 5)
    name_width = min(name.cell_len, width // 2)
    speaking = joined(fit(name, name_width), "  ", drawing.breaths(state, width - name_width - 2, progress))
    hand = _hand_to_show(view)
    pictures = [[speaking, *threads, *drawing.draw_cards(state, state.cards, width)]]
    for count in (2, 1):
        cards = drawing.draw_cards(state, hand[:count], width, stretched=False)
        room = width - max((row.cell_len + 1 for row in cards), default=0)
        if len(cards) == drawing.CARD_HEIGHT and room >= _CORNER_WIDTH:
            corner = [name, drawing.breaths(state, room - 1, progress), Text(), _events_played(state)]
            pictures.append([*beside([filled(corner, room, drawing.CARD_HEIGHT), cards], 1), *threads])
        else:
            pictures.append([speaking, *threads, *drawing.draw_cards(state, hand[:count], width)])
    for lines in pictures:
        columns = drawing.columns(state, width, height - len(lines))
        if len(lines) + len(columns) <= height:
            return lines + columns
    columns = drawing.columns(state, width, height - 1 - len(hand) - len(threads))
    spare = max(0, height - 1 - len(threads) - len(columns))
    return [speaking, *drawing.card_list(state, hand[:spare], width), *threads, *columns]


def _hand_to_show(view: View[State]) -> list[Card]:
    """My hand, or when that is empty the speaker's: one card of each kind, the playable ones first."""
    state = view.game
    hand = (state.hand(view.me.acting) if view.me.acting else {}) or state.hand(state.up)
    kinds = {card.name: card for card in hand.values()}
    return sorted(kinds.values(), key=lambda card: not card.die or is_dead(state, card.name))


def _events_played(state: State) -> Text:
    left = len(state.events_left)
    return Text(f"Events: {EVENT_DICE - left} of {EVENT_DICE}" if left else "Only the Hook left", "dim")


def _setup(view: View[State], width: int, height: int) -> Lines:
    state = view.game
    step: Step = "themes" if state.step == "starring" else state.step
    now = list(_SETUP).index(step)
    trail = [
        [
            Text(f" {label} ", "selected")
            if index == now
            else Text(f"✓ {label}", "good")
            if index < now
            else Text(label, "dim")
        ]
        for index, (label, _) in enumerate(_SETUP.values())
    ]
    lines = min(flowed(trail, width, 3), flowed(trail, width, 2), flowed(trail, width), key=len)
    if step == "sheet":
        return lines + drawing.game_sheet(state, width)
    about, progress = wrap(_SETUP[step][1], width), _progress(view, width)
    spaced = [*lines, Text(), *about, *[Text()] * bool(progress), *progress]
    if len(spaced) <= height:
        return spaced
    crowded = step == "locations" and len(lines + about + progress) > height
    return lines + (progress if crowded else about + progress)


def _progress(view: View[State], width: int) -> Lines:
    """What the table has so far of the step at hand."""
    state = view.game
    if state.step == "locations":
        return _lists(view, width)
    if state.proposal:
        waiting = Text(f"Yet to agree: {listed(author.name for author in state.awaited)}", "dim")
        return wrap_all([Text(f"Proposed: {themes_text(state.proposal.themes)}", "title"), waiting], width)
    return drawing.columns(state, width, len(state.in_play) + 1) if state.themes else []


def _lists(view: View[State], width: int) -> Lines:
    """Secret Locations are shown only when one author has the screen to themselves."""
    own = my_locations(view) if len(view.me.characters) == 1 else ()
    if own:
        return [Text("Your list, which only you can see:", "dim"), *(fit(f"  {each}", width) for each in own)]
    return [_covered(author, width) for author in view.game.authors]


def _covered(author: Author, width: int) -> Text:
    slip = max(2, min(7, (width - 13) // LOCATIONS_EACH - 1))
    written, blank = f"{'▒' * slip} " * author.written, f"{'·' * slip} " * (LOCATIONS_EACH - author.written)
    return joined(fit(author.name, 12, voice(author.name)), " ", (written, "accent"), (blank, "border"))
