"""The table in words: sheets, odds, advice, and what is awaited."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from matinee.games.bsu import odds, wording
from matinee.games.bsu.cliches import Use, unspent, within_reach
from matinee.games.bsu.kinds import ANY_MEMBER
from matinee.games.bsu.matching import PERSONAL_DICE, spelt
from matinee.games.bsu.resolving import set_piece_winners
from matinee.games.bsu.sheet import MOST_STARS
from matinee.games.bsu.state import Action, Member, State, new_drama_dice
from matinee.games.core.game import Choice, Cue
from matinee.games.core.moves import Arg, Look
from matinee.games.core.odds import percent
from matinee.games.core.refusals import Illegal
from matinee.games.core.view import View
from matinee.text import counted, listed

_USES_LISTED = 5


def cast_line(member: Member) -> str:
    return ", ".join([wording.introduction(member), wording.karma_of(member), *wording.condition(member)])


def sheet_lines(member: Member) -> list[str]:
    sheet = member.sheet
    lists = {"Cliches": sheet.cliches, "Temporary": member.temporary, "Tools": tuple(map(str, sheet.tools))}
    parts = (f"{label}: {'; '.join(items)}" for label, items in lists.items() if items)
    return [cast_line(member), f"Role: {sheet.role}", *parts, *filter(None, [sheet.notes])]


def table_lines(state: State) -> list[str]:
    lines = [*map(cast_line, state.cast.values()), *map(wording.scenery_line, state.scenery.values())]
    if action := state.open_action:
        lines += [wording.billing(action) + (" (secret)" if action.secret else ""), wording.working(action)]
        for member in (state.cast[each.id] for each in action.rollers):
            left = "; ".join(each.name for each in unspent(state, member, hindering=False))
            lines.append(f"{member.name} can still play: {left or 'nothing'}")
    elif state.carried:
        lines.append(f"Drama Dice carried over: {spelt(state.carried)}")
    return lines or ["Nobody is in the picture yet. /character makes someone, and so does /random."]


def use_in_words(action: Action, use: Use) -> str:
    faces = use.faces(action)
    if use.step:
        return f"nudge Drama {faces[0]} {use.way} to {faces[0] + use.step}"
    roller = action.roller(use.character)
    if use.way == "hinder" and roller:
        return f"hinder {roller.name}, who rerolls {spelt(faces)}"
    return f"reroll {use.way.capitalize()} {spelt(faces)}"


def prospect_in_words(action: Action, chances: odds.Prospect) -> str:
    aim = "to be unharmed" if action.kind == "damage" else "to win" if action.opposed else "to succeed"
    others = {"to tie": chances.tie, "to lose": chances.defeat}
    rest = (f"{percent(chance)} {end}" for end, chance in others.items() if chance)
    better = chances.chart["quads"] + chances.chart["full set"]
    bonus = f" ({percent(better)} Quads or better)" if better and action.kind != "damage" else ""
    return ", ".join([f"{percent(chances.success)} {aim}", *rest]) + bonus


def advice_lines(state: State, action: Action, member: Member) -> list[str]:
    def line(use: Use | None) -> str:
        what = use_in_words(action, use) if use else "leave the dice as they lie"
        return f"{what}: {prospect_in_words(action, odds.prospect(action, member.id, use))}"

    now = odds.prospect(action, member.id).merit
    uses = [
        use for use in odds.advice(state, action, member) if odds.prospect(action, member.id, use).merit > now
    ]
    ranking = (f"{rank}. {line(use)}" for rank, use in enumerate([*uses[:_USES_LISTED], None], start=1))
    return [f"For {member.name}, if the action ended after one more Cliche:", *ranking]


def _listing(chances: Mapping[str, Fraction]) -> str:
    return ", ".join(f"{outcome} {percent(chance)}" for outcome, chance in chances.items())


def next_to_play(view: View[State], *, hindering: bool = False) -> Member | None:
    """Whose dice I most likely mean: whoever I act as or has priority, or to hinder, whoever leads."""
    action = view.game.open_action
    reach = {each.id: each for each in within_reach(view, hindering=hindering)}
    if action is None:
        return None
    likely = [each.id for each in (action.leaders if hindering else action.priority)]
    order = (*likely, view.me.acting, *reach) if hindering else (view.me.acting, *likely, *reach)
    members = [reach[id] for id in order if id in reach]
    members.sort(key=lambda each: hindering and each.id in view.me.characters)
    able = [each for each in members if unspent(view.game, each, hindering=hindering)]
    return next(iter(able or members), None)


class ShowSheet(Look, frozen=True):
    """Read a character's sheet."""

    word = "sheet"
    character: Annotated[str, Arg(ANY_MEMBER, "by default yours, or every hero's")] = ""

    def answer(self, view: View[State]) -> Sequence[str]:
        cast = view.game.cast
        chosen = cast.get(self.character or view.me.acting or "")
        members = [chosen] if chosen else [each for each in cast.values() if not each.extra]
        return [line for each in members for line in ("", *sheet_lines(each))][1:] or table_lines(view.game)


class ShowBest(Look, frozen=True):
    """Show which use of a Cliche gives the best chance."""

    word = "best"
    character: Annotated[str, Arg(ANY_MEMBER, "by default yours, or whoever has priority")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return (
            None if view.game.open_action else "No action is under way. /odds gives the next one's chances."
        )

    def answer(self, view: View[State]) -> Sequence[str]:
        state, action = view.game, view.game.open_action
        assert action is not None
        member = state.cast.get(self.character) or next_to_play(view) or state.cast[action.rollers[0].id]
        if not action.roller(member.id):
            raise Illegal(f"{member.name} is not in this action.")
        return advice_lines(state, action, member)


class ShowOdds(Look, frozen=True):
    """Give the exact odds of the next action and of a damage roll, or of the dice on the table."""

    word = "odds"

    def answer(self, view: View[State]) -> Sequence[str]:
        if view.game.open_action:
            return ShowBest().answer(view)
        kept = view.game.carried
        new = new_drama_dice(kept)
        dice = f"Drama Dice {spelt(kept)}{' and one more' if new else ''}" if kept else "three new Drama Dice"
        resisting = {counted(stars, "star"): odds.resist_odds(stars) for stars in range(MOST_STARS + 1)}
        return [
            f"The next action, with {dice}, before any Cliche:",
            f"Alone: {_listing(odds.chart_odds(kept, new + PERSONAL_DICE))}",
            f"One against one: {_listing(odds.contest_odds(kept, new, 1, 1))}",
            f"Resisting damage: {_listing(resisting)}",
        ]


def _action_cue(view: View[State], action: Action) -> Cue:
    text = wording.state_of_play(action)
    playing = (Choice("play a Cliche", "/reroll", form=True), Choice("hinder", "/hinder", form=True))
    if view.me.gm and action.needs_tie_break:
        ties = (Choice("both succeed", "/resolve both"), Choice("nothing changes", "/resolve neither"))
        return Cue(f"A tie on {action.standing(action.leaders[0])}.", ties)
    if view.me.gm:
        return Cue(text, (Choice("resolve", "/resolve"), playing[0]._replace(label="Cliche"), playing[1]))
    if not within_reach(view, hindering=False):
        return Cue(f"{text} The Director ends the action.")
    return Cue(f"Act it out! {text}" if action.narrator in view.me.characters else text, playing)


def cue_for(view: View[State]) -> Cue | None:
    state, me = view.game, view.me
    if state.open_action:
        return _action_cue(view, state.open_action)
    if earned := set_piece_winners(view):
        staging = Choice("blow something up", "/setpiece", form=True)
        return Cue(f"A set piece for {listed(each.label for each in earned)}!", (staging,))
    if winners := [state.cast[id] for id in state.set_piece_for if not state.cast[id].dead]:
        return Cue(f"{wording.names(winners)} may stage a set piece.")
    mine = [each for each in state.cast.values() if me.runs(each.id) and (me.gm or not each.dead)]
    if not mine and me.role != "spectator":
        making = (Choice("make a character", "/character", form=True), Choice("a random one", "/random"))
        return Cue("The movie needs a star.", making)
    return None


MOVES = (ShowSheet, ShowBest, ShowOdds)
