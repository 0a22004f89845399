"""The stage at each step of the book."""

from rich.text import Text

from matinee.games.bulletin.limits import is_dead
from matinee.games.bulletin.plotting import my_locations
from matinee.games.bulletin.prompting import passing_idea
from matinee.games.bulletin.state import EVENT_DICE, LOCATIONS_EACH, Author, Card, Novel, Step
from matinee.games.bulletin.wording import act_name, themes_text
from matinee.games.core.view import View
from matinee.text import listed
from screens.bulletin import pieces
from screens.game import Pane
from screens.widgets.layout import Lines, beside, centred, filled, fit, flowed, joined, voice, wrap, wrap_all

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


def stage(view: View[Novel], width: int, height: int, progress: float) -> Pane:
    novel = view.game
    match novel.step:
        case "story" if progress < 1 and not novel.turn.spent:
            # Alone there is no draft, so the dice are seen as the Chapter opens.
            return Pane(_chapter_title(novel), _draft(novel, width, height, progress))
        case "story":
            return Pane(_chapter_title(novel), _story(view, width, height, progress))
        case "draft":
            return Pane(_chapter_title(novel), _draft(novel, width, height, progress))
        case "roll":
            number = novel.chapter + 1
            act = f"{act_name(novel.act_of(number))}: {_ACTS[novel.act_of(number)]}"
            card = _title_card(width, f"CHAPTER {number}", novel.sheet[number - 1].location, act)
            return Pane(novel.title, [*card, *pieces.columns(novel, width, height - len(card))])
        case "end":
            byline = f"by {listed(author.name for author in novel.authors)}"
            card = _title_card(width, "THE END", novel.title, byline)
            keeper = "To keep it" if view.me.host else "The host can keep it"
            advice = wrap(Text(f"{keeper}: /export book.epub, .html or .md", "dim"), width)
            advice = [centred(line, width) for line in advice]
            survivors = pieces.columns(novel, width, height - len(card) - len(advice))
            gap = [Text()] * (len(card) + len(survivors) + len(advice) < height)
            return Pane("The book is finished", [*card, *survivors, *gap, *advice])
    lines, cover = _setup(view, width), _cover(novel, width)
    roomy = len(cover) + len(lines) <= height
    return Pane(novel.title or "A new book", [*cover, *lines] if roomy else lines)


def _cover(novel: Novel, width: int) -> Lines:
    """The book's jacket, which fills in as the table decides."""
    cells = min(width, _COVER_WIDTH) - 4
    byline = f"by {listed(author.name for author in novel.authors) or 'you and your friends'}"
    title = Text((novel.title or "Admiral Bulletin and the …").upper(), "title")
    texts = [Text("★  ★  ★", "curtain"), title, Text(byline, "italic")]
    side, rule = ("║", "accent"), "═" * (cells + 2)
    rows = (joined(side, centred(row, cells + 2), side) for row in wrap_all(texts, cells))
    jacket = [Text(f"╔{rule}╗", "accent"), *rows, Text(f"╚{rule}╝", "accent")]
    return [*(centred(row, width) for row in jacket), Text()]


def _chapter_title(novel: Novel) -> str:
    return f"{act_name(novel.act)} · Chapter {novel.chapter} · {novel.sheet[novel.chapter - 1].location}"


def _title_card(width: int, above: str, title: str, below: str) -> Lines:
    texts = [Text(" ".join(above), "dim"), Text(title, "title"), Text(below, "italic")]
    return [*(centred(row, width) for row in wrap_all(texts, width)), Text()]


def _draft(novel: Novel, width: int, height: int, progress: float) -> Lines:
    cards = pieces.draw_cards(novel, novel.cards, width)
    if len(cards) >= height:
        cards = pieces.card_list(novel, novel.cards, width)
    # The dice have the stage until the first pick. Then the cast matters more, to choose a card by.
    drafting = novel.stage == "draft" and any(card.holder for card in novel.cards)
    for_cast = len(pieces.columns(novel, width, height - len(cards) - 1)) if drafting else 0
    dice = pieces.rolled_dice(novel, width, max(1, height - len(cards) - for_cast), progress)
    dice = [centred(line, width) for line in dice]
    lines = [*dice, *(cards if progress == 1 else [Text()] * len(cards))]
    columns = pieces.columns(novel, width, height - len(lines))
    return lines + columns if len(lines) + len(columns) <= height else lines


def _story(view: View[Novel], width: int, height: int, progress: float) -> Lines:
    """The fullest picture that fits: all six cards, one hand, or that hand in words."""
    novel = view.game
    speaker = novel.author(novel.up)
    name = Text(speaker.name, voice(speaker.name))
    threads = pieces.thread_marks(novel, width)
    if idea := passing_idea(novel):
        threads += wrap(joined(("Idea ", "dim"), (idea, "italic")), width, 5)
    name_width = min(name.cell_len, width // 2)
    speaking = joined(fit(name, name_width), "  ", pieces.breaths(novel, width - name_width - 2, progress))
    hand = _hand_to_show(view)
    pictures = [[speaking, *threads, *pieces.draw_cards(novel, novel.cards, width)]]
    for count in (2, 1):
        cards = pieces.draw_cards(novel, hand[:count], width, stretched=False)
        room = width - max((row.cell_len + 1 for row in cards), default=0)
        if len(cards) == pieces.CARD_HEIGHT and room >= _CORNER_WIDTH:
            corner = [name, pieces.breaths(novel, room - 1, progress), Text(), _events_played(novel)]
            pictures.append([*beside([filled(corner, room, pieces.CARD_HEIGHT), cards], 1), *threads])
        else:
            pictures.append([speaking, *threads, *pieces.draw_cards(novel, hand[:count], width)])
    for lines in pictures:
        columns = pieces.columns(novel, width, height - len(lines))
        if len(lines) + len(columns) <= height:
            return lines + columns
    columns = pieces.columns(novel, width, height - 1 - len(hand) - len(threads))
    spare = max(0, height - 1 - len(threads) - len(columns))
    return [speaking, *pieces.card_list(novel, hand[:spare], width), *threads, *columns]


def _hand_to_show(view: View[Novel]) -> list[Card]:
    """My hand, or when that is empty the speaker's: one card of each kind, the playable ones first."""
    novel = view.game
    hand = (novel.hand(view.me.acting) if view.me.acting else {}) or novel.hand(novel.up)
    kinds = {card.name: card for card in hand.values()}
    return sorted(kinds.values(), key=lambda card: not card.die or is_dead(novel, card.name))


def _events_played(novel: Novel) -> Text:
    left = len(novel.events_left)
    return Text(f"Events: {EVENT_DICE - left} of {EVENT_DICE}" if left else "Only the Hook left", "dim")


def _setup(view: View[Novel], width: int) -> Lines:
    novel = view.game
    step: Step = "themes" if novel.step == "starring" else novel.step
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
        return lines + pieces.game_sheet(novel, width)
    lines += [Text(), *wrap(_SETUP[step][1], width), Text()]
    if step == "locations":
        return lines + _lists(view, width)
    if novel.proposal:
        waiting = Text(f"Yet to agree: {listed(author.name for author in novel.awaited)}", "dim")
        return lines + wrap_all(
            [Text(f"Proposed: {themes_text(novel.proposal.themes)}", "title"), waiting], width
        )
    return lines + (pieces.columns(novel, width, len(novel.cast) + 1) if novel.themes else [])


def _lists(view: View[Novel], width: int) -> Lines:
    """A list is shown only on a screen that its author has to themselves."""
    own = my_locations(view) if len(view.me.characters) == 1 else ()
    if own:
        return [Text("Your list, which only you can see:", "dim"), *(fit(f"  {each}", width) for each in own)]
    return [_covered(author, width) for author in view.game.authors]


def _covered(author: Author, width: int) -> Text:
    slip = max(2, min(7, (width - 13) // LOCATIONS_EACH - 1))
    written, blank = f"{'▒' * slip} " * author.written, f"{'·' * slip} " * (LOCATIONS_EACH - author.written)
    return joined(fit(author.name, 12, voice(author.name)), " ", (written, "accent"), (blank, "border"))
