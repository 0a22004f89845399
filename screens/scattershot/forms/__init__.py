"""The hand-made forms of Scattershot. Every other move gets one from its definition."""

from matinee.games.core.moves import Move
from matinee.games.scattershot.moves.bargains import Buy, Sell
from matinee.games.scattershot.moves.characters import EditCharacter, NewCharacter
from matinee.games.scattershot.moves.checks import Attack, Check, Resist
from matinee.games.scattershot.moves.flurries import StartFlurry
from matinee.games.scattershot.moves.house import SetHouse
from matinee.games.scattershot.moves.junctures import Describe
from screens.forms.move_form import FormMaker
from screens.scattershot.forms.bargains import BuyForm, DescribeForm, SellForm
from screens.scattershot.forms.house import HouseForm
from screens.scattershot.forms.rolls import AttackForm, CheckForm, FlurryForm, ResistForm
from screens.scattershot.forms.sheet import edit_sheet_form, new_sheet_form

FORMS: dict[type[Move], FormMaker] = {
    Check: CheckForm,
    Attack: AttackForm,
    StartFlurry: FlurryForm,
    Resist: ResistForm,
    Buy: BuyForm,
    Sell: SellForm,
    Describe: DescribeForm,
    SetHouse: HouseForm,
    NewCharacter: new_sheet_form,
    EditCharacter: edit_sheet_form,
}
