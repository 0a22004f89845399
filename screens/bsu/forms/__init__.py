"""The hand-made forms of Blowing Stuff Up. Every other move gets one from its definition."""

from functools import partial

from matinee.games.bsu.moves.characters import EditCharacter, NewCharacter
from matinee.games.bsu.moves.cliches import Hinder, Nudge, Reroll
from matinee.games.bsu.moves.results import Resolve, StageSetPiece
from matinee.games.bsu.moves.rolls import RollDamage, StartAction
from matinee.games.core.moves import Move
from screens.bsu.forms.cliche import ClicheForm
from screens.bsu.forms.results import ResolveForm, SetPieceForm
from screens.bsu.forms.rolls import ActionForm, DamageForm
from screens.bsu.forms.sheet import edit_sheet_form, new_sheet_form
from screens.forms.move_form import FormMaker

FORMS: dict[type[Move], FormMaker] = {
    StartAction: ActionForm,
    RollDamage: DamageForm,
    Resolve: ResolveForm,
    StageSetPiece: SetPieceForm,
    Reroll: ClicheForm,
    Nudge: ClicheForm,
    Hinder: partial(ClicheForm, hindering=True),
    NewCharacter: new_sheet_form,
    EditCharacter: edit_sheet_form,
}
