"""The hand-made forms of Bust. Every other move gets one from its definition."""

from msgspec.structs import asdict

from matinee.games.bust.moves.challenges import Confirm, Deal, Propose, SetChallenge
from matinee.games.bust.moves.characters import EditCharacter, NewCharacter
from matinee.games.bust.moves.house import House
from matinee.games.bust.moves.npcs import AddThreat
from matinee.games.bust.moves.plays import Play
from matinee.games.bust.moves.rewards import Award
from matinee.games.bust.state.table import State
from matinee.games.core.moves import Move
from screens.bust.forms.award import AwardForm
from screens.bust.forms.challenge import ChallengeForm
from screens.bust.forms.sheet import edit_character_form, new_character_form
from screens.bust.forms.threat import ThreatForm
from screens.controller import Controller, Given
from screens.forms.derived import DerivedForm
from screens.forms.move_form import FormMaker


def _house_form(table: Controller[State], given: Given) -> DerivedForm[State]:
    return DerivedForm(table, House, asdict(House.as_they_are(table.view.game.house)) | dict(given))


FORMS: dict[type[Move], FormMaker] = {
    **dict.fromkeys((Play, SetChallenge, Propose, Confirm, Deal), ChallengeForm),
    NewCharacter: new_character_form,
    EditCharacter: edit_character_form,
    AddThreat: ThreatForm,
    Award: AwardForm,
    House: _house_form,
}
