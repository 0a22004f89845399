"""Giving a player an address for notices."""

import asyncio
from contextlib import closing

import click

from matinee.games.core.refusals import Malformed
from matinee.hosting import guest_book
from matinee.hosting.notice_sender import notice_text, send_notice, service_at
from matinee.storage.journal import Journal
from matinee.storage.table_list import find_table
from matinee.text import best_matches, listed, shortened
from tui.cli.examples import Command
from tui.cli.shared import complete_table


@click.command(cls=Command, example="matinee notify Heist Ana ntfys://ntfy.sh/anas-own-topic")
@click.argument("name", shell_complete=complete_table)
@click.argument("player")
@click.argument("url", required=False)
@click.option("--off", is_flag=True, help="Forget their address.")
@click.option("--test", is_flag=True, help="Send them a notice now, to try the address.")
def notify(name: str, player: str, url: str | None, off: bool, test: bool) -> None:
    """Message an absent player when a hosted table is waiting for them.

    URL is an address that apprise knows, such as ntfys://ntfy.sh/TOPIC or a Discord webhook's. Leave it out
    to be asked for it, which keeps it out of your shell's history.
    """
    if off and (url or test):
        raise click.UsageError("--off takes no URL and no --test.")
    with closing(Journal(find_table(name), write=False)) as journal:
        table = journal.about
    invite = _invite_of(player, guest_book.invites_to(table.uuid))
    if off:
        guest_book.set_notice_address(invite, None)
        click.echo(f"{invite.name} gets no notices from {table.name}.")
        return
    if test and not url:
        url = dict(guest_book.notice_addresses(table.uuid)).get(invite)
    address = (url or click.prompt("URL (it is not shown)", hide_input=True, err=True)).strip()
    service_at(address)
    if test:
        asyncio.run(send_notice(address, f"This is a test of: {notice_text(invite.name, table.name)}"))
        click.echo("The service accepted a test notice.")
    guest_book.set_notice_address(invite, address)
    click.echo(f"{invite.name} gets a notice when {table.name} is hosted and has waited a few minutes.")


def _invite_of(player: str, invites: list[guest_book.Invite]) -> guest_book.Invite:
    found = best_matches(player, invites, lambda invite: invite.name)
    if len(found) == 1:
        return found[0]
    if found:
        raise Malformed(f"“{shortened(player)}” could be {listed((each.name for each in found), 'or')}.")
    invited = f"Invited so far: {listed(each.name for each in invites)}. " if invites else ""
    raise Malformed(f"Nobody called “{shortened(player)}” is invited. {invited}Run `matinee invite` first.")
