"""The table in words: the cast, the scenery and the dice."""

from matinee.games.bsu.rules.cliches import unspent
from matinee.games.bsu.state import State
from matinee.games.bsu.text.rolls import billing_words, scenery_line, spelt, tools_in_use, working
from matinee.games.bsu.text.sheets import cast_line
from matinee.games.core.view import View


def table_lines(view: View[State]) -> list[str]:
    state = view.game
    lines = [*map(cast_line, state.characters.values()), *map(scenery_line, state.scenery.values())]
    if action := state.open_action:
        billing = ", ".join(filter(None, (billing_words(action), tools_in_use(action))))
        lines += [billing + (" (secret)" if action.secret else ""), working(action)]
        for character in (state.characters[each.id] for each in action.rollers):
            left = "; ".join(each.name for each in unspent(state, character, hindering=False))
            lines.append(f"{character.name} can still play: {left or 'nothing'}")
    elif state.carried:
        lines.append(f"Drama Dice carried over: {spelt(state.carried)}")
    return lines or ["Nobody is in the picture yet. /character makes someone, and so does /random."]
