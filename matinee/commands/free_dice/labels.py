"""The words after the dice. They are a label, unless they may be more of the roll."""

import re

from matinee.commands.grammar import tokens_of
from matinee.games.core.kinds import quoted
from matinee.games.core.refusals import Ambiguous
from matinee.text import shortened

_QUOTED = re.compile(r'"[^"]*"|“[^“”]*”')
_MORE_OF_A_ROLL = re.compile(
    r"(?<![a-z0-9])[0-9]{0,4}d(?:[0-9]|%|f\b)\S*"  # dice
    r"|(?:[+*×÷<>]=?|(?:(?<![^\s(])|(?<=[a-z]{2}))[-−–/]) ?[0-9]+"  # arithmetic, but not 3-4 or B-52
    r"|\b(?:plus|minus|times|x) ?[0-9]+\b"
    r"|\b(?:k[hl]?|d[hl]|ro)[0-9]+\b",
    re.IGNORECASE,
)
# These are a label only after "for".
_RULE_IN_WORDS = re.compile(
    r"(?:[0-9]+x?|r[0-9]+|k[hl]|d[hl]|keep|drop|reroll|explod(?:e|ing)"
    r"|(?:with )?(?:adv|dis|(?:dis)?advantage))\b|!",
    re.IGNORECASE,
)


def keyed_label(words: str, *, secret: bool = False) -> str:
    """The words after the dice, with `for` before any label that lacks it."""
    words = words.lstrip(",:;# ")
    first, *_ = [token.word for token in tokens_of(words)] or [""]
    if first in ("secretly", "privately") and not secret:
        return f"secretly {keyed_label(words[len(first) :], secret=True)}"
    if first == "secret" and not secret:
        raise Ambiguous(
            "Is this roll secret? Then end the line with “secretly”. If not, put “for” before the label."
        )
    if found := _MORE_OF_A_ROLL.search(_QUOTED.sub(" ", words)) or _RULE_IN_WORDS.match(words):
        raise Ambiguous(
            f"Is “{shortened(found[0])}” part of the roll? Then write it with the dice, as in 2d6+3 or"
            " 2d20kh1, or roll it apart. If not, put the label in quotes."
        )
    label = words[len(first) :].strip() if first == "for" else words
    # Quotes keep a second "for" in the label, and would keep "secretly" there too.
    inner = {token.word for token in tokens_of(label)}
    return words and f"for {quoted(label) if 'for' in inner and 'secretly' not in inner else label}"
