"""Whole books by random legal moves: every one must end, with the cast legal all the way."""

from itertools import compress, product
from random import Random

import pytest

from matinee.commands.moves.people import HOST
from matinee.games.bulletin.game import GAME
from matinee.games.bulletin.moves import (
    characters,
    drafting,
    game_sheet,
    plays,
    shortcuts,
    speaking,
    themes,
    threads,
)
from matinee.games.bulletin.moves.fields import LineOfBook, Newcomer
from matinee.games.bulletin.moves.shortcuts import QuickStart
from matinee.games.core.chance import Chance
from matinee.games.core.kinds import Context, Prose
from matinee.games.core.moves import params_of, vetted
from matinee.games.core.rulebook import rules_of
from matinee.games.core.state import view_of, viewer_of
from matinee.games.core.turn import Turn
from tests.matinee.games.bulletin.tables import NAMES, gathered
from tests.support.random_play import play_at_random

RULE_THEMES = (
    *("Literary", "Countercannon", "Spinoff Adventure"),
    *("Magic", "Antagonism", "Spiritualism", "Sci-Fi", "Potboiler"),
)
MIXES = [tuple(compress(RULE_THEMES, chosen)) for chosen in product((0, 1), repeat=len(RULE_THEMES))]
# The book's limits, written out apart from the game's own data: columns, with Literary, and Themes needed.
LIMITS = {
    "Admiral Bulletin": ("pro", "pro neu", ()),
    "Miranda": ("pro", "pro neu", ()),
    "Mimi Songbird": ("pro", "pro neu", ()),
    "Dr. Posthaste": ("pro neu", "pro neu vil", ()),
    "Jim Gear": ("pro neu", "pro neu vil", ()),
    "Robespierre": ("pro neu", "pro neu vil", ("Magic",)),
    "Lord Timothy": ("pro neu", "pro neu vil", ("Antagonism",)),
    "Madame LaChance": ("pro neu", "pro neu vil", ("Spiritualism", "Magic")),
    "Space Boy": ("pro neu vil", "pro neu vil", ("Sci-Fi",)),
    "Tackwater": ("pro neu vil", "pro neu vil", ("Potboiler",)),
}
# Each Act's legal changes of column, with "" for out of the story.
CHANGES = {
    1: {("", "pro"), ("", "neu"), ("", "vil"), ("vil", "neu"), ("neu", "pro")},
    2: {
        pair[::way] for pair in (("", "neu"), ("", "vil"), ("pro", "neu"), ("neu", "vil")) for way in (1, -1)
    },
    3: {("pro", ""), ("neu", ""), ("vil", ""), ("neu", "pro"), ("neu", "vil")},
}
CARD_MOVES = {
    name: [play for play in plays.PLAYS if play.card == name] for name in {p.card for p in plays.PLAYS}
}
ODD_MOVES = (
    characters.MarkAway,
    characters.ComeBack,
    speaking.Award,
    speaking.Pass,
    threads.Return,
    threads.Cut,
)
STEP_MOVES = {
    "starring": [themes.Star],
    "title": [game_sheet.SetTitle],
    "locations": [shortcuts.Auto],
    "sheet": [game_sheet.PlaceChapter, shortcuts.Auto],
    "roll": [drafting.Roll],
    "draft": [drafting.DraftCard],
}


def check_cast(before, after, mix):
    for name, column in after.in_play.items():
        plain, literary, needs = LIMITS.get(name, ("pro neu vil", "pro neu vil", ()))
        assert "Countercannon" in mix or column in (literary if "Literary" in mix else plain)
        assert not needs or set(needs) & set(mix)
    assert "Spinoff Adventure" in mix or {"Admiral Bulletin", "Miranda"} <= set(after.in_play)
    changes = [
        (before.in_play.get(name, ""), after.in_play.get(name, "")) for name in before.in_play | after.in_play
    ]
    changes = [(was, now) for was, now in changes if was != now]
    assert after.stage == "setup" or (len(changes) == 1 and changes[0] in CHANGES[after.act])


def candidates(state, rng):
    """Kinds of move to try in order. Cards are favoured, so that books stay short."""
    odd = [rng.choice(ODD_MOVES)] if rng.random() < 0.15 else []
    if state.step != "story":
        return odd + STEP_MOVES[state.step]
    held = [play for card in state.hand(state.up).values() for play in CARD_MOVES[card.name]]
    held += [plays.Reroll] if held else []
    return [*odd, *rng.sample(held, len(held)), speaking.Pass, speaking.SpeakAloud]


def random_move(kind, view, rng):
    """The move with each field drawn from what it offers, or None if it is not on offer."""
    if kind.barred(view):
        return None
    if kind is shortcuts.Auto:
        standing = [each for each in ("cards", "all") if each != view.game.author(view.me.acting).auto]
        return kind(rng.choice(standing) if rng.random() < 0.05 else None)
    values = {}
    for param in params_of(kind):
        if isinstance(param.kind, LineOfBook):
            continue
        if options := param.kind.options(Context(view, values)):
            values[param.name] = rng.choice(options).value
        elif isinstance(param.kind, Newcomer):
            values[param.name] = f"Extra {len(view.game.in_play)}"
        elif not isinstance(param.kind, Prose):
            assert kind is game_sheet.PlaceChapter, f"{kind.word} is offered with no {param.name}"
            return None
    return kind(**values)


def play_book(start, mix, seed):
    """Through the rules alone, without the journal, which is what makes hundreds of books quick."""
    rng, table, played = Random(seed), start, []
    move = themes.ProposeThemes(mix or ("none",))
    for entry in range(100, 1600):
        me = viewer_of(GAME, table, HOST)
        view = view_of(GAME, table, me, None)
        move = move or next(
            filter(None, (random_move(kind, view, rng) for kind in candidates(table.game, rng)))
        )
        turn = Turn(GAME, table, me, None, Chance(rng), entry)
        vetted(move, view).decide(turn)
        before, table = table.game, turn.table
        if table.game.in_play is not before.in_play:
            check_cast(before, table.game, mix)
        played.append(type(move))
        if table.game.stage == "end":
            return played
        move = None
    pytest.fail(f"Seed {seed} with {mix} is stuck in Chapter {table.game.chapter}.")


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_every_mix_of_themes_reaches_the_end_with_a_legal_cast(players):
    start, tried = gathered(players).ledger.state, set()
    # Each number of players takes a quarter of the 256 mixes.
    for seed in Random(0).sample(range(len(MIXES)), len(MIXES))[players - 3 :: 4]:
        played = play_book(start, MIXES[seed], seed)
        assert played.count(plays.Hook) == 9
        assert sum(issubclass(kind, plays.Play) for kind in played) == 9 * 6
        tried |= set(played)
    assert tried >= {*plays.MOVES, *ODD_MOVES}


@pytest.mark.parametrize("seed", range(2))
def test_random_typing_from_several_seats_is_only_ever_refused_and_replays_alike(seed):
    table, rng = gathered(4, guests=True), Random(seed)
    words = {move.word for move in GAME.moves} - {"read", "stock", "sheet"} | {"undo", "redo"}
    people = (HOST, *NAMES[:4])
    play_at_random(table, rng, 60, people, words)
    if not QuickStart.barred(table.view()):
        table.type("/quickstart anyway")
    assert table.state.step in ("roll", "draft", "story")
    play_at_random(
        table, rng, 500, people, words - {"title", "rename", "awards", "locations", "author", "undo"}
    )
    assert table.state.chapter >= 1
    assert table.replayed() == table.ledger.state
    assert GAME.book(table.view()).blocks[-1].kind == "end"
    cited = {shown.line.rule for shown in table.view().story.forward()} - {""}
    assert cited
    assert cited <= {rule.id for rule in rules_of("bulletin")}
