"""A short, seeded run of what `benchmarks/fuzz.py` runs for longer."""

import random

import pytest

from matinee.commands import completion
from matinee.games.bulletin.text.marks import PARAGRAPH_BREAK
from matinee.games.core.pages.page import LONGEST_PAGE
from matinee.games.core.pages.roll_table import roll_table_of
from matinee.games.core.refusals import Refusal
from tests.support.fuzzing import TARGETS, slipped, stretchable, stretched
from tests.support.tabletop import Tabletop


@pytest.mark.parametrize(
    "parser", [pytest.param(each, marks=[pytest.mark.slow] * (each == "lines")) for each in TARGETS]
)
def test_mangled_input_is_read_or_refused_with_a_reason(parser):
    rng, samples = random.Random(1), TARGETS[parser].samples()
    inputs = [slipped(rng, samples) for _ in range(150)]
    inputs += [
        (read, stretched(parts, 3000)) for read, parts in (stretchable(rng, samples) for _ in range(15))
    ]
    reasons = []
    for read, text in inputs:
        try:
            read(text)
        except Refusal as refusal:
            reasons.append(str(refusal))
    assert 0 < len(reasons) < len(inputs)
    assert all(0 < len(reason) < 1000 for reason in reasons)


def test_a_bullet_before_a_page_of_spaces_is_one_row():
    assert roll_table_of("-" + " " * (LONGEST_PAGE - 10) + "--x").rows == [(1, 1, "--x")]


@pytest.mark.parametrize(
    ("gap", "paragraphs"),
    [(" " * 20_000, 1), (" " * 10_000 + "\n" + " " * 10_000, 1), (" \n" * 10_000, 2)],
    ids=["spaces", "one break", "many breaks"],
)
def test_only_a_blank_line_in_a_long_gap_starts_a_paragraph(gap, paragraphs):
    assert len(PARAGRAPH_BREAK.split(f"One.{gap}Two.")) == paragraphs


def test_a_keyword_repeated_without_end_is_refused():
    table = Tabletop("bsu", ready=True)
    name = table.view().cast[0].name
    assert "too many parts" in table.refusal(f'/edit "{name}"' + " cliches" * 2000)


def test_a_roller_of_hundreds_of_words_is_refused_unread():
    table = Tabletop("scattershot", ready=True)
    assert "too long to be a name" in table.refusal(f"/check {table.view().cast[0].name}" + " a" * 300)


@pytest.mark.parametrize(
    "line", ["/trait " + "a" * 3000 + " 6", "/challenge Mara vs Bear 5, a" + "\u00a0" * 3000 + "5"]
)
def test_a_value_far_longer_than_any_real_one_is_refused_unread(line):
    table = Tabletop("bust", ready=True)
    assert "too long to be understood" in table.refusal(f'/as "{table.view().cast[0].name}" {line}')


def test_completion_reads_a_long_line_no_more_often_than_a_shorter_one(monkeypatch):
    commands, reads = Tabletop("bust", ready=True).commands(), []
    monkeypatch.setattr(completion, "_read", lambda *_: reads.append(words) or {})
    for words in (50, 250):
        completion.completions(commands, "/challenge" + " q" * words)
    assert reads.count(250) == reads.count(50) > 0
