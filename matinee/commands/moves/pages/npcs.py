"""Recurring NPCs: keeping one on a page, inventing one, and bringing one back to the table."""

from itertools import product
from typing import Annotated

from msgspec import Struct

from matinee.commands.moves.pages.fields import PagePick, Title, checked_title, page_in
from matinee.commands.moves.pages.reading import ReadPage
from matinee.commands.moves.pages.shelving import jot, make_page, on_desk, record
from matinee.commands.moves.pages.writing import LINE, TitledMove
from matinee.games.core.characters import BaseReveal, hidden_flag
from matinee.games.core.game import game_of
from matinee.games.core.kinds import Context, Option
from matinee.games.core.moves import Arg, Look, Move, Who
from matinee.games.core.page_events import NpcEntered
from matinee.games.core.pages.changes import NumbersKept
from matinee.games.core.pages.npcs import page_of, standing_for
from matinee.games.core.refusals import Illegal
from matinee.games.core.rulebook import shipped
from matinee.games.core.seats import EVERYONE, GM_ONLY, CastEntry
from matinee.games.core.turn import Turn
from matinee.games.core.upgrades import Json
from matinee.games.core.view import View
from matinee.text import fold


class _People(Struct, frozen=True, forbid_unknown_fields=True):
    first: list[str]
    last: list[str]
    look: list[str]
    manner: list[str]
    want: list[str]
    secret: list[str]


class _NpcName(Title):
    def __init__(self) -> None:
        super().__init__("NAME", lambda library: library.mine[0].npcs)

    def options(self, context: Context) -> list[Option]:
        view = context.view
        unkept = (each for each in view.cast if not each.playable and not view.pages.titled(each.name))
        return [
            *(Option(each.name, each.name, view.rules.npc_noun) for each in unkept),
            *super().options(context),
        ]


def _invent(turn: Turn) -> None:
    people, rng, view = shipped("core", "people.toml", _People), turn.chance.rng, turn.view()
    # Two people with one first name would be hard to tell apart at the prompt.
    names = [*(page.key for page in view.pages.own), *(fold(each.name) for each in view.cast)]
    taken = {name.partition(" ")[0] for name in names}
    firsts = [each for each in people.first if fold(each) not in taken] or people.first
    name = view.pages.mine[0].unused_title(" ".join(rng.choice(list(product(firsts, people.last)))))
    look, manner, want, secret = map(rng.choice, (people.look, people.manner, people.want, people.secret))
    make_page(turn, name, f"{look}; {manner}.\nWants {want}.\nsecret: {secret}.", "npc")


class KeepNpc(TitledMove, frozen=True):
    """Keep an NPC on a page, with their numbers if they are in play. With no name, invent one."""

    word = "npc"
    example = "/npc Vex: Smiles too much."
    title_field = "name"
    name: Annotated[str, Arg(_NpcName(), "anyone; /as speaks for them, and /enter brings them back")] = ""
    text: Annotated[str, LINE] = ""

    def _meant(self, view: View) -> tuple[str, CastEntry | None]:
        """The title, and whoever of the cast has that name. With no text, some of its words are enough."""
        npcs, name = [each for each in view.cast if not each.playable], fold(self.name)
        found = [each for each in npcs if fold(each.name) == name]
        if not (found or self.text or view.pages.titled(name)):
            found = [each for each in npcs if f" {name} " in f" {fold(each.name)} "]
        if len(found) != 1:
            return self.name, None
        page = page_of(found[0], view.desk.pages, view.cast)
        return page.title if page else found[0].name, found[0]

    def as_look(self, view: View) -> Look | None:
        title, npc = self._meant(view)
        page = view.pages.titled(title)
        kept = page and page.kind == "npc" and (not (npc and view.me.gm) or page.character == npc.id)
        return ReadPage(title) if kept and not self.text else None

    def decide(self, turn: Turn) -> None:
        if not self.name:
            if self.text:
                raise Illegal("Give a name before the text, or neither to invent someone.")
            _invent(turn)
            return
        view = turn.view()
        title, npc = self._meant(view)
        page, npcs = jot(turn, checked_title(title), self.text, "npc"), game_of(view).npc_format
        if not (npcs and on_desk(turn, page)):
            return
        if npc and page.character != npc.id:
            character, member = npc.id, turn.state.member(npc.id)
        elif page.numbers is None and (left := view.desk.departures.npcs.get(page.key)):
            character, member = left.who.id, left.member
        else:
            return
        note = f"“{page.title}” keeps their numbers, and /enter brings them back in any scene."
        record(turn, page, NumbersKept(page.id, character, npcs.numbers_of(member)), note)


def bring_on(turn: Turn, numbers: Json, name: str, character: str, *, hidden: bool) -> None:
    game = game_of(turn.view())
    if game.npc_format is None:
        raise Illegal(f"{game.listing.title} has no numbers for NPCs.")
    npc = game.npc_format.checked(game.npc_format.npc_from(numbers, name, character, hidden=hidden))
    turn.check_name(name)
    game.restore(turn, npc, f"Enter {name}: {game.npc_format.summary(npc)}.")


def reveal(turn: Turn, character: str) -> None:
    """Reveal an NPC with the game's own move, whose one field takes one character or several."""
    move = next(each for each in game_of(turn.view()).moves if issubclass(each, BaseReveal))
    several = move.__struct_defaults__ == ((),)
    turn.play(move(*[(character,) if several else character]))


class Enter(Move, frozen=True):
    """Put an NPC of your pages on the table, with their numbers and wounds as they last stood."""

    word = "enter"
    example = "/enter Vex"
    who = Who.GM
    npc: Annotated[str, Arg(PagePick("kept NPC", lambda library: library.mine[0].npcs, "NPC"))]
    hidden: Annotated[bool, hidden_flag("only you see them, until /reveal")] = False

    @classmethod
    def barred(cls, view: View) -> str | None:
        return None if view.desk.pages.npcs else "You have no NPC page yet. /npc NAME makes one."

    def decide(self, turn: Turn) -> None:
        view = turn.view()
        page, threat = page_in(view.pages, self.npc), game_of(view).threat_move
        if standing := standing_for(page, view.cast):
            if self.hidden or not standing.hidden:
                raise Illegal(f"{standing.name} is on the table already.")
            reveal(turn, standing.id)
        elif page.numbers is None:
            note = f"{page.title} waits unseen." if self.hidden else f"Enter {page.title}."
            turn.emit(NpcEntered(page.title, note=note), GM_ONLY if self.hidden else EVERYONE)
            giving = f", and /{threat.word} with their name gives them some" if threat else ""
            turn.warnings.append(f"{page.title} has no numbers. /as speaks for them{giving}.")
        else:
            # Reuse their old id, so that /restore does not offer a duplicate.
            free = page.character and all(each.id != page.character for each in view.cast)
            character = page.character if free else turn.new_id()
            bring_on(turn, page.numbers, page.title, character, hidden=self.hidden)
            if character != page.character:
                record(turn, page, NumbersKept(page.id, character, page.numbers))


MOVES = (KeepNpc, Enter)
