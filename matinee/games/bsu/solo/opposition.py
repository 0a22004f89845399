"""Making the opposition to a chance, and playing its Cliches."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from matinee.games.bsu import odds
from matinee.games.bsu.events import ClichesRun
from matinee.games.bsu.moves.characters import add_to_cast
from matinee.games.bsu.moves.npcs import AddExtra
from matinee.games.bsu.moves.rolls import roll
from matinee.games.bsu.moves.scenery import AddPlace
from matinee.games.bsu.rules.cliches import Cliche, Use, cliches_of
from matinee.games.bsu.rules.solo_scenes import fresh_cliches, lucky_cliches, stock_for
from matinee.games.bsu.sheet import LEAD_STARS, Sheet
from matinee.games.bsu.solo.chances import action_chance
from matinee.games.bsu.state import Character, State
from matinee.games.core.adventure import FINAL_ACT, SoloScene
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.text import LONGEST_NAME, fold, shortened

_MOST_BACKUP = 3
_GOOD_LUCK, _BAD_LUCK = "Movie luck", "Bad luck"
# The Cliches of luck and those of the foe, from the easiest scene to the hardest.
_LEVELS = ((3, 0), (2, 0), (1, 0), (1, 1), (0, 0), (0, 1), (0, 2), (0, 3), (-1, 1), (-1, 3), (-2, 3), (-3, 3))


def match_for_director(turn: Turn[State], hero: str, name: str, wanted: Fraction) -> Fraction:
    """Add the foe and any backup that come nearest to the chance, and return theirs."""
    stock, mine = stock_for(""), len(cliches_of(turn.state, turn.state.characters[hero]))
    # Everyone has a Role to play, besides their Cliches.
    chances = {
        (cliches, backup): odds.duel_chance(mine, (cliches + 1, *[1] * backup))
        for cliches in range(LEAD_STARS + 1)
        for backup in range(_MOST_BACKUP + 1)
    }
    cliches, backup = min(chances, key=lambda each: abs(chances[each] - wanted))
    picked = tuple(turn.chance.rng.sample(stock.cliches, cliches))
    # Naming someone who is there already would bring them back as they were, at other odds.
    turn.check_name(name)
    turn.play(AddExtra(name, stock.role, cliches, picked))
    if backup:
        turn.play(AddExtra("Goon", copies=backup))
    return chances[cliches, backup]


def set_the_scene(turn: Turn[State], scene: SoloScene, wanted: Fraction) -> Fraction:
    """Add the foe and the luck that come nearest to the chance, and return theirs."""
    stock, rng = stock_for(scene.kind), turn.chance.rng
    luck, cliches = min(_LEVELS, key=lambda each: abs(action_chance((), *each, with_cliche=True) - wanted))
    role, stars = ("Main Villain", LEAD_STARS) if scene.act == FINAL_ACT else (stock.role, cliches)
    taken = any(fold(each.name) == fold(scene.foe) for each in turn.state.characters.values())
    name = shortened(f"The other {scene.foe}", LONGEST_NAME) if taken else scene.foe
    add_to_cast(turn, Sheet(name, role, stars, cliches=tuple(rng.sample(stock.cliches, cliches))), npc=True)
    if luck:
        place, stocked = (_GOOD_LUCK, stock.scenery) if luck > 0 else (_BAD_LUCK, stock.hazards)
        AddPlace(place, tuple(rng.sample(stocked, abs(luck)))).decide(turn)
    return action_chance((), luck, cliches, with_cliche=True)


def next_chance(state: State, hero: Character) -> Fraction | None:
    """None against several foes, whom Matinee does not set out."""
    foes = [each for each in state.npcs if each.able]
    if len(foes) != 1:
        return None
    return action_chance(
        tuple(sorted(state.carried)),
        sum(-1 if each.source == _BAD_LUCK else 1 for each in lucky_cliches(state, hero)),
        len(foes[0].sheet.cliches),
        with_cliche=bool(fresh_cliches(state, hero)),
    )


def open_the_action(turn: Turn[State], hero: Character) -> None:
    """The opposition plays first and luck next, so that the hero has the last word, at known odds."""
    for foe in (each for each in turn.state.npcs if each.able):
        _reroll_with(turn, foe, [each for each in cliches_of(turn.state, foe) if each.source == "own"])
    _reroll_with(turn, hero, lucky_cliches(turn.state, hero))


def _reroll_with(turn: Turn[State], character: Character, cliches: Sequence[Cliche]) -> None:
    """Each rerolls any Personal Dice outside the set, or if it is bad luck, any in it."""
    before = action = turn.state.open_action
    assert before and action
    played, hindering = [], any(each.source == _BAD_LUCK for each in cliches)
    for cliche in cliches:
        roller = action.roller(character.id)
        assert roller is not None
        faces = enumerate(roller.personal)
        if dice := tuple(at for at, face in faces if (face == roller.match.face) == hindering):
            thrown = roll(turn, len(dice), character.name)
            action = Use(character.id, "personal", dice).landing(action, thrown)
            played.append(cliche.name)
    # Those that found nothing to reroll are spent as well, so that the hero cannot borrow them.
    spent = (*action.spent, *(each.spending(hindering=False) for each in cliches))
    if cliches and (roller := action.roller(character.id)):
        who, was = character.name if character.npc else cliches[0].source, before.pool(character.id)
        run = ClichesRun(replace(action, spent=spent), who, tuple(played), was, roller.personal, roller.match)
        turn.emit(run, EVERYONE)
