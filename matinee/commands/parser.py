"""Typed lines: talk, or a slash and a command. One person's reading of them, with whom they act as."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from matinee.commands.grammar import Fields, missing_from, read_fields
from matinee.commands.moves import moves_of
from matinee.commands.moves.looks import ActAs, Help, help_lines
from matinee.commands.moves.talk import Say
from matinee.games.core.aside import Aside
from matinee.games.core.chance import Supply
from matinee.games.core.game import AnyGame, game_of
from matinee.games.core.kinds import LONGEST_PROSE
from matinee.games.core.moves import Look, Move, Request, seat_bar, short_usage_of, vetted, why_not
from matinee.games.core.refusals import Illegal, Malformed, Refusal
from matinee.games.core.view import View
from matinee.text import clean, listed, shortened

LONGEST_LINE = LONGEST_PROSE + 200
_NEEDS_A_SCREEN = {
    "console": "Without the full screen, /look and /set do its work.",
    "history": "Without the full screen, /recap and /search look back.",
    "theme": "It needs the full screen.",
}
_COMMAND = re.compile(r"/(\S*)\s*(.*)", re.DOTALL)
_LATER_COMMAND = re.compile(r"\n */(\w+)")
_DRAWN = re.compile(r'(?:^|\s)=([^="”]*)$')


class Parsed(NamedTuple):
    """A command as far as it was typed."""

    move: type[Move]
    fields: Fields
    acting: str | None
    supply: Supply = Supply()

    def request(self) -> Request:
        if missing := missing_from(self.move, self.fields):
            raise Malformed(f"{missing[0].label} is missing. Usage: {short_usage_of(self.move)}")
        return Request(self.move(**self.fields), self.acting, self.supply)


class Parser:
    def __init__(self, rules: AnyGame, view_as: Callable[[str | None], View]) -> None:
        self.by_word = {move.word: move for move in moves_of(rules) if move.word}
        # Whom /as has chosen. None leaves it to the game.
        self.acting: str | None = None
        self.view_as = view_as

    def add(self, *moves: type[Move]) -> None:
        """Commands that depend on how the person came in. Each replaces any with the same word."""
        self.by_word |= {move.word: move for move in moves}

    def allowed(self) -> list[type[Move]]:
        """The commands that this seat may ever use."""
        view = self.view_as(self.acting)
        return [move for move in self.by_word.values() if not seat_bar(move, view)]

    def offers(self) -> list[type[Move]]:
        """The commands that this seat can use now. Their fields' kinds list the legal targets."""
        view = self.view_as(self.acting)
        return [move for move in self.by_word.values() if not why_not(move, view)]

    def read(self, line: str) -> Request:
        parsed = self.parse(line)
        return parsed if isinstance(parsed, Request) else parsed.request()

    def parse(self, line: str) -> Parsed | Request:
        """A command with the fields that were typed, or the request that a line of talk makes."""
        if len(line) > LONGEST_LINE:
            raise Malformed(f"That line is too long: the limit is {LONGEST_PROSE:,} characters.")
        line = clean(line).strip()
        if stray := next(
            (word for word in _LATER_COMMAND.findall(line) if word.lower() in self.by_word), None
        ):
            raise Malformed(f"A later line starts with /{stray}. Send one command at a time.")
        parsed = self._parse(line, self.acting)
        if isinstance(parsed, Parsed) and parsed.move is ActAs and "line" in parsed.fields:
            return self._parse(parsed.fields["line"], parsed.fields["character"] or None)
        return parsed

    def is_secret(self, line: str) -> bool:
        """Whether a line, finished or not, must stay out of the prompt's history."""
        if any(
            self.by_word[word].secret for word in re.findall(r"/(\w+)", line.lower()) if word in self.by_word
        ):
            return True
        try:
            return self.parse(line).move.secret
        except Refusal:
            return False

    def answer(self, request: Request) -> Sequence[str] | None:
        """The answer to a request that needs no entry, or None for one that does."""
        if not isinstance(request.move, Look):
            return None
        view = self.view_as(request.acting)
        look = vetted(request.move, view)
        if isinstance(look, ActAs):
            self.acting = look.character or None
            view = self.view_as(self.acting)
        if isinstance(look, Help):
            return help_lines(self.named(look.command.lstrip("/")) if look.command else self.allowed())
        return look.answer(view)

    def named(self, word: str) -> type[Move]:
        if move := self.by_word.get(word.lower()):
            return move
        if word.lower() in _NEEDS_A_SCREEN:
            raise Illegal(f"/{word} is not offered here. {_NEEDS_A_SCREEN[word.lower()]}")
        words = [move.word for move in self.allowed()]
        starts = [each for each in words if word and each.startswith(word.lower())]
        close = [f"/{each}" for each in starts[:3] or get_close_matches(word.lower()[:40], words, 2)]
        hint = f"Did you mean {listed(close, 'or')}?" if close else "/help lists them."
        raise Malformed(f"There is no command /{shortened(word)}. {hint}")

    def _parse(self, line: str, acting: str | None) -> Parsed | Request:
        view = self.view_as(acting)
        command = None if line.startswith("//") else _COMMAND.fullmatch(line)
        if command is None:
            text = line.removeprefix("/")
            if view.me.role == "spectator":
                return Request(Aside(text), acting)
            return Request(game_of(view).narration(view, text) or Say(text), acting)
        move, words = self.named(command[1]), command[2]
        if reason := why_not(move, view):
            raise Illegal(reason)
        supply = Supply()
        if move.draws and (drawn := _DRAWN.search(words)):
            # A bare equals sign asks the app to draw, even at a table that uses real cards or dice.
            words, supply = (
                words[: drawn.start()],
                Supply(drawn[1], "default" if drawn[1].strip() else "draw"),
            )
        return Parsed(move, read_fields(move, words, view), acting, supply)
