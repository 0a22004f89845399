"""One hand with no table, for `matinee roll bust` and `matinee odds bust`."""

from collections.abc import Mapping
from fractions import Fraction
from random import Random
from typing import TypedDict, Unpack

import click
from msgspec.structs import replace

from matinee.games.bust.rules.hand import (
    ACES_A_PLAY,
    HIGHEST_BUST,
    HIGHEST_PRIMED_ACE,
    HIGHEST_RATING,
    LOWEST_BUST,
    LOWEST_EXPLODING,
    LOWEST_RATING,
    NOTHING_EXPLODES,
    deal,
)
from matinee.games.bust.state.hand import APPROACHES, Approach, Terms
from matinee.games.core.cards import face, read_cards, read_rank
from matinee.games.core.chance import Chance
from matinee.games.core.cli import OneOffRoll, Rolled, in_range
from matinee.games.core.refusals import Illegal, NeedsChance
from matinee.text import counted

MOST_POINTS = 99_999


class _Options(TypedDict):
    rating: int
    traits: int
    flaws: int
    adjust: int
    bust: int
    tricks: int
    aces_to: str
    explode_from: str
    approach: Approach
    yes_no: bool
    stretched: bool


def _terms(options: _Options) -> Terms:
    aces_to, explode_from = options["aces_to"], options["explode_from"]
    terms = Terms(
        in_range("CARDS", options["rating"], LOWEST_RATING, HIGHEST_RATING),
        traits=in_range("--traits", options["traits"], 0, MOST_POINTS),
        flaws=in_range("--flaws", options["flaws"], 0, MOST_POINTS),
        adjust=in_range("--adjust", options["adjust"], -MOST_POINTS, MOST_POINTS),
        bust=in_range("--bust", options["bust"], LOWEST_BUST, HIGHEST_BUST),
        tricks=in_range("--tricks", options["tricks"], 0, ACES_A_PLAY),
        approach=options["approach"],
        yes_no=options["yes_no"],
        stretched=options["stretched"],
    )
    highest_ace = read_rank(aces_to)
    if highest_ace > HIGHEST_PRIMED_ACE:
        raise Illegal(f"--aces-to must be A, 2, 3 or 4, not {aces_to}.")
    lowest_exploding = NOTHING_EXPLODES if explode_from.lower() == "none" else read_rank(explode_from)
    if lowest_exploding < LOWEST_EXPLODING:
        raise Illegal(f"--explode-from must be 10, J, Q, K or none, not {explode_from}.")
    return replace(terms, aces_to=highest_ace, explode_from=lowest_exploding)


def _roll(rng: Random, cards: str | None, **options: Unpack[_Options]) -> Rolled:
    terms = _terms(options)
    if cards and terms.cards <= 0:
        raise Illegal(f"A rating of {terms.cards} deals no cards, so there is nothing to type in.")
    chance = Chance(rng, cards or "", ask=cards is not None)
    try:
        dealt = deal(terms, chance, "The hand").hand
    except NeedsChance:
        raise Illegal(
            f"--cards has too few: the hand needs {counted(terms.cards, 'card')}, "
            "and one more for each that explodes."
        ) from None
    chance.finish()
    json = {
        "cards": [each.card for each in dealt.cards],
        "aced": [each.card for each in dealt.cards if each.aced_by],
        "total": dealt.total,
        "result": dealt.result,
        "margin": dealt.margin,
        "outcome": dealt.outcome,
    }
    return Rolled(json, dealt)


def _odds(seen: str, **options: Unpack[_Options]) -> Mapping[str, Fraction]:
    from matinee.games.bust.odds import odds

    gone = read_cards(seen)
    for at, card in enumerate(gone):
        if card in gone[:at]:
            raise Illegal(f"--seen names {face(card)} twice, and a deck has only one.")
    return odds(_terms(options), gone)


def _number(flag: str, help: str, default: int = 0) -> click.Option:
    return click.Option([flag], type=int, default=default, metavar="N", help=help)


ONE_OFF = OneOffRoll(
    params=(
        click.Argument(["rating"], type=int, metavar="CARDS"),
        _number("--traits", "The trait total."),
        _number("--flaws", "The value of the flaws that apply."),
        _number("--adjust", "Signed points, such as small distinctions."),
        _number("--bust", "The bust value (21).", 21),
        _number("--tricks", "How many Aces are played."),
        click.Option(["--aces-to"], default="A", metavar="RANK", help="Ranks up to this act as Aces (A)."),
        click.Option(
            ["--explode-from"], default="K", metavar="RANK|none", help="Ranks from this up explode (K)."
        ),
        click.Option(
            ["--approach"],
            type=click.Choice(APPROACHES, case_sensitive=False),
            default="balanced",
            help="Lowers or raises the degree (balanced).",
        ),
        click.Option(["--yes-no"], is_flag=True, help="An impasse is settled one way or the other."),
        click.Option(["--stretched"], is_flag=True, help="A stretched impasse: every degree is one lower."),
    ),
    roll_params=(click.Option(["--cards"], metavar='"7H KS 10D"', help="Real cards, in the order dealt."),),
    odds_params=(click.Option(["--seen"], default="", metavar='"KS 2H"', help="Cards out of the deck."),),
    roll=_roll,
    odds=_odds,
    example="4 --traits 12",
    groups=(
        ("The character", ("--traits", "--flaws", "--tricks", "--bust", "--approach")),
        ("The challenge", ("--adjust", "--aces-to", "--explode-from", "--yes-no", "--stretched")),
        ("The deck", ("--cards", "--seen", "--seed")),
    ),
)
