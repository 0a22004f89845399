import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.games.core.book import Block
from matinee.games.core.prose import ProseLine, flow, typeset, unstyled


def shown(spans):
    return "".join(f"<{span.text}>" if span.emphasised else span.text for span in spans)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("It was *not* a _small_ **boat**.", "It was <not> a <small> <boat>."),
        ('"It\'s the *Reliant*," she said.', "“It’s the <Reliant>,” she said."),
        ('"Wait---" Well... 3--4. What?... Oh....', "“Wait—” Well… 3–4. What?… Oh…."),
        ("'Tis the '30s, 'old' boy, and the boys' too", "’Tis the ’30s, ‘old’ boy, and the boys’ too"),
        ('"It opens here', "“It opens here"),
        ('and closes here."', "and closes here.”"),
        ("これは*重要*です", "これは<重要>です"),
        ("", ""),
    ],
)
def test_a_line_is_typeset(typed, expected):
    assert shown(typeset(typed)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "2 * 3 * 4, 2*3*4, d*mn bl**dy snake_case_name, a 5* hotel",
        "* * *",
        "# a\n> b\n- c\n\n1. d\n    e  \nf",
        "`a` ~~b~~ [c](d) ![e](f) <b>g</b> <http://h> &amp; &#x202e; \\n \\\\ \\",
        "(c) (TM) (r) +-1 What!!!!! Eh????? so,, a..b",
    ],
)
def test_nothing_else_is_changed(text):
    assert shown(typeset(text)) == text
    assert shown(typeset(f"It's {text}")) == f"It’s {text}"


@given(st.text("ab1 \n*_\"'.-\\`<>&#[]()!?,+c"))
def test_only_emphasis_quotes_dashes_and_dots_ever_change(text):
    marks = str.maketrans("", "", "*_\"'“”‘’.…-–—")
    assert unstyled(text).translate(marks) == text.translate(marks)


def sizes(*lines):
    return [len(each) for each in flow(ProseLine(line) if isinstance(line, str) else line for line in lines)]


def test_a_turn_is_a_paragraph_and_each_speech_starts_another():
    assert sizes("Fog.", "Rain.", ProseLine("Snow.", turn=1)) == [2, 1]
    assert sizes("Fog.", '"Who?" he said.', "He rose.", "'Me.'", 'Gear spat. "Her."') == [1, 2, 1, 1]


def test_narration_after_a_finished_speech_starts_a_paragraph():
    assert sizes('"Never."', "Miranda pushed him.") == [1, 1]


def test_a_monologue_runs_on_until_someone_else_is_said_to_speak():
    lines = ('"Fools."', '"All of you."', '"Never!" said Miranda.')
    assert sizes(*(ProseLine(line, monologue=True) for line in lines)) == [2, 1]


def test_a_sentence_or_a_speech_runs_on_across_lines_and_turns():
    assert sizes("He said,", '"Go."') == [2]
    assert sizes('"Go!"', ProseLine("said Miranda.", turn=1)) == [2]
    assert sizes('"Go north.', ProseLine('Then east," he said. "Now."', turn=1)) == [2]


def test_an_editor_overrides_the_paragraphing():
    assert sizes("Fog.", ProseLine("Rain.", paragraphing="split")) == [1, 1]
    assert sizes(ProseLine("Fog.", paragraphing="join"), ProseLine('"Who?"', 0, 1, "join")) == [2]


def test_asterisks_in_two_lines_do_not_pair_up():
    block = Block("paragraph", "", lines=(ProseLine("A *b"), ProseLine("c* *d*")))
    assert shown(block.spans) == "A *b c* <d>"
