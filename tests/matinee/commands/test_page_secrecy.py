"""Whatever is done with pages, each marked word reaches only those who were shown it."""

import random
import re
from contextlib import suppress
from itertools import count

import pytest

from matinee.commands.completion import completions, preview
from matinee.commands.moves.pages.writing import ErasePage, RenamePage
from matinee.files.exports.story import book_of
from matinee.games.core.refusals import Refusal
from tests.support.tabletop import Tabletop

PEOPLE = ("host", "Ana", "Ben")
SECRET_LINES = ["secret: {}", "- SECRET: {}", "3. Secret : {}", "> **Secret:** {}", "1-2 secret: a\n  - {}"]
LINKS = ["[[{0}]]", "- ![[{0}#Past]]", "[[{0}|{0}]]", "- [here]({0}.md)", "[[Folder/{0}|him]]"]
MARK = re.compile(r"zq\d+x", re.IGNORECASE)


def within_reach(table, person):
    view, commands = table.view(person), table.commands(person)
    seen = [table.story(person), view.desk, view.pages, view.last_move, view.undone_move]
    seen += [table.ledger.view_after(person, at)[1] for at in range(table.ledger.live_moves)]
    for word in ("page", "pages", "npc", "thread", "close", "show", "draw", "enter", "as", "erase", "search"):
        seen += [
            completions(commands, f"/{word} "),
            preview(commands, f"/{word} zq"),
            preview(commands, f"/{word} j"),
        ]
    seen += [table.type(line, by=person) for line in ("/pages zq", "/search zq", "/previously", "/look")]
    seen += [table.type(f"/page {page.title}", by=person) for page in view.pages.all]
    return set(MARK.findall(repr(seen).lower()))


@pytest.mark.parametrize("seed", range(8))
def test_only_what_is_shown_reaches_anyone_else(seed):
    rng, table = random.Random(seed), Tabletop(("bust", "bulletin")[seed % 4 == 3])
    table.admit("Ana"), table.admit("Ben")
    known = {person: set() for person in (*PEOPLE, "")}
    marks = (f"zq{number}x" for number in count())
    open_marks = set()

    def fresh(by, *, secret=False):
        known[by].add(mark := next(marks))
        open_marks.update([] if secret else [mark])
        return mark

    for _ in range(120):
        by, act = rng.choice(PEOPLE), rng.randrange(12)
        own = table.view(by).pages.own
        page = rng.choice(own) if own else None
        with suppress(Refusal):
            if page is None or act == 0:
                table.type(f"/{rng.choice(['page', 'npc', 'thread'])} {fresh(by)}: - {fresh(by)}", by=by)
            elif act < 6:
                line = rng.choice(
                    [
                        f"- {fresh(by)}",
                        rng.choice(SECRET_LINES).format(fresh(by, secret=True)),
                        rng.choice(LINKS).format(rng.choice(own).title),
                    ]
                )
                table.type(f"/page {page.title}: {line}", by=by)
            elif act < 8:
                reader = rng.choice([each for each in known if each != by])
                name = reader and table.view().roster.people[reader].name
                table.type(f"/show {page.title}{name and ' to ' + name}", by=by)
                plain = re.findall(r"^- (zq\d+x)$", page.text, re.MULTILINE)
                for each in [reader] if reader else known:
                    known[each] |= {page.title, *open_marks.intersection(plain)}
            elif act == 8:
                table.do(rng.choice([RenamePage(page.id, fresh(by)), ErasePage(page.id, True)]), by)
            elif act == 9:
                table.type(f"/draw {page.title}", by=by)
            else:
                table.type(rng.choice(["/undo anyway", "/redo"]))
    for person in PEOPLE:
        reached = within_reach(table, person)
        assert reached
        assert reached <= known[person]
    assert set(MARK.findall(repr(book_of(table.ledger)))) <= known[""]
    assert table.replayed() == table.ledger.state
