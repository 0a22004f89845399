"""A character's sheet, drawn for reading."""

from collections.abc import Iterable
from functools import lru_cache

from rich.text import Text

from matinee.games.bust.rules.creation import Spendings
from matinee.games.bust.sheet import GROUP_TITLES, Trait, Trick
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import State
from matinee.games.bust.text.sheets import sheet_particulars, standing, suit_words, trait_remarks
from matinee.games.core.cards import SUIT_SIGNS
from screens.widgets.lines import Lines, flowed, joined, spread, voice, wrap

_MOST_PIPS = 10
# From this width, a trait's remarks share its first line.
_ROOMY = 60


def draw_sheet(character: Character, state: State, width: int) -> Lines:
    sheet = character.sheet
    lines = flowed(
        [wrap(Text(sheet.name, voice(sheet.name)), width), wrap(Text(sheet.tag, "italic"), width)], width, 2
    )
    suit = f"{SUIT_SIGNS.get(sheet.suit_letter, '')} {suit_words(sheet)}".strip()
    phrases = [f"Bust {state.bust_of(character)}", suit, *standing(character, state)]
    wound = character.condition.injury and character.health
    lines += flowed(
        [wrap(Text(each, "bold bad" if each == wound else ""), width) for each in phrases], width, 2
    )
    column = max((len(str(trait.value)) for trait in sheet.traits), default=0)
    for group, title in GROUP_TITLES.items():
        if traits := sheet.traits_in(group):
            lines += [Text(), spread(Text(title, "title"), Text("Aces", "dim"), width)]
            lines += [
                line
                for trait in traits
                for line in _trait_lines(
                    trait, character.aces_in(trait), tuple(trait_remarks(character, trait)), column, width
                )
            ]
    lines.append(Text())
    for label, text in sheet_particulars(character):
        lines += wrap(joined((label, "title"), " ", text), width, 2)
    return lines + ([Text(), *wrap(Text(sheet.concept, "dim italic"), width)] if sheet.concept else [])


def draw_budgets(spendings: Spendings, aces: int, width: int) -> Lines:
    """What a sheet has spent of each budget, and what is left or over."""
    chips = []
    for title, (_, spent, budget) in zip(("Tag", "Character", "Flaws"), spendings, strict=True):
        tone = "bad" if spent > budget else "good" if spent == budget else "warn"
        gap = f" ({abs(budget - spent)} {'over' if spent > budget else 'left'})" if spent != budget else ""
        chips.append([joined((f"{title} ", "dim"), (f"{spent}/{budget}", f"bold {tone}"), (gap, tone))])
    return flowed([*chips, [joined(("Aces ", "dim"), (str(aces), "bold"))]], width, 2)


def _draw_tricks(tricks: Iterable[Trick]) -> Text:
    return Text(", ", "dim").join(
        joined((trick.name, "text"), ("*" * (1 + trick.splits), "key")) if trick.starred else Text(trick.name)
        for trick in tricks
    )


@lru_cache(maxsize=128)
def _trait_lines(trait: Trait, left: int, facts: tuple[str, ...], column: int, width: int) -> Lines:
    aces = joined(("●" * left, "accent"), ("○" * (trait.aces - left), "dim"))
    heading = Text(f"{trait.value:>{column}} {trait.name}", "bold")
    # Most traits are narrow, so a slim pane leaves that unsaid.
    said = [remark for remark in facts if width >= _ROOMY or remark != "narrow"]
    remarks = Text(", ".join(said), "not-bold dim italic")
    details = [_draw_tricks(trait.tricks)] if trait.tricks else []
    if width >= _ROOMY:
        heading = joined(heading, "  ", remarks)
    elif said:
        details.append(remarks)
    if trait.aces > _MOST_PIPS or heading.cell_len + trait.aces >= width:
        aces = Text(f"{left}/{trait.aces}" if trait.aces else "", "accent")
    first, *rest = wrap(heading, width - aces.cell_len - 1, column + 1)
    below = wrap(joined(" " * (column + 1), Text(" · ", "dim").join(details)), width, column + 1)
    return [spread(first, aces, width), *rest, *(below if details else [])]
