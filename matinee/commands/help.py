"""What /help says: a newcomer's first steps, a command with its example, or a term of the glossary."""

from collections.abc import Sequence
from typing import NamedTuple

from matinee.commands.glossary import definitions, sections
from matinee.commands.moves.oracle import AskOracle
from matinee.commands.moves.people import Take
from matinee.commands.moves.scenes import NewScene
from matinee.commands.moves.solo import prompt_of
from matinee.commands.moves.undo import Undo
from matinee.games.core.aside import Aside
from matinee.games.core.game import AnyGame, game_of
from matinee.games.core.moves import Move, Param, help_of, params_of, usage_of, why_not
from matinee.games.core.prompts import Step
from matinee.games.core.view import View

Commands = Sequence[type[Move]]

_DRAWN = "= DRAWN: your own cards or dice, in the order that they fell"


class FirstSteps(NamedTuple):
    role: str
    # What the table is waiting for, and whether this person has choices to answer it with.
    awaited: str
    choosing: bool
    # What a line with no slash is for.
    writing: str
    steps: Sequence[Step]


def first_steps(view: View, commands: Commands) -> FirstSteps:
    """What this person should do first, by their role and the game."""
    game, prompt = game_of(view), prompt_of(view)
    role, writing, steps = _by_role(view, game)
    if view.me.host and not view.desk.adventure:
        # Hosting belongs to the full screen, which adds its command.
        steps += [Step(move, "play with friends") for move in commands if move.word == "host"]
    awaited, choosing = (prompt.text, bool(prompt.choices)) if prompt else ("", False)
    return FirstSteps(role, awaited, choosing, writing, [step for step in steps if step.move in commands])


def _by_role(view: View, game: AnyGame) -> tuple[str, str, list[Step]]:
    undo, talk = Step(Undo, "take back a move"), Step(Aside, "chat out of character")
    if view.me.role == "spectator":
        return "You are watching.", "chat with the table", []
    if view.desk.adventure and game.gm_title:
        oracle = Step(AskOracle, "ask a yes-or-no question")
        return "You play alone, with Matinee as GM.", "tell what your hero does", [oracle, undo]
    new = [Step(game.character_move, f"add a new {game.character_noun}")] if game.character_move else []
    if view.me.gm:
        title = "GM" if game.gm_title == "GM" else f"{game.gm_title} (the GM)"
        steps = [*(() if view.mine else new), *game.gm_steps, Step(NewScene, "open a new scene"), undo]
        return f"You are the {title}.", "tell what happens", steps
    if not view.mine:
        free = [] if why_not(Take, view) else [Step(Take, f"choose a free {game.character_noun}")]
        return f"You have no {game.character_noun} yet.", "", [*free, *new, talk]
    if not game.gm_title:
        return "You write the story in turns.", "add a line on your turn", [*game.player_steps, talk]
    return f"You play {view.speaker}.", "say what you do", [*game.player_steps, talk]


def example_of(move: type[Move], game: AnyGame) -> str:
    if "{hero}" in move.example:
        return move.example.replace("{hero}", game.example_sheet().name.split()[0])
    return move.example or f"/{move.word}"


def opening_help(view: View, commands: Commands) -> list[str]:
    """Short enough for one screen, since plain mode cannot scroll back."""
    game, start = game_of(view), first_steps(view, commands)
    own = [move for move in commands if move in game.moves]
    lists = {game.listing.title: own, "every game": [move for move in commands if move not in own]}
    return [
        start.role,
        *([f"Now: {start.awaited}"] if start.awaited else []),
        *([f"  To {start.writing}: just type."] if start.writing else []),
        *(f"  To {step.purpose}: {example_of(step.move, game)}" for step in start.steps),
        "/help game says how it plays, and /help glossary explains Matinee's words.",
        "/help WORD explains one command, and /help commands says what each does.",
        *(f"In {name}: {' '.join(f'/{move.word}' for move in moves)}" for name, moves in lists.items()),
    ]


def topic_help(topic: str, view: View, commands: Commands) -> list[str]:
    """The help on something other than a command, or nothing if there is none."""
    match topic.lower():
        case "commands":
            width = max(len(move.word) for move in commands)
            return [f"/{move.word:<{width}}  {help_of(move)}" for move in commands]
        case "game":
            return [game_of(view).introduction, "/rules lists the rules, and /rules WORDS looks one up."]
        case "glossary":
            return [
                line
                for heading, terms in sections().items()
                for line in ("", f"{heading}:", *(f"  {term}: {text}" for term, text in terms.items()))
            ][1:]
    return definitions(topic)


def grouped(move: type[Move]) -> dict[str, list[Param]]:
    """A long command's fields, under their headings."""
    params = {param.name: param for param in params_of(move)}
    groups = {heading: [params[name] for name in names if name in params] for heading, names in move.groups}
    return {heading: members for heading, members in groups.items() if members}


def outline_of(move: type[Move]) -> str:
    """The usage, with a long command's options left to its groups."""
    if not move.groups:
        return usage_of(move)
    first = (param.usage for param in params_of(move) if param.positional)
    return " ".join([f"/{move.word}", *first, "[OPTIONS]", *(["[= DRAWN]"] if move.draws else [])])


def spelling_of(param: Param) -> str:
    return f"{param.key} {param.kind.placeholder}".strip()


def command_help(move: type[Move], game: AnyGame) -> list[str]:
    def explained(params: Sequence[Param]) -> list[str]:
        return [f"  {spelling_of(param)}: {param.help}" for param in params if param.help]

    lines = [f"Example: {example_of(move, game)}", help_of(move)]
    if params_of(move) or move.draws:
        lines += ["", f"In full: {outline_of(move)}"]
    if not move.groups:
        lines += explained(params_of(move))
    lines += [f"  {_DRAWN}"] if move.draws else []
    for heading, params in grouped(move).items():
        lines += ["", f"{heading}:", *explained(params)]
    terms = [each for each in definitions(move.word) if f"/{move.word}" not in each]
    return [*lines, *(["", "From the glossary:", *(f"  {each}" for each in terms)] if terms else [])]
