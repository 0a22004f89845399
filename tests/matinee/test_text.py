import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from matinee.games.core.cards import in_words, read_cards
from matinee.games.core.refusals import Malformed
from matinee.text import best_matches, clean, fold


@pytest.mark.parametrize("text", ["[/]", "[STR]", "O’Neil", "李雷", "two\n\nparagraphs", "👩‍🚀"])
def test_ordinary_text_is_untouched(text):
    assert clean(text) == text


@pytest.mark.parametrize(
    ("dirty", "cleaned"),
    [
        ("a\x1b[31mb", "ab"),
        ("a\x1b]0;title\x07b", "ab"),
        ("a\u202eb", "ab"),
        ("a\r\nb", "a\nb"),
        ("a\tb", "a b"),
    ],
)
def test_whatever_a_terminal_acts_on_is_removed(dirty, cleaned):
    assert clean(dirty) == cleaned


@given(st.text(st.characters() | st.sampled_from("\x1b[]\x9b\x07;0m\r\n")))
def test_cleaning_leaves_no_control_and_is_final(text):
    cleaned = clean(text)
    assert all(letter == "\n" or unicodedata.category(letter) not in ("Cc", "Cs") for letter in cleaned)
    assert clean(cleaned) == cleaned


def test_names_match_whatever_their_case_accents_and_quotes():
    assert fold("  Zoë  O’NEIL ") == "zoe o'neil"


@pytest.mark.parametrize(
    ("typed", "found"),
    [("ann", ["Ann"]), ("an", ["Ann", "Anna Voss"]), ("vo", ["Anna Voss"]), ("oss", []), ("李", ["李雷"])],
)
def test_exact_names_beat_prefixes_which_beat_later_words(typed, found):
    assert best_matches(typed, ["Ann", "Anna Voss", "李雷"]) == found


def test_cards_are_read_as_people_say_them():
    assert read_cards("10h, TH k♠ queen of clubs 7 d AS2c") == ("10H", "10H", "KS", "QC", "7D", "AS", "2C")


@pytest.mark.parametrize("text", ["11H", "7", "7X", "joker"])
def test_an_impossible_card_is_named(text):
    with pytest.raises(Malformed, match=f"“{text.lower()}” is not a card"):
        read_cards(text)


def test_cards_are_spelt_out_with_commas_between():
    assert in_words("K♣ (explodes) 10♦ A♥.") == "King of Clubs (explodes), 10 of Diamonds, Ace of Hearts."
