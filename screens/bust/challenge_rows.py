"""The rows of the challenge form, filled from a challenge and read back as a move's fields."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any

from matinee.games.bust.moves.challenge_fields import field_values
from matinee.games.bust.moves.fields import (
    FOE,
    ITEM,
    MAGIC,
    RIVAL_TRAIT,
    RIVAL_TRICK,
    trait_options,
    trick_options,
)
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.rules.challenges import MOST_FOES
from matinee.games.bust.rules.defaults import emptied_traits, foes_to_aim_at, split_aims
from matinee.games.bust.rules.difficulty import difficulty
from matinee.games.bust.rules.hand import ACES_A_PLAY
from matinee.games.bust.rules.magic import STRENGTHS
from matinee.games.bust.state.challenge import STRONGEST_SPELL, Challenge, Opposition
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Context, Number, Option
from matinee.games.core.moves import params_of
from matinee.text import counted
from screens.bust.picking import JOINT, NO_AIM, Aims, EdgesField, OpenPick
from screens.table.chair import Chair
from screens.widgets.fields import ChoiceField, Field, NumberField, TextField, TicksField
from screens.widgets.pick_field import PickField

FULL, HALF = "x", "½"
_RATING = re.compile(r"(?:(.*\S)\s+)?(-?[0-9]{1,2})")
_PARAMS = {param.name: param for param in params_of(Play)}
_APPROACHES = (
    Option("cautious", "cautious", "a degree less, win or lose"),
    Option("balanced", "balanced"),
    Option("zealous", "zealous", "a degree more, win or lose"),
)
_STYLES = (
    Option(0, "none"),
    Option(2, "good", "2s are Aces"),
    Option(3, "excellent", "2s and 3s are Aces"),
    Option(4, "legendary", "2s to 4s are Aces"),
)
_FLAIRS = (Option(0, "none"), Option(2, "good", "Queens explode"), Option(3, "excellent", "Jacks too"))
HARMS = (
    Option("harmful", "wounds"),
    Option("ongoing", "sets back", "on this challenge alone"),
    Option("once", "just fails", "one hand settles it"),
)
# The rare options, by the field of a move that each gives. A switch is on while it is picked.
_SWITCHES = {
    "yes_no": "Yes or no",
    "specialised": "Specialised, untrained",
    "sneak": "Sneak",
    "unarmed": "Unarmed",
    "stretched": "Stretched impasse",
    "athletic": "Athletic",
    "pause": "Pause between hands",
    "in_secret": "Secret",
}
_NUMBERS = {
    "points": "Points",
    "shots": "Burst",
    "allies": "Allies",
    "primed": "Prime",
    "exploding": "Explode",
    "resist": "Resist spell",
    "dodge": "Dodge spell",
}


def _help(name: str) -> str:
    text = _PARAMS[name].help
    return text[:1].upper() + text[1:]


class Rows:
    def __init__(self, chair: Chair[State], character: str) -> None:
        self._chair = chair
        self._foes_kept: tuple[object, str, Sequence[Option]] | None = None
        self.who = ChoiceField(
            "Who", self._characters, character, "Enter goes ahead. Tab moves down to change anything"
        )
        self.against = OpenPick(
            "Against",
            self._foes,
            help="A threat, or cards: “3” or “Leap the gap 3”. A comma adds another",
            most=MOST_FOES,
            invent=_rating,
        )
        self.traits = TicksField(
            "Traits",
            lambda: trait_options(self.character),
            help="Space counts a trait in full, then at half, then not",
            marks=(FULL, HALF),
        )
        self.flaws = TicksField("Flaws", self._flaws, help="Tick any that get in the way")
        self.aces = PickField(
            "Aces",
            self._aces,
            help="Each takes out the highest card, and is spent",
            most=ACES_A_PLAY,
            repeats=True,
        )
        self.edges = EdgesField(chair, "Edges", "The character's advantages", self._aims)
        self.drags = EdgesField(chair, "Drags", "The other side's advantages", self._aims)
        self.style = ChoiceField("Style", _STYLES, 0, "A bonus for fine narration")
        self.approach = ChoiceField(
            "Approach",
            _APPROACHES,
            "balanced",
            "An impasse stays one. In the odds, “big” is decisive or spectacular",
        )
        self.cast = ChoiceField(
            "Cast", lambda: [Option("", "nothing"), *MAGIC.options(self._context)], "", _help("cast")
        )
        self.strength = NumberField(
            "Strength", 1, 1, STRONGEST_SPELL, _help("strength"), describe=lambda cards: STRENGTHS[cards - 1]
        )
        self.source = ChoiceField(
            "Using",
            lambda: [Option("", "own charges"), *ITEM.options(self._context)],
            "",
            _help("source"),
        )
        self.rival = TicksField("Rival's", lambda: RIVAL_TRAIT.options(self._context), help=_help("rival"))
        self.kings = PickField(
            "Kings",
            lambda: RIVAL_TRICK.options(self._context),
            help=_help("kings"),
            most=ACES_A_PLAY,
            repeats=True,
        )
        self.flair = ChoiceField("Their style", _FLAIRS, 0, "A bonus for the rival's narration")
        self.team = TicksField(
            "Team", self._others, help="They each get the challenge. Against a threat they are allies"
        )
        self.drawn = TextField("Real cards", help="As they were dealt, such as 7H KS 6D")
        self.extras: dict[str, Field] = {
            **{name: _number(name, label) for name, label in _NUMBERS.items()},
            "harm": ChoiceField("A bust", HARMS, "harmful", "What losing costs"),
            "what": TextField("Deed", help=_help("what")),
            "outcome": ChoiceField(
                "Outcome",
                [Option(each, each) for each in OUTCOMES],
                "impasse",
                "Record this, and deal no cards",
            ),
            "drawn": self.drawn,
            "team": self.team,
        }
        # Which of the rare options the form's move can take.
        self.possible: Callable[[], Collection[str]] = tuple
        self.more = OpenPick(
            "More", self._rare, help="Rare options: space lists them, and backspace drops the last"
        )

    @property
    def everything(self) -> list[Field]:
        named = [value for value in vars(self).values() if isinstance(value, Field)]
        return list(dict.fromkeys([*named, *self.extras.values()]))

    @property
    def character(self) -> Character | None:
        return self._chair.view.game.characters.get(self.who.value)

    @property
    def foes(self) -> tuple[str, ...]:
        return tuple(value for value in self.against.kept if not _RATING.fullmatch(value))

    @property
    def teammates(self) -> list[str]:
        return list(self.team.value) if "team" in self.more.raw else []

    @property
    def has_rival(self) -> bool:
        return any(foe in self._chair.view.game.characters for foe in self.foes)

    @property
    def added(self) -> list[Field]:
        return [self.extras[name] for name in self.more.value if name in self.extras]

    @property
    def magic(self) -> list[Field]:
        casting: list[Field] = [self.strength, *([self.source] if len(self.source.options) > 1 else [])]
        return [self.cast, *(casting if self.cast.value else [])] if len(self.cast.options) > 1 else []

    def load_stakes(self, challenge: Challenge) -> None:
        stakes, opposition = challenge.stakes, challenge.opposition or Opposition()
        rated = stakes.cards is not None
        self.against.restore([*stakes.foes, *([f"{stakes.what} {stakes.cards}".strip()] if rated else [])])
        self.against.guessed = True
        self.edges.load(stakes.edges)
        self.drags.load(stakes.drags)
        self.style.value, self.flair.value = stakes.style, opposition.flair
        self.rival.value = dict.fromkeys(opposition.rival, FULL)
        self.kings.value = list(opposition.kings)
        given = field_values(challenge, Play)
        rare = [
            name for name in (*_SWITCHES, *self.extras) if name in given and not (name == "what" and rated)
        ]
        self.more.value = rare
        for name in self.extras.keys() & rare:
            self.extras[name].restore(given[name])

    def load_plan(self, challenge: Challenge) -> None:
        plan = challenge.plan
        self.traits.value = dict.fromkeys(plan.traits, FULL) | dict.fromkeys(plan.halves, HALF)
        self.flaws.value = dict.fromkeys(plan.flaws, FULL)
        kinds = (("", plan.aces), ("split", plan.splits))
        self.aces.value = [
            JOINT.join([*trick, aim or "", kind]) for kind, aces in kinds for trick, aim in aces
        ]
        self.approach.value, self.cast.value, self.source.value = plan.approach, plan.cast, plan.source
        self.strength.value = plan.strength or 1

    def values(self) -> dict[str, Any]:
        """Every field of /play. A move takes those that it has."""
        ticks, casting = self.traits.value, bool(self.cast.value)
        aces = [value.split(JOINT) for value in self.aces.value]
        values = {
            "character": self.who.value,
            "foes": self.foes,
            "edges": self.edges.edges,
            "drags": self.drags.edges,
            "style": self.style.value,
            "traits": tuple(name for name, mark in ticks.items() if mark == FULL),
            "halves": tuple(name for name, mark in ticks.items() if mark == HALF),
            "flaws": tuple(self.flaws.value),
            "aces": tuple(((trait, trick), aim or None) for trait, trick, aim, split in aces if not split),
            "splits": tuple(((trait, trick), aim or None) for trait, trick, aim, split in aces if split),
            "approach": self.approach.value,
            "cast": self.cast.value,
            "strength": self.strength.value if casting else None,
            "source": self.source.value if casting else "",
            "complete": True,
        }
        for rating in filter(None, map(_RATING.fullmatch, self.against.kept)):
            values |= {"what": rating[1] or "", "cards": int(rating[2])}
        if self.has_rival:
            values |= {
                "rival": tuple(self.rival.value),
                "kings": tuple(self.kings.value),
                "flair": self.flair.value,
            }
        return values | {
            name: self.extras[name].value if name in self.extras else True for name in self.more.value
        }

    @property
    def _context(self) -> Context:
        return Context(self._chair.view, {"character": self.who.value, "foes": self.against.raw})

    def _characters(self) -> list[Option]:
        return [Option(each.id, each.name) for each in self._chair.view.mine]

    def _foes(self) -> Sequence[Option]:
        """A long list, read many times a key, so it is kept until the table or the character changes."""
        view, who = self._chair.view, self.who.value
        if self._foes_kept is None or self._foes_kept[0] is not view or self._foes_kept[1] != who:
            self._foes_kept = (view, who, FOE.options(self._context))
        return self._foes_kept[2]

    def _others(self) -> list[Option]:
        return [each for each in self._characters() if each.value != self.who.value]

    def _flaws(self) -> list[Option]:
        return (
            [Option(flaw.name, flaw.name, f"+{flaw.value}") for flaw in self.character.sheet.flaws]
            if self.character
            else []
        )

    def _aims(self) -> Aims:
        """No aim at all, and then each foe of a play that has several."""
        foes = foes_to_aim_at(self._chair.view, self.who.value, self.foes)
        return [*NO_AIM, *((id, f" on {name}") for id, name in foes.items())]

    def _aces(self) -> list[Option]:
        character, aims, in_use = self.character, self._aims(), self.traits.value
        spent = emptied_traits(character) if character else set()
        starts = split_aims([id for id, _ in aims if id])
        kinds = [("", "", aims), ("split", " (split)", [aim for aim in aims if aim[0] in starts])]
        options = [
            (
                bool(aim),
                trick.value[0] not in in_use,
                Option(JOINT.join([*trick.value, aim, kind]), trick.label + suffix + on, trick.note),
            )
            for kind, suffix, targets in kinds
            for trick in trick_options(character, splitting=bool(kind))
            for aim, on in targets
            if trick.value[0] not in spent
        ]
        return [option for *_, option in sorted(options, key=lambda each: each[:2])]

    def _rare(self) -> Sequence[Option]:
        switches = [Option(name, label, _PARAMS[name].help) for name, label in _SWITCHES.items()]
        rows = [
            Option(name, field.label, field.help[:1].lower() + field.help[1:])
            for name, field in self.extras.items()
        ]
        possible = self.possible()
        return [option for option in (*switches, *rows) if option.value in possible]


def _rating(text: str) -> Option | None:
    found = _RATING.fullmatch(text)
    if found is None:
        return None
    cards = counted(int(found[2]), "card")
    return Option(text, f"{found[1]} ({cards})" if found[1] else cards, difficulty(int(found[2])))


def _number(name: str, label: str) -> NumberField:
    kind = _PARAMS[name].kind
    assert isinstance(kind, Number)
    return NumberField(label, {"points": 0, "shots": 2}.get(name, 1), kind.low, kind.high, _help(name))
