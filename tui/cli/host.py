"""Hosting tables over SSH, and inviting friends to them."""

import asyncio
import json
import sys
from contextlib import closing, suppress

import click
from msgspec.structs import replace

from matinee.games.core.moves import vetted
from matinee.hosting.routes import DEFAULT_PORT, LOOPBACK, WAYS, Route, Way, recalled_route, split_address
from matinee.storage.journal import Journal
from matinee.storage.replay import read_table
from matinee.storage.store import Table
from matinee.storage.table_list import find_table
from matinee.text import clean
from tui.cli.examples import Command
from tui.cli.shared import complete_table

_ADDRESS_HELP = "What friends type to reach this machine, if not what it listens on."


@click.command(cls=Command, example="matinee host Heist --route network")
@click.argument("names", metavar="NAME...", nargs=-1, required=True, shell_complete=complete_table)
@click.option("--route", "way", type=click.Choice(list(WAYS)), help="How friends reach this machine.")
@click.option("--address", metavar="HOST[:PORT]", help=_ADDRESS_HELP)
@click.option("--bind", metavar="ADDR", help="The address to listen on, in place of the route's own.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help=f"The port to listen on ({DEFAULT_PORT} at first). 0 takes any free one.",
)
@click.option("--headless", is_flag=True, help="No screen here. Join with `matinee invite NAME YOU --gm`.")
def host(
    names: tuple[str, ...],
    way: Way | None,
    address: str | None,
    bind: str | None,
    port: int | None,
    headless: bool,
) -> None:
    """Open tables for friends to join over SSH, and play at the first. The route and port are remembered."""
    from tui.local import has_terminal, host_locally

    paths = list({path.resolve(): path for path in map(find_table, names)}.values())
    if not headless and not has_terminal():
        raise click.UsageError("There is no terminal to play in. Add --headless to host without one.")
    tables = [Table(path) for path in paths]
    recalled = recalled_route(tables[0].about.uuid)
    route = _amended(recalled or Route(), way, address, bind, port)
    chosen = bool(recalled or way or bind or address)
    if not headless:
        host_locally(tables, route, ask=not chosen)
        return
    from tui.ssh.headless import serve

    if not chosen and port is None and sys.stdin.isatty():
        route = _asked_route()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(tables, route))


def _amended(route: Route, way: Way | None, address: str | None, bind: str | None, port: int | None) -> Route:
    """A remembered address lasts only as long as the route and the bound address that it went with."""
    if way and not bind:
        route = replace(route, bind="") if way == route.way else Route(way, route.port)
    elif bind and (bind != route.bind or way not in (None, route.way)):
        route = Route(way or ("local" if bind == LOOPBACK else "port"), route.port, bind=bind)
    if address:
        split_address(address)
        route = replace(route, address=address, way="tunnel" if route.way == "local" else route.way)
    return route if port is None else replace(route, port=port)


def _asked_route() -> Route:
    click.echo("Are your friends on the same network, or on the internet (vpn, tunnel or port)?")
    for way, explanation in WAYS.items():
        click.echo(click.wrap_text(explanation, 78, f"  {way:<9}", " " * 11))
    way = click.prompt("Route", "network", type=click.Choice(list(WAYS)), show_choices=False)
    return Route(way, address="" if way in ("network", "local") else click.prompt("Address"))


@click.command(cls=Command, example="matinee invite Heist Ana --character Mara")
@click.argument("name", shell_complete=complete_table)
@click.argument("player")
@click.option("--gm", is_flag=True, help="For yourself: the host's own seat, at a --headless table.")
@click.option("--spectator", is_flag=True, help="They watch and talk, and make no moves.")
@click.option("--character", help="A character for them that nobody plays yet. Otherwise they choose.")
@click.option("--address", metavar="HOST[:PORT]", help=_ADDRESS_HELP)
@click.option("--json", "as_json", is_flag=True, help="Print the parts of the invite as JSON.")
def invite(
    name: str,
    player: str,
    gm: bool,
    spectator: bool,
    character: str | None,
    address: str | None,
    as_json: bool,
) -> None:
    """Print a message that lets one friend in. It replaces any earlier code of theirs."""
    from matinee.commands.moves.people import FREE_CHARACTER, HOST
    from matinee.games.core.kinds import Context
    from matinee.hosting.commands import InviteFriend
    from matinee.hosting.invites import invite as make_invitation

    if gm + spectator + bool(character) > 1:
        raise click.UsageError("Give only one of --gm, --spectator and --character.")
    path = find_table(name)
    with closing(Journal(path, write=False)) as journal:
        uuid = journal.about.uuid
    view = read_table(path).view(HOST)
    chosen = FREE_CHARACTER.read(character, Context(view, {})) if character else ""
    asked = vetted(InviteFriend(player, "gm" if gm else "spectator" if spectator else "player", chosen), view)
    recalled = recalled_route(uuid)
    route = replace(recalled or Route(), address=address) if address else recalled or Route()
    made = make_invitation(view, uuid, route, asked.name, asked.seat, chosen or None)
    warnings = list(made.warnings)
    if not recalled and not address:
        warnings.append("Nothing has been hosted yet, so the address is a guess. Run `matinee host` first.")
    if as_json:
        click.echo(
            json.dumps(made._asdict() | {"line": made.line, "message": made.message, "warnings": warnings})
        )
        return
    click.echo(made.message)
    for warning in warnings:
        click.echo(clean(f"matinee: {warning}"), err=True)
