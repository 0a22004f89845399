"""The hand-made forms of Leftovers. Every other move gets one from its definition."""

from functools import partial

from matinee.games.core.moves import Move
from matinee.games.leftovers.moves.belongings import Drop, MakeBond, Mark, ShiftNatures, TakeGraft, TakeTool
from matinee.games.leftovers.moves.calls import CallRoll, ConfirmRoll
from matinee.games.leftovers.moves.characters import EditCharacter, NewCharacter, RateTraits
from matinee.games.leftovers.moves.npcs import AddThreat
from matinee.games.leftovers.moves.rolls import MakeRoll
from screens.forms.move_form import FormMaker
from screens.leftovers.forms.belongings import BelongingForm
from screens.leftovers.forms.call import CallForm
from screens.leftovers.forms.roll import PoolForm, confirm_form
from screens.leftovers.forms.sheet import edit_sheet_form, new_sheet_form
from screens.leftovers.forms.threat import ThreatForm

FORMS: dict[type[Move], FormMaker] = {
    MakeRoll: PoolForm,
    ConfirmRoll: confirm_form,
    CallRoll: CallForm,
    AddThreat: ThreatForm,
    NewCharacter: new_sheet_form,
    EditCharacter: edit_sheet_form,
    RateTraits: edit_sheet_form,
    Mark: partial(BelongingForm, Mark, counter="Vigor"),
    MakeBond: partial(BelongingForm, MakeBond, die="d6"),
    TakeTool: partial(BelongingForm, TakeTool, die="d6"),
    TakeGraft: partial(BelongingForm, TakeGraft, die="d6"),
    ShiftNatures: partial(BelongingForm, ShiftNatures),
    Drop: partial(BelongingForm, Drop),
}
