"""Pick fields that take what is not on their list too."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any

from matinee.games.bust.moves.fields import EDGE
from matinee.games.bust.state.challenge import AimedEdge
from matinee.games.core.kinds import Context, Option
from matinee.games.core.refusals import Refusal
from matinee.text import counted, ranked
from screens.table.chair import Chair
from screens.widgets.pick_field import PickField

# A draft holds only JSON, so the parts of a pick are joined by what no name can hold.
JOINT = "\n"
# A foe's id and the words that aim at it. The first is always no aim at all.
Aims = Sequence[tuple[str, str]]
NO_AIM: Aims = (("", ""),)
_AIMED = re.compile(r"(.*[0-9]) on\b ?(.*)")


class OpenPick(PickField):
    """Takes what is not on its list too. Such a pick's value is its own text, so it can be put back."""

    # Set while the picks are only our guess, which the first thing typed then replaces.
    guessed = False

    @property
    def raw(self) -> list[Any]:
        """The picks, for options that depend on them: `value` would ask for those same options."""
        return self._picked

    def restore(self, value: Any) -> None:
        super().restore(value)
        self.guessed = False
        self._invented = [option for each in self._picked if (option := self._invent(str(each)))]

    @property
    def picked(self) -> list[Option]:
        return [] if not self._picked or (self.guessed and self.editor.text) else super().picked

    @property
    def kept(self) -> list[Any]:
        """The picks, with a guess that is being typed over still among them."""
        return [option.value for option in super().picked]

    def settle(self) -> None:
        replacing = bool(self.matches())
        super().settle()
        self.guessed &= not replacing

    def press(self, key: str) -> bool:
        self.guessed &= bool(self.editor.text) or key not in (",", "backspace")
        return super().press(key)


class EdgesField(OpenPick):
    """Edges from the list, or typed as "Mud 1" or "Mud 1 on Thug B"."""

    def __init__(
        self, chair: Chair[Any], label: str, help: str, aims: Callable[[], Aims] = lambda: NO_AIM
    ) -> None:
        super().__init__(
            label,
            self._listed,
            help=f"{help}. For one of your own, add its cards: “Mud 1”",
            repeats=True,
            invent=self._own,
        )
        self._chair, self._aims = chair, aims

    @property
    def edges(self) -> tuple[AimedEdge, ...]:
        parts = (value.partition(JOINT) for value in self.value)
        return tuple((EDGE.read(name, self._context), aim or None) for name, _, aim in parts)

    def load(self, edges: Iterable[AimedEdge]) -> None:
        several = len(self._aims()) > 1
        self.restore(
            [_joined(EDGE.write(edge, self._context), aim if several else "") for edge, aim in edges]
        )

    @property
    def _context(self) -> Context:
        return Context(self._chair.view, {})

    def _listed(self) -> list[Option]:
        listed = EDGE.options(self._context)
        return [
            Option(_joined(each.label, aim), each.label + on, each.note)
            for aim, on in self._aims()
            for each in listed
        ]

    def _own(self, text: str) -> Option | None:
        name, _, aim = text.partition(JOINT)
        aims = dict(self._aims())
        if typed := _AIMED.fullmatch(name):
            named = ranked(typed[2], [id for id in aims if id], lambda id: aims[id].removeprefix(" on "))
            if not named:
                return None
            name, aim = typed[1], named[0]
        with suppress(Refusal):
            edge = EDGE.read(name, self._context)
            if name[-1].isdigit():
                return Option(_joined(name, aim), name + aims.get(aim, ""), counted(edge.cards, "card"))
        return None


def _joined(name: str, aim: str | None) -> str:
    return name + JOINT + aim if aim else name
