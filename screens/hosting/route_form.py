"""Opening a table to friends: where they are, and how they reach this machine."""

from collections.abc import Sequence

from msgspec.structs import replace
from rich.text import Text

from matinee.commands.moves.people import nobody_else
from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Refusal
from matinee.hosting.adapters import own_addresses
from matinee.hosting.commands import InviteFriend
from matinee.hosting.routes import WAYS, Route, Way, recalled_route
from screens.controller import Controller
from screens.dialogs.form import AnyField, Form
from screens.fields.choice import ChoiceField
from screens.fields.number import NumberField
from screens.fields.text import TextField
from screens.widgets.lines import Lines, wrap_all

_PLACES = (
    Option("network", "on my network"),
    Option("internet", "on the internet"),
    Option("local", "on this machine"),
)
_STOP = Option("stop", "gone home")
_THROUGH: Sequence[Option[Way]] = (
    Option("vpn", "a VPN"),
    Option("tunnel", "a tunnel"),
    Option("port", "an open port"),
)


class RouteForm(Form):
    heading = "Host this table"
    verb = "go ahead"

    def __init__(self, table: Controller, suggested: Route | None = None) -> None:
        super().__init__()
        assert table.app.hosting is not None, "only an App that can host has the command"
        self.table, self._hosting, self._store = table, table.app.hosting, table.session.table
        serving = self._hosting.route_of(self._store)
        route = serving or suggested or recalled_route(self._store.about.uuid) or Route("network")
        self._started_from = route
        far = route.way not in ("network", "local")
        places = [*_PLACES, *[_STOP] * bool(serving)]
        self._place = ChoiceField("Friends are", places, "internet" if far else route.way)
        self._through = ChoiceField("Through", _THROUGH, route.way if far else None)
        own = [Option(address, address) for address in own_addresses()]
        self._addresses: dict[Way, TextField] = {
            way: TextField(
                "Address",
                route.address if way == route.way else "",
                suggest=own if way in ("network", "vpn") else (),
                placeholder="found by itself" if way == "network" else "",
            )
            for way in WAYS
            if way != "local"
        }
        self._port = NumberField("Port here", route.port, 0, 65535)

    @property
    def _way(self) -> Way:
        place = self._place.value
        return self._through.chosen if place == "internet" else "local" if place == "local" else "network"

    def fields(self) -> Sequence[AnyField]:
        if self._place.value == "stop":
            return [self._place]
        through = [self._through] * (self._place.value == "internet")
        return [self._place, *through, *filter(None, [self._addresses.get(self._way)]), self._port]

    def summary(self, width: int, height: int) -> Lines:
        if self._place.value == "stop":
            return wrap_all(
                ["Enter stops hosting, and disconnects any guests. Their codes will still work."], width
            )
        about = wrap_all([WAYS[self._way]], width)
        try:
            route = self._route()
            said = (Text(f"It will listen on {route.listening()}.", "good"), Text(route.warning(), "warn"))
        except Refusal:
            return about
        outcome = wrap_all(filter(None, said), width)
        # A short window cuts the end, which must not be the warning.
        return [*about, *outcome] if len(about) + len(outcome) <= height else [*outcome, *about]

    async def submit(self) -> None:
        if self._place.value == "stop":
            await self._hosting.release(self._store)
            self.finish()
            self.table.refresh()
            self.app.tell("The table is closed to friends.")
            return
        route = await self._hosting.open(self._store, self._route())
        self.finish()
        greet_host(self.table, route)

    def _route(self) -> Route:
        field, old = self._addresses.get(self._way), self._started_from
        route = Route(self._way, self._port.value or 0, field.value.strip() if field else "")
        # An address that --bind gave stays until the route is changed.
        return (
            replace(route, bind=old.bind) if (route.way, route.address) == (old.way, old.address) else route
        )


def greet_host(table: Controller, route: Route) -> None:
    """Say what is listened on, and at a table with no guests yet, go straight on to the first invite."""
    table.refresh()
    if nobody_else(table.view):
        table.open_form(InviteFriend)
    else:
        table.app.tell(f"Listening on {route.listening()}. {route.warning()} /invite asks a friend in.")
