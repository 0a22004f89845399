"""Opening a table to friends: where they are, and how they reach this machine."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from rich.text import Text

from matinee.commands.moves.people import nobody_else
from matinee.games.core.kinds import Option
from matinee.games.core.refusals import Refusal
from matinee.hosting.commands import InviteFriend
from matinee.hosting.routes import WAYS, Route, Way, own_addresses, recalled_route
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField
from screens.widgets.form import Form
from screens.widgets.lines import Lines, wrap_all

_PLACES = (
    Option("network", "on my network"),
    Option("internet", "on the internet"),
    Option("local", "on this machine"),
)
_STOP = Option("stop", "gone home")
_THROUGH = (Option("vpn", "a VPN"), Option("tunnel", "a tunnel"), Option("port", "an open port"))


class RouteForm(Form):
    title = "Host this table"

    def __init__(self, chair: Chair[Any], suggested: Route | None = None) -> None:
        assert chair.window.hosting is not None, "only a window that can host has the command"
        self._chair, self._hosting, self._table = chair, chair.window.hosting, chair.session.table
        serving = self._hosting.route_of(self._table)
        route = serving or suggested or recalled_route(self._table.about.uuid) or Route("network")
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
                blank="found by itself" if way == "network" else "",
            )
            for way in WAYS
            if way != "local"
        }
        self._port = NumberField("Port here", route.port, 0, 65535)

    @property
    def _way(self) -> Way:
        way: Way = self._through.value if self._place.value == "internet" else self._place.value
        return way

    def fields(self) -> Sequence[Field]:
        if self._place.value == "stop":
            return [self._place]
        through = [self._through] * (self._place.value == "internet")
        return [self._place, *through, *filter(None, [self._addresses.get(self._way)]), self._port]

    def summary(self, width: int, height: int) -> Lines:
        if self._place.value == "stop":
            return wrap_all(["Enter stops hosting, and sends any guests home. Their codes stay good."], width)
        lines = [Text(WAYS[self._way])]
        try:
            route = self._route()
            lines += [Text(f"It will listen on {route.listening()}.", "good"), Text(route.warning(), "warn")]
        except Refusal:
            pass
        return wrap_all(filter(None, lines), width)

    async def submit(self) -> None:
        if self._place.value == "stop":
            await self._hosting.release(self._table)
            self._chair.notice = "The table is closed to friends."
            self.finish()
            return
        route = await self._hosting.open(self._table, self._route())
        self.finish()
        greet_host(self._chair, route)

    def _route(self) -> Route:
        field, old = self._addresses.get(self._way), self._started_from
        route = Route(self._way, self._port.value, field.value.strip() if field else "")
        # An address that --bind gave stays until the route is changed.
        return (
            replace(route, bind=old.bind) if (route.way, route.address) == (old.way, old.address) else route
        )


def greet_host(chair: Chair[Any], route: Route) -> None:
    """Say what is listened on, and at a table with no guests yet, go straight on to the first invite."""
    if nobody_else(chair.view):
        chair.open_form(InviteFriend)
    else:
        chair.notice = f"Listening on {route.listening()}. {route.warning()} /invite asks a friend in."
