import random
from contextlib import suppress

import pytest
from msgspec.structs import asdict

from matinee.commands.completion import preview
from matinee.commands.secrecy import read_command, secret_field
from matinee.games.core.moves import Look
from matinee.games.core.refusals import Refusal
from matinee.games.listing import GAMES
from tests.support.random_play import play_at_random, random_line
from tests.support.tabletop import Tabletop

ENDINGS = [
    "secret",
    "secretly",
    "privately",
    "in secret",
    "SECRETLY",
    "Secret.",
    "(in secret)",
    ", privately!",
]
TALK = ("ooc", "mend", "as")


def watched(game):
    table = Tabletop(game, ready=True)
    return table, table.admit("Sue", role="spectator")


def waiting_before(table, person):
    return asdict(table.view(person).game).get("pending", ())


def seen_by(table, person):
    view = table.view(person)
    # A roll that was called for in the open stops waiting when it is made in secret.
    game = asdict(view.game) | {"pending": ()}
    return table.story(person), game, view.cast, view.desk, view.roster


@pytest.mark.parametrize("game", GAMES)
def test_no_command_that_ends_in_a_word_of_secrecy_reaches_another_seat(game):
    rng, (table, sue) = random.Random(game), watched(game)
    first = table.view().mine[0].name
    people = ("host", table.admit("Ana", first))
    moves = [move for word, move in table.commands().by_word.items() if word not in TALK]
    # In Admiral Bulletin, /edit writes a line of the story, which may end in any word.
    moves = [move for move in moves if (game, move.word) != ("bulletin", "edit")]
    tried, kept_secret = set(), set()
    for _ in range(4):
        for move, by in ((move, by) for move in moves for by in people):
            line = random_line(rng, move, table.view(by)) if move.word != "dice" else "/r 2d6 kick door"
            # Sue is meant to hear a whisper to her, and to see a scene that /next calls by its whole title.
            line = line.replace("Sue", "Ana") if move.word == "whisper" else line
            if move.word == "next" and "secret" in line.lower():
                continue
            prefix = f"/as {first} " * (rng.random() < 0.2)
            line = f"{prefix}{line} {rng.choice(ENDINGS)}" + " =" * (move.draws and rng.random() < 0.3)
            before, waiting = seen_by(table, sue), waiting_before(table, sue)
            tried.add(move)
            # The whole title of a page that ends in the word is only its title.
            if move.word in ("show", "draw") and table.view(by).pages.titled(line.split(f"/{move.word} ")[1]):
                continue
            with suppress(Refusal):
                table.type(line, by=by)
                kept_secret.add(move.word)
                assert secret_field(move) or move.takes_any_ending(table.view(by)), line
            assert seen_by(table, sue) == before, line
            assert all(each in waiting for each in waiting_before(table, sue)), line
        play_at_random(
            table, rng, 25, people, [move.word for move in moves if not issubclass(move, Look)][:25]
        )
    assert tried == set(moves) and "dice" in kept_secret


@pytest.mark.parametrize("game", GAMES)
def test_a_command_that_cannot_be_secret_says_so_whatever_the_table_awaits(game):
    table, _ = watched(game)
    view = table.view()
    for move in table.commands().by_word.values():
        if not secret_field(move) and not move.takes_any_ending(view):
            for ending in ENDINGS:
                with pytest.raises(Refusal, match=f"/{move.word} cannot be secret"):
                    read_command(move, f"Word {ending}", view)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("bust", "/play Mara 3 for the poison"),
        ("bust", "/dice 2d6 for the poison = 3 4"),
        ("bust", "/as Mara /roll 2d6 for the poison"),
        ("bust", "/threat the poison 3"),
        ("bust", "/counter the poison"),
        ("bsu", "/action {0} to find the poison"),
        ("bsu", "/extra the poison"),
        ("leftovers", "/roll Pim stealthy target 5 for the poison"),
        ("leftovers", "/outcome {0} success for the poison"),
        ("leftovers", "/threat the poison d6"),
        ("scattershot", "/check {0} Wits for the poison"),
        ("scattershot", "/outcome {0} success for the poison"),
        ("scattershot", "/extra the poison"),
        ("bulletin", "/dice 2d6 the poison"),
    ],
)
def test_every_word_of_secrecy_works_in_every_game(game, line, ending):
    table, sue = watched(game)
    before = seen_by(table, sue)
    table.type(f"{line.format(table.view().mine[0].name)} {ending}")
    mine = "\n".join(table.story()[len(before[0]) :]).lower()
    assert "the poison" in mine and "poison secret" not in mine and "poison in" not in mine
    assert seen_by(table, sue) == before


@pytest.mark.parametrize(
    "line",
    [
        "/play Mara 3 for the poison secretly with Tough",
        "/play Mara 3 secret for the poison",
        "/play Mara 3 hidden",
        "/dice 2d6 secretly for the poison",
        "/dice 2d6 secretly poison",
        "/dice 2d6 in secret for the poison = 1 2",
        "/dice 2d6 hidden",
        "/twist secretly",
        "/note He means it secretly",
    ],
)
def test_other_ways_to_ask_for_secrecy(line):
    table, sue = watched("bust")
    before = seen_by(table, sue)
    table.type(line)
    assert "[private]" in table.story()[-1] and seen_by(table, sue) == before


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/play Mara 3 for the secret door", "the secret door"),
        ("/play Mara 3 for the secret door with Tough", "the secret door"),
        ("/dice d6 for the secret door", "for the secret door"),
        ("/dice d6 for staying hidden", "for staying hidden"),
        ('/dice d6 for "keeping the secret"', "for keeping the secret:"),
        ('/scene "The Secret"', ": The Secret =="),
        ('/seize "She strikes in secret"', " She strikes in secret"),
        ("She smiles secretly", "Buster: She smiles secretly"),
        ("/as Mara I do it in secret.", "I do it in secret."),
        ("/ooc it's a secret", "it's a secret"),
    ],
)
def test_ordinary_words_and_talk_stay_public(line, shown):
    table, sue = watched("bust")
    told = len(table.story(sue))
    table.type(line)
    assert shown in "\n".join(table.story(sue)[told:])


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/scene The Secret", "/scene cannot be secret, so nothing was done. Leave “Secret” out or"),
        ("/challenge Mara 3 for the poison secretly", "put that in quotes"),
        ("/dice 2d6 secret door", "Is this roll secret?"),
        ("/counter Alarm public secretly", "cannot be both public and secret"),
    ],
)
def test_what_is_unclear_is_refused(line, reason):
    assert reason in watched("bust")[0].refusal(line)


def test_a_name_at_the_table_may_end_in_such_a_word():
    table, sue = watched("bust")
    table.type('/threat "Dark Secret" 3')
    assert "or is that only the name Dark Secret?" in table.refusal("/play Mara vs Dark Secret")
    table.type("/dismiss Dark Secret")
    assert "Dark Secret" in table.story(sue)[-1]


def test_a_threat_that_is_prepared_in_secret_comes_on_hidden():
    table, sue = watched("bust")
    table.type("/prep Cellar secretly")
    assert table.view().desk.prepared[0].title == "Cellar"
    table.type("/prep Cellar threat Sniper 3 secretly", "/next Cellar")
    assert "Sniper" in repr(table.view().cast) and "Sniper" not in repr(seen_by(table, sue))


def test_the_preview_shows_that_a_line_is_secret():
    table, _ = watched("bust")
    assert preview(table.commands(), "/r 2d6 poison, privately") == (
        "dice: 2d6 · for poison · secretly",
        True,
    )


def test_again_repeats_the_newest_play_and_keeps_it_secret():
    table, sue = watched("bust")
    table.type("/play Dex 2 for a lie", "/play Dex 3 for the poison secretly", "/play Mara 2")
    before = seen_by(table, sue)
    table.type("/again Dex")
    assert "the poison" in table.story()[-1] and seen_by(table, sue) == before
    assert "the poison" not in repr(before)
    table.type("/play Dex 2 for a joke", "/again Dex")
    assert "".join(table.story(sue)).count("a joke") == 2
