"""A line of the story, in colour."""

from rich.text import Text

from matinee.games.core.story import Shown
from screens.widgets.lines import joined, voice


def story_text(shown: Shown) -> Text:
    line = shown.line
    match line.kind:
        case "heading":
            text = Text(f"── {line.text} ──", "title")
        case "speech" if line.speaker:
            text = joined((line.speaker, voice(line.speaker)), "  ", line.text)
        case "speech":
            text = joined(line.text)
        case "aside":
            text = joined((f"({line.speaker}: {line.text})", "dim italic"))
        case "result":
            text = joined(("◆ ", line.tone or "accent"), (line.text, f"bold {line.tone}"))
        case "note":
            text = joined(("· ", "dim"), (line.text, line.tone))
        case _:
            text = joined((f"· {line.text}", "dim"))
    if shown.overruled:
        text.stylize("dim strike")
    for remark in shown.remarks:
        text.append(f" [{remark}]", "accent" if remark in shown.badges else "warn")
    if line.detail:
        text.append(f"\n{line.detail}", "dim")
    return text
