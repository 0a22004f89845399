"""The fields of the challenge form, filled from a challenge and read back as a move's fields."""

from collections.abc import Callable, Collection, Sequence

from matinee.games.bust.moves.challenge_fields import field_values
from matinee.games.bust.moves.fields import ITEM, MAGIC, RIVAL_TRAIT, RIVAL_TRICK, Against, trick_options
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.rules.defaults import emptied_traits, foes_to_aim_at, split_aims
from matinee.games.bust.rules.hand import ACES_A_PLAY
from matinee.games.bust.rules.magic import STRENGTHS
from matinee.games.bust.state.challenge import STRONGEST_SPELL, AimedAce, Challenge, Opposition, TrickOf
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.hand import OUTCOMES
from matinee.games.bust.state.table import State
from matinee.games.core.kinds import Context, Number, Option
from matinee.games.core.moves import params_of
from screens.bust.forms.picking import HARMS, NO_AIM, Aims, EdgesField, FoesField, RareOptions
from screens.controller import Controller
from screens.dialogs.form import AnyField
from screens.fields.choice import ChoiceField
from screens.fields.field import Field
from screens.fields.listing import Amount
from screens.fields.number import NumberField
from screens.fields.pick import PickField
from screens.fields.text import TextField

# An Ace, and whether it is split.
_Ace = tuple[AimedAce, bool]
_HALF, _FULL = 0, 1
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
# The rare options, by the field of a move that each gives. A switch is on while it is picked.
_SWITCHES = {
    "yes_no": "Yes or no",
    "specialised": "Specialised, untrained",
    "sneak": "Sneak",
    "unarmed": "Unarmed",
    "stretched": "Stretched impasse",
    "athletic": "Athletic",
    "inanimate": "Inanimate",
    "foolable": "Foolable",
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
    return f"{text[:1].upper()}{text[1:]}."


class ChallengeFields:
    def __init__(
        self, table: Controller[State], character: str, possible: Callable[[], Collection[str]]
    ) -> None:
        """`possible` says which of the rare options the form's move can take."""
        self._table = table
        self.who = ChoiceField[str](
            "Who", self._characters, character, "Enter goes ahead. Tab moves down to change anything."
        )
        self.against = FoesField(self._about_character)
        self.traits = PickField[str](
            "Traits",
            lambda: (
                [Option(each.name, each.name) for each in self.character.sheet.traits]
                if self.character
                else []
            ),
            help="Type one to add it. Backspace drops the last, and - counts it at half.",
            amount=Amount(_HALF, _FULL, _FULL, self._worth),
        )
        self.flaws = PickField[str]("Flaws", self._flaws, help="Any that get in the way.")
        self.aces = PickField[_Ace](
            "Aces",
            self._aces,
            help="Each takes out the highest card, and is spent.",
            most=ACES_A_PLAY,
            repeats=True,
        )
        self.edges = EdgesField("Edges", "The character's advantages.", self._about_character, self._aims)
        self.drags = EdgesField("Drags", "The other side's advantages.", self._about_character, self._aims)
        self.style = ChoiceField("Style", _STYLES, 0, "A bonus for fine narration.")
        self.approach = ChoiceField("Approach", _APPROACHES, "balanced", "An impasse is left unsettled.")
        self.cast = ChoiceField[str](
            "Cast",
            lambda: [Option("", "nothing"), *MAGIC.options(self._about_character())],
            "",
            _help("cast"),
        )
        self.strength = NumberField(
            "Strength", 1, 1, STRONGEST_SPELL, _help("strength"), describe=lambda cards: STRENGTHS[cards - 1]
        )
        self.source = ChoiceField[str](
            "Using",
            lambda: [Option("", "own charges"), *ITEM.options(self._about_character())],
            "",
            _help("source"),
        )
        self.rival = PickField[str](
            "Rival's", lambda: RIVAL_TRAIT.options(self._about_foes()), help=_help("rival")
        )
        self.kings = PickField[TrickOf](
            "Kings",
            lambda: RIVAL_TRICK.options(self._about_foes()),
            help=_help("kings"),
            most=ACES_A_PLAY,
            repeats=True,
        )
        self.flair = ChoiceField("Their style", _FLAIRS, 0, "A bonus for the rival's narration.")
        self.team = PickField[str](
            "Team", self._others, help="They each get the challenge. Against a threat they are allies."
        )
        self.drawn = TextField("Real cards", help="As they were dealt, such as 7H KS 6D.")
        outcomes = [Option(each, each) for each in OUTCOMES]
        self.extras: dict[str, AnyField] = {
            **{name: _number(name, label) for name, label in _NUMBERS.items()},
            "harm": ChoiceField("A bust", HARMS, "harmful", "What losing costs."),
            "what": TextField("Deed", help=_help("what")),
            "outcome": ChoiceField("Outcome", outcomes, "impasse", "Record this, and deal no cards."),
            "drawn": self.drawn,
            "team": self.team,
        }
        rare = [
            *(Option(name, label, _PARAMS[name].help) for name, label in _SWITCHES.items()),
            *(
                Option(name, each.label, each.help[0].lower() + each.help[1:-1])
                for name, each in self.extras.items()
            ),
        ]
        self.more = RareOptions(rare, possible)

    @property
    def everything(self) -> list[AnyField]:
        named = [value for value in vars(self).values() if isinstance(value, Field)]
        return list(dict.fromkeys([*named, *self.extras.values()]))

    @property
    def character_id(self) -> str:
        return self.who.value or ""

    @property
    def character(self) -> Character | None:
        return self._table.view.game.characters.get(self.character_id)

    @property
    def teammates(self) -> list[str]:
        return self.team.value if "team" in self.more.value else []

    @property
    def has_rival(self) -> bool:
        return any(foe in self._table.view.game.characters for foe in self.against.ids)

    @property
    def added(self) -> list[AnyField]:
        return [self.extras[name] for name in self.more.in_force if name in self.extras]

    @property
    def magic(self) -> list[AnyField]:
        casting: list[AnyField] = [self.strength, *([self.source] if len(self.source.options) > 1 else [])]
        return [self.cast, *(casting if self.cast.value else [])] if len(self.cast.options) > 1 else []

    def load_stakes(self, challenge: Challenge) -> None:
        stakes, opposition = challenge.stakes, challenge.opposition or Opposition()
        rating = [] if stakes.cards is None else [Against((), stakes.cards, stakes.what, stakes.named)]
        self.against.load([*stakes.foes, *rating])
        self.against.guessed = True
        several = len(self._aims()) > 1
        for field, edges in ((self.edges, stakes.edges), (self.drags, stakes.drags)):
            field.load((edge, aim if several else None) for edge, aim in edges)
        self.style.value, self.flair.value = stakes.style, opposition.flair
        self.rival.value, self.kings.value = list(opposition.rival), list(opposition.kings)
        given = field_values(challenge, Play)
        self.more.value = rare = [
            name for name in (*_SWITCHES, *self.extras) if name in given and not (name == "what" and rating)
        ]
        for name in self.extras.keys() & rare:
            self.extras[name].value = given[name]

    def load_plan(self, challenge: Challenge) -> None:
        plan = challenge.plan
        self.traits.amounts = [
            *((each, _FULL) for each in plan.traits),
            *((each, _HALF) for each in plan.halves),
        ]
        self.flaws.value = list(plan.flaws)
        self.aces.value = [*((ace, False) for ace in plan.aces), *((ace, True) for ace in plan.splits)]
        self.approach.value, self.cast.value, self.source.value = plan.approach, plan.cast, plan.source
        self.strength.value = plan.strength or 1

    def include_traits(self, names: Sequence[str]) -> None:
        self.traits.amounts += [
            (name, _FULL) for name in dict.fromkeys(names) if name not in self.traits.value
        ]

    def values(self) -> dict[str, object]:
        """Every field of /play. A move takes those that it has."""
        traits, aces, casting = self.traits.amounts, self.aces.value, bool(self.cast.value)
        values: dict[str, object] = {
            "character": self.character_id,
            "foes": self.against.ids,
            "edges": tuple(self.edges.value),
            "drags": tuple(self.drags.value),
            "style": self.style.value,
            "traits": tuple(name for name, share in traits if share == _FULL),
            "halves": tuple(name for name, share in traits if share == _HALF),
            "flaws": tuple(self.flaws.value),
            "aces": tuple(ace for ace, split in aces if not split),
            "splits": tuple(ace for ace, split in aces if split),
            "approach": self.approach.value,
            "cast": self.cast.value,
            "strength": self.strength.value if casting else None,
            "source": self.source.value if casting else "",
            "complete": True,
        }
        for rating in self.against.value:
            if isinstance(rating, Against):
                values |= {"what": rating.what, "cards": rating.cards, "named": rating.named}
        if self.has_rival:
            values |= {
                "rival": tuple(self.rival.value),
                "kings": tuple(self.kings.value),
                "flair": self.flair.value,
            }
        return values | {
            name: self.extras[name].value if name in self.extras else True for name in self.more.in_force
        }

    def _about_character(self) -> Context:
        return Context(self._table.view, {"character": self.character_id})

    def _about_foes(self) -> Context:
        return Context(self._table.view, {"character": self.character_id, "foes": self.against.ids})

    def _characters(self) -> list[Option[str]]:
        return [Option(each.id, each.name) for each in self._table.view.mine]

    def _others(self) -> list[Option[str]]:
        return [each for each in self._characters() if each.value != self.who.value]

    def _worth(self, name: str, share: int) -> str:
        trait = self.character.sheet.trait(name) if self.character else None
        return "" if trait is None else str(trait.value) if share == _FULL else f"at half of {trait.value}"

    def _flaws(self) -> list[Option[str]]:
        flaws = self.character.sheet.flaws if self.character else ()
        return [Option(flaw.name, flaw.name, f"+{flaw.value}") for flaw in flaws]

    def _aims(self) -> Aims:
        """No aim at all, and then each foe of a play that has several."""
        foes = foes_to_aim_at(self._table.view, self.character_id, self.against.ids)
        return [*NO_AIM, *((id, f" on {name}") for id, name in foes.items())]

    def _aces(self) -> list[Option[_Ace]]:
        character, aims, in_use = self.character, self._aims(), self.traits.value
        spent = emptied_traits(character) if character else set()
        starts = split_aims([id for id, _ in aims if id])
        options = [
            (
                bool(aim),
                trick.value[0] not in in_use,
                Option(((trick.value, aim), split), trick.label + " (split)" * split + on, trick.note),
            )
            for split in (False, True)
            for trick in trick_options(character, splitting=split)
            for aim, on in aims
            if trick.value[0] not in spent and (not split or (aim or "") in starts)
        ]
        return [option for *_, option in sorted(options, key=lambda each: each[:2])]


def _number(name: str, label: str) -> NumberField:
    kind = _PARAMS[name].kind
    assert isinstance(kind, Number)
    return NumberField(label, {"points": 0, "shots": 2}.get(name, 1), kind.low, kind.high, _help(name))
