import pytest

from matinee.commands.completion import completions
from matinee.files.exports.story import book_of
from tests.support.tabletop import Tabletop

PEOPLE = ("host", "Ana", "Bo", "Theo", "Will")


@pytest.fixture
def table():
    table = Tabletop("bust", ready=True)
    table.admit("Ana", "Mara")
    for name in PEOPLE[2:]:
        table.admit(name)
    return table


@pytest.mark.parametrize(
    ("line", "by", "listeners", "text"),
    [
        ("Ana run", "host", "Ana", "run"),
        ("Ana, Bo run", "host", "Ana Bo", "run"),
        ("Ana and Bo run", "host", "Ana Bo", "run"),
        ("ana, bo, and theo: it is: time", "host", "Ana Bo Theo", "it is: time"),
        ("Ana, be quiet", "host", "Ana", "be quiet"),
        ("Ana, I saw it", "host", "Ana", "I saw it"),
        ("Ana and the rest must go", "host", "Ana", "and the rest must go"),
        ("Ana Bo is the thief", "host", "Ana", "Bo is the thief"),
        ("Ana the code is: 12", "host", "Ana", "the code is: 12"),
        ("Mara Voss keep it secret", "host", "Ana", "keep it secret"),
        ("mar run", "host", "Ana", "run"),
        ("Mara, Ana run", "host", "Ana", "run"),
        ("th: run", "host", "Theo", "run"),
        ("gm hello", "Ana", "host", "hello"),
        ("Bo, GM hello", "Ana", "host Bo", "hello"),
    ],
)
def test_a_whisper_reaches_those_named_and_nobody_else(table, line, by, listeners, text):
    table.type(f"/w {line}", by=by)
    heard = [each for each in PEOPLE if table.story(each)[-1].endswith(f": {text}) [private]")]
    assert set(heard) == {by, *listeners.split()}


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a trap is ahead", "“a” is too short to tell who is meant"),
        ("the door is trapped", "“the” is too short to tell who is meant"),
        ("run for it", "No person here is called “run”"),
        ("Ana, Bo is the thief", "Is “Bo” someone to whisper to, or part of the message?"),
        ("Ana, will you come", "Is “will” someone to whisper to"),
        ("Ana and Zed run", "Is “Zed” someone to whisper to"),
        ("ana, zed: run", "No person here is called “zed”"),
        ("gm hello", "You are the GM."),
        ("Ana, Bo", "Text is missing"),
    ],
)
def test_a_whisper_whose_listeners_are_unclear_is_refused(table, line, reason):
    assert reason in table.refusal(f"/whisper {line}")


def test_the_short_word_completes_and_stays_out_of_the_history(table):
    commands = table.commands()
    assert completions(commands, "/w")[0].line == "/w "
    assert [each.line for each in completions(commands, "/w Ana, B")] == ["/w Ana, Bo "]
    assert commands.is_secret("/W Ana ru") and commands.is_secret("/whisper Ana run")


def test_a_withdrawn_line_leaves_the_story_search_and_exports(table):
    table.type("Fine.", "Rude words.", "/mend Ruder words.", by="Ana")
    table.type("Rain.")
    table.type("/unsay", by="Ana")
    for person in PEOPLE:
        assert table.story(person)[-3:] == ["Mara Voss: Fine.", "* Ana withdrew a line.", "Buster: Rain."]
    assert table.type("/search rude") == ["Nothing in the story mentions “rude”."]
    assert "Rude" not in repr(book_of(table.ledger, secrets=True))
    table.type("/unsay", by="Ana")
    assert table.refusal("/unsay", by="Ana") == "You have no recent line to withdraw."


def test_only_the_gm_withdraws_another_persons_line(table):
    table.type("/ooc Rude.", by="Ana")
    table.type("Hello.", by="Bo")
    assert "No speaker here is called “Ana”" in table.refusal("/unsay Ana", by="Bo")
    table.type("/unsay Ana")
    assert table.story("Bo")[-2:] == ["* Buster withdrew a line by Ana.", "Bo: Hello."]


def test_a_withdrawn_whisper_is_news_only_to_those_who_heard_it(table):
    before = table.story("Theo")
    table.type("/w Bo psst", "/unsay", by="Ana")
    assert table.story("Bo")[-1] == "* Ana withdrew a line. [private]"
    assert table.story("Theo") == before


def test_a_withdrawn_breath_leaves_the_book_and_is_not_quoted_by_undo():
    table = Tabletop("bulletin", ready=True)
    while table.state.step != "story":
        table.choose(table.prompt().choices[0])
    table.type("Rude words.", "/unsay")
    assert "Rude" not in repr(book_of(table.ledger))
    table.type("/undo")
    assert "Rude" not in repr(table.story())
