from contextlib import suppress

import pytest

from matinee.commands.glossary import sections
from matinee.commands.grammar import missing_from
from matinee.commands.help import example_of, grouped
from matinee.commands.moves.people import HOST
from matinee.commands.parser import Parsed
from matinee.commands.secrecy import read_command
from matinee.files.commands import Paste
from matinee.games.core.game import load_game
from matinee.games.core.moves import params_of, vetted
from matinee.games.core.refusals import Refusal, Unconfirmed
from matinee.games.listing import GAMES
from matinee.hosting.commands import session_commands
from matinee.session import SessionCommand
from screens.hosting.company import OpenHosting
from screens.table.commands import COMMANDS
from tests.support.example_states import prepare_for
from tests.support.tabletop import Tabletop

MOST_UNGROUPED = 7


def with_every_command(table):
    table.commands().add(*COMMANDS, OpenHosting, *session_commands(table.ledger.rules, local=True))
    return table


def every_command(game):
    return with_every_command(Tabletop(game)).commands().by_word.values()


def try_example(game, move):
    table, by = prepare_for(game, move.word)
    line = example_of(move, table.ledger.rules)
    parsed = with_every_command(table).commands(by).parse(line)
    assert f"/{move.word}" in line.split()
    if move is Paste:
        assert parsed.move is Paste, "with nothing after it, it opens a box"
        return
    request = parsed.request() if isinstance(parsed, Parsed) else parsed
    if issubclass(move, (SessionCommand, OpenHosting, *COMMANDS)):
        # These need a file, a server or a screen to go further.
        vetted(request.move, table.view(by))
    else:
        with suppress(Unconfirmed):
            table.send(request, by)


def try_solo_example(game, move):
    """Solo commands each have their moment in an adventure, so this only reads the line."""
    table = Tabletop(game, solo=True)
    if move.word == "overcome":
        table.type("/disadvantage Gout")
    word, _, words = example_of(move, table.ledger.rules).partition(" ")
    assert word == f"/{move.word}"
    assert missing_from(move, read_command(move, words, table.view())) == []


@pytest.mark.parametrize("game", GAMES)
def test_every_example_is_accepted_at_a_ready_made_table(game):
    refused = []
    for move in every_command(game):
        if not load_game(game).gm_title and move.word in ("handover", "console"):
            continue
        try:
            (try_solo_example if "solo" in move.__module__ else try_example)(game, move)
        except (Refusal, AssertionError) as error:
            refused.append(f"/{move.word}: {error}")
    assert not refused, "\n".join(["Give an `example`, or what it needs in example_states.py:", *refused])


@pytest.mark.parametrize("game", GAMES)
def test_a_long_command_puts_each_option_under_one_heading(game):
    for move in every_command(game):
        if move.groups or len(params_of(move)) > MOST_UNGROUPED:
            listed = [param.name for params in grouped(move).values() for param in params]
            assert sorted(listed) == sorted(param.name for param in params_of(move)), move.word
            assert all(param.help or param.positional for param in params_of(move)), move.word


def test_a_commands_help_starts_with_its_example_and_groups_its_options():
    lines = Tabletop("bust").type("/help play")
    assert lines[0] == "Example: /play Mara vs Dock boss with Brawling"
    assert "In full: /play [CHARACTER] [N] [OPTIONS] [= DRAWN]" in lines
    assert lines[lines.index("Magic:") + 1] == "  cast TRAIT: a magic trait or super power"


def test_a_shared_example_names_the_games_own_hero():
    assert Tabletop("leftovers").type("/help give")[0] == "Example: /give Wren to Ana"


def test_help_opens_at_the_first_steps_of_each_role():
    table = Tabletop("bust", ready=True)
    people = [HOST, table.admit("Ana", "Mara"), table.admit("Ben"), table.admit("Cy", role="spectator")]
    gm, player, newcomer, spectator = (table.type("/help", by=each) for each in people)
    assert gm[0] == "You are the Buster (the GM)."
    assert "  To set a challenge and deal it: /play Mara vs Dock boss with Brawling" in gm
    assert player[0] == "You play Mara Voss."
    assert "/play " not in "".join(player)
    assert newcomer[0] == "You have no character yet."
    assert "  To choose a free character: /take Mara" in newcomer
    assert spectator[0] == "You are watching."
    assert Tabletop("bust", solo=True).type("/help")[0] == "You play alone, with Matinee as GM."


@pytest.mark.parametrize("game", GAMES)
def test_the_opening_help_names_every_command_within_one_screen(game):
    table = Tabletop(game, ready=True)
    lines = table.type("/help")
    assert {f"/{move.word}" for move in table.commands().allowed()} <= set(" ".join(lines).split())
    assert sum(len(line) // 80 + 1 for line in lines) < 24


def test_help_explains_every_term_of_the_glossary():
    table = Tabletop("bust")
    whole = table.type("/help glossary")
    for terms in sections().values():
        for term, meaning in terms.items():
            assert f"  {term}: {meaning}" in whole
            answer = "\n".join(table.type(f"/help {term}"))
            assert f"{term}: {meaning}" in answer or answer.startswith(f"Example: /{term}")
    assert table.type("/help Seats")[0].startswith("seat: ")
    assert "Did you mean /play?" in table.refusal("/help plya")
