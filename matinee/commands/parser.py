"""Parsing one person's typed lines, each either narration or a command, and remembering whom they act as."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from matinee.commands.grammar import SECRET_ENDING, Fields, missing_from
from matinee.commands.help import command_help, opening_help, topic_help
from matinee.commands.moves import moves_of
from matinee.commands.moves.looks import ActAs, Help
from matinee.commands.moves.macros import NO_NESTING, KeepMacro, RunMacro
from matinee.commands.moves.talk import Say
from matinee.commands.secrecy import read_command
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
    "console": "Without the full screen, /look shows the numbers and /set changes them.",
    "history": "Without the full screen, use /recap or /search.",
    "theme": "It needs the full screen.",
}
_COMMAND = re.compile(r"/(\S*)\s*(.*)", re.DOTALL)
_LATER_COMMAND = re.compile(r"\n */(\w+)")
_DICE_ALONE = re.compile(r"(?:r|roll|dice)?([0-9]*d[0-9%f]\S*)")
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
        alone = view_as(None).desk.adventure is not None
        self.by_word = {move.word: move for move in moves_of(rules, alone=alone) if move.word}
        # Whom /as has chosen. None leaves it to the game.
        self.acting: str | None = None
        self.view_as = view_as
        self._offered: tuple[View, list[type[Move]]] | None = None

    def add(self, *moves: type[Move]) -> None:
        """Add commands that only some people have, such as those for files or the full screen.

        Each replaces any with the same word.
        """
        self.by_word |= {move.word: move for move in moves}
        self._offered = None

    def find(self, word: str) -> type[Move] | None:
        """The command that has this word, or else this alias."""
        word = word.lower()
        return self.by_word.get(word) or next(
            (move for move in self.by_word.values() if word in move.aliases), None
        )

    def spellings(self, moves: Sequence[type[Move]]) -> dict[str, type[Move]]:
        """Every word that makes one of these commands here."""
        aliases = {word: move for move in moves for word in move.aliases if word not in self.by_word}
        return {move.word: move for move in moves} | aliases

    def allowed(self) -> list[type[Move]]:
        """The commands that this seat may ever use."""
        view = self.view_as(self.acting)
        return [move for move in self.by_word.values() if not seat_bar(move, view)]

    def offers(self) -> list[type[Move]]:
        """The commands that this seat can use now. Their fields' kinds list the legal targets."""
        view = self.view_as(self.acting)
        if self._offered is None or self._offered[0] is not view:
            self._offered = view, [move for move in self.by_word.values() if not why_not(move, view)]
        return list(self._offered[1])

    def read(self, line: str) -> Request:
        parsed = self.parse(line)
        return parsed if isinstance(parsed, Request) else parsed.request()

    def parse(self, line: str) -> Parsed | Request:
        """A command with the fields that were typed, or the request that a line of talk makes."""
        if len(line) > LONGEST_LINE:
            raise Malformed(f"That line is too long: the limit is {LONGEST_PROSE:,} characters.")
        line = clean(line).strip()
        if stray := next((word for word in _LATER_COMMAND.findall(line) if self.find(word)), None):
            raise Malformed(f"A later line starts with /{stray}. Send one command at a time.")
        parsed = self._parse_as(line, self.acting)
        if isinstance(parsed, Parsed) and parsed.move is RunMacro and parsed.fields:
            return self._macro(parsed)
        if isinstance(parsed, Parsed) and parsed.move is KeepMacro:
            # Refuse a misspelt command when the macro is saved, and not later when it is run.
            kept = parsed.fields.get("line", "")
            if not kept.startswith("//") and (command := _COMMAND.fullmatch(kept)):
                self.named(command[1])
        return parsed

    def is_secret(self, line: str) -> bool:
        """Whether a line, finished or not, must stay out of the prompt's history."""
        if any(move.secret for word in re.findall(r"/(\w+)", line) if (move := self.find(word))):
            return True
        try:
            return self.parse(line).move.secret
        except Refusal:
            return False

    def look_in(self, request: Request) -> Look | None:
        """What a request asks to see, if it needs no entry."""
        move = request.move
        return move if isinstance(move, Look) else move.as_look(self.view_as(request.acting))

    def answer(self, request: Request) -> Sequence[str] | None:
        """The answer to a request that needs no entry, or None for one that does."""
        view, asked = self.view_as(request.acting), self.look_in(request)
        if asked is None:
            return None
        look = vetted(asked, view)
        if isinstance(look, ActAs):
            self.acting = look.character or None
            view = self.view_as(self.acting)
        if isinstance(look, Help):
            return self._help(look.command, view)
        return look.answer(view)

    def _help(self, about: str, view: View) -> Sequence[str]:
        if not about:
            return opening_help(view, self.allowed())
        word = about.lstrip("/")
        if not self.find(word) and (topic := topic_help(about, view, self.allowed())):
            return topic
        return command_help(self.named(word), game_of(view))

    def named(self, word: str) -> type[Move]:
        if move := self.find(word):
            return move
        if word.lower() in _NEEDS_A_SCREEN:
            raise Illegal(f"/{word} is not offered here. {_NEEDS_A_SCREEN[word.lower()]}")
        raise Malformed(f"There is no command /{shortened(word)}. {self._hint(word.lower()[:40])}")

    def _hint(self, word: str) -> str:
        words = list(self.spellings(self.allowed()))
        if not word:
            return "/help lists them."
        if dice := _DICE_ALONE.fullmatch(word):
            return f"Did you mean /dice {dice[1]}?"
        starts = [each for each in words if each.startswith(word)]
        if close := starts[:3] or get_close_matches(word, words, 2):
            return f"Did you mean {listed((f'/{each}' for each in close), 'or')}?"
        nearest = get_close_matches(word, [each for each in words if len(each) > 1], 1, cutoff=0)
        return f"The nearest is /{nearest[0]}, and /help lists them all."

    def _macro(self, run: Parsed) -> Parsed | Request:
        parsed = self._parse_as(self.view_as(run.acting).macros[run.fields["name"]], run.acting)
        if parsed.move is RunMacro:
            raise Illegal(NO_NESTING)
        if run.supply == Supply():
            return parsed
        if not parsed.move.draws:
            raise Malformed("That macro draws no cards or dice, so it takes nothing after an equals sign.")
        return parsed._replace(supply=run.supply)

    def _parse_as(self, line: str, acting: str | None) -> Parsed | Request:
        parsed = self._parse(line, acting)
        if isinstance(parsed, Parsed) and parsed.move is ActAs and "line" in parsed.fields:
            return self._parse(parsed.fields["line"], parsed.fields["character"] or None)
        return parsed

    def _parse(self, line: str, acting: str | None) -> Parsed | Request:
        view = self.view_as(acting)
        command = None if line.startswith("//") else _COMMAND.fullmatch(line)
        if command is None:
            text = line.removeprefix("/")
            if view.me.role == "spectator":
                return Request(Aside(text), acting)
            narration = None if view.me.voice else game_of(view).narration(view, text)
            return Request(narration or Say(text), acting)
        move, words = self.named(command[1]), command[2]
        if reason := why_not(move, view):
            raise Illegal(reason)
        supply = Supply()
        if move.draws and (drawn := _DRAWN.search(words)):
            # A bare equals sign asks the app to draw, even at a table that uses real cards or dice.
            words, typed = words[: drawn.start()], drawn[1]
            if ending := SECRET_ENDING.search(typed):
                words, typed = f"{words} {ending[1]}", typed[: ending.start()].rstrip(" ,(")
            supply = Supply(typed, "default" if typed.strip() else "draw")
        return Parsed(move, read_command(move, words, view), acting, supply)
