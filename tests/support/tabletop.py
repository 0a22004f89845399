"""A table in memory, played by typed lines or moves, with no file and no event loop."""

from functools import partial

import pytest

from matinee.commands.moves.looks import plain_line
from matinee.commands.moves.people import HOST, Admit
from matinee.commands.moves.solo import FoundSolo, prompt_of
from matinee.commands.parser import Parser
from matinee.engine.entries import decode_entry
from matinee.engine.ledger import Ledger
from matinee.games.core.chance import Supply
from matinee.games.core.game import load_game
from matinee.games.core.moves import Request
from matinee.games.core.refusals import Refusal

# Text that has crashed terminal apps or vanished from their screens.
AWKWARD_TEXTS = ["[/]", "[STR]", "O’Neil", "李雷", "[@click=app.quit]x", "a\x1b[31mb\x1b]0;t\x07\u202ec"]


class Tabletop:
    def __init__(self, game, *, ready=False, solo=False, seed=1):
        self.ledger = Ledger(load_game(game) if isinstance(game, str) else game, "Test", seed)
        self.bodies = []
        self._commands = {}
        self._take(self.ledger.found(0, ready=ready, solo=FoundSolo() if solo is True else solo or None))

    @property
    def state(self):
        """The game's whole state, secrets included."""
        return self.ledger.state.game

    def commands(self, by=HOST):
        if by not in self._commands:
            self._commands[by] = Parser(self.ledger.rules, partial(self.ledger.view, by))
        return self._commands[by]

    def view(self, by=HOST):
        return self.ledger.view(by, self.commands(by).acting)

    def id_of(self, name):
        return next(each.id for each in self.state.cast() if each.name.startswith(name))

    def admit(self, name, character=None, role="player"):
        """Seat a person, whose id is their name."""
        self.do(Admit(name, name, role, character and self.id_of(character)))
        return name

    def send(self, request, by=HOST):
        answer = self.commands(by).answer(request)
        return self._take(self.ledger.decide(by, request, 0)) if answer is None else list(answer)

    def do(self, move, by=HOST, drawn=""):
        return self.send(Request(move, self.commands(by).acting, Supply(drawn)), by)

    def prompt(self, by=HOST):
        return prompt_of(self.view(by))

    def choose(self, choice, by=HOST):
        """Answer the prompt with one of its choices, or the first whose label starts so."""
        if isinstance(choice, str):
            choice = next(each for each in self.prompt(by).choices if each.label.startswith(choice))
        answer = choice.answer
        return self.do(answer.move(**answer.fields) if choice.form else answer, by)

    def type(self, *lines, by=HOST):
        """Returns the last line's answer or warnings."""
        return [self.send(self.commands(by).read(line), by) for line in lines][-1]

    def refusal(self, line, by=HOST):
        """The reason that a line is refused."""
        with pytest.raises(Refusal) as refused:
            self.type(line, by=by)
        return str(refused.value)

    def story(self, by=HOST):
        return [plain_line(shown) for shown in self.view(by).story.forward()]

    def replayed(self):
        """The state that opening the table's file would give."""
        ledger = Ledger(self.ledger.rules, "Test")
        for body in self.bodies:
            ledger.take(ledger.follow(decode_entry(ledger.rules, body)))
        return ledger.state

    def _take(self, decision):
        self.ledger.take(decision.step)
        self.bodies.append(decision.body)
        return decision.warnings
