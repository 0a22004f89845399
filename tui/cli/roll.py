"""`matinee roll` and `matinee odds`: one resolution with no table. Each game supplies its own options."""

import json
import re
from collections.abc import Callable, Iterable
from importlib import import_module
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any

import click

from matinee.games.core.cli import OneOffRoll
from matinee.games.listing import GAMES
from tui.cli.examples import Command, Group

if TYPE_CHECKING:
    from rich.text import Text


def _json_option() -> click.Option:
    return click.Option(["--json", "as_json"], is_flag=True, help="Print JSON.")


def _print(draw: Callable[[int], Iterable["Text"]]) -> None:
    from rich.console import Console
    from rich.segment import Segment, Segments

    from screens.preferences import file_warnings, load_preferences
    from themes import DEFAULT_THEME
    from themes.ascii import ASCII
    from themes.inks import load_inks

    console, look = Console(), load_preferences()
    for warning in file_warnings(look):
        click.echo(f"matinee: {warning}", err=True)
    inks = load_inks(str(look.get("theme", DEFAULT_THEME)))
    ascii_only = bool(look.get("ascii")) or not console.encoding.startswith("utf")

    def in_own_ink(segment: Segment) -> Segment:
        """The shell's background is unknown, so ordinary text keeps the shell's own colour."""
        style = segment.style
        ordinary = style and not style.bgcolor and style.color == inks.style("text").color
        text = segment.text.translate(ASCII) if ascii_only else segment.text
        return Segment(text, style.without_color if style and ordinary else style)

    for line in draw(min(console.width, 100)):
        console.print(Segments(map(in_own_ink, inks.segments(line))))
        console.print()


class _NegativesAllowed(Command):
    """Takes -1 for a number, where click would take it for an option."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        valued = {
            name
            for each in self.params
            if isinstance(each, click.Option) and not each.is_flag
            for name in each.opts
        }
        negatives = [
            at
            for at, arg in enumerate(args)
            if re.fullmatch(r"-[0-9]+", arg) and (not at or args[at - 1] not in valued)
        ]
        if negatives and "--" not in args:
            rest = [arg for at, arg in enumerate(args) if at not in negatives]
            args = [*rest, "--", *(args[at] for at in negatives)]
        return super().parse_args(ctx, args)


def _roll_command(game: str, one_off: OneOffRoll) -> click.Command:
    def run(seed: int | None, as_json: bool, **options: Any) -> None:
        rolled = one_off.roll(rng=SystemRandom() if seed is None else Random(seed), **options)
        if as_json:
            click.echo(json.dumps(rolled.json))
        else:
            _print(lambda width: import_module(f"screens.{game}.drawing").draw_roll(rolled.result, width))

    seed = click.Option(["--seed"], type=int, help="Make the draw repeatable.")
    params = [*one_off.params, *one_off.roll_params, seed, _json_option()]
    return _NegativesAllowed(
        game,
        params=params,
        callback=run,
        help=f"Deal or roll once in {GAMES[game].title}, with no table.",
        example=f"matinee roll {game} {one_off.example}",
        groups=one_off.groups,
    )


def _odds_command(game: str, one_off: OneOffRoll) -> click.Command:
    def run(as_json: bool, **options: Any) -> None:
        chances = one_off.odds(**options)
        if as_json:
            exact = {
                outcome: f"{chance.numerator}/{chance.denominator}" for outcome, chance in chances.items()
            }
            click.echo(json.dumps({"odds": exact}))
        else:
            from screens.widgets.odds import draw_odds

            _print(lambda width: draw_odds(chances, width))

    params = [*one_off.params, *one_off.odds_params, _json_option()]
    return _NegativesAllowed(
        game,
        params=params,
        callback=run,
        help=f"Work out the exact odds in {GAMES[game].title}.",
        example=f"matinee odds {game} {one_off.example}",
        groups=one_off.groups,
    )


class _GameGroup(Group):
    def __init__(self, name: str, build: Callable[[str, OneOffRoll], click.Command], help: str) -> None:
        super().__init__(
            name, help=help, example=f"matinee {name} bust 4 --traits 12", subcommand_metavar="GAME [ARGS]..."
        )
        self._build = build

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [key for key, listing in GAMES.items() if listing.rolls]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        game = cmd_name.lower()
        if game not in self.list_commands(ctx):
            if ctx.resilient_parsing:
                return None
            ctx.fail(
                f"{cmd_name!r} is not a game with a roll. Choose from {', '.join(self.list_commands(ctx))}."
            )
        return self._build(game, import_module(f"matinee.games.{game}.cli").ONE_OFF)


roll = _GameGroup("roll", _roll_command, "Deal or roll once, with no table.")
odds = _GameGroup("odds", _odds_command, "Work out the exact odds of every outcome.")
