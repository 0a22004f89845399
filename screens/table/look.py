"""Choosing how one's own window looks."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.kinds import Option
from screens.widgets.dialog import Page
from screens.widgets.fields import ChoiceField, Field, YesNoField
from screens.widgets.form import Form
from screens.widgets.layout import Lines, wrap
from screens.window import Window
from themes import check_theme, theme_names


class LookForm(Form):
    """Each change shows at once."""

    title = "Look"

    def __init__(self, window: Window) -> None:
        themes = [Option(name, name) for name in theme_names()]
        self._fields: dict[str, Field] = {
            "theme": ChoiceField(
                "Theme", themes, window.preferences.get("theme"), "Auto gives each game a look of its own."
            ),
            "ascii": YesNoField(
                "ASCII only", window.ascii_only, "For a terminal that garbles boxes or suits."
            ),
            "animation": YesNoField("Animation", window.animated),
        }
        if not window.local:
            depths = [Option(depth, depth) for depth in ("auto", "full", "256", "16", "none")]
            self._fields["colours"] = ChoiceField("Colours", depths, window.preferences.get("colours"))

    def fields(self) -> Sequence[Field]:
        return list(self._fields.values())

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text("Themes: " + ", ".join(theme_names()), "dim"), width)

    def changed(self, field: Field) -> None:
        if field is self._fields["theme"]:
            check_theme(field.value)
        self.window.preferences.update(
            {name: field.value for name, each in self._fields.items() if each is field}
        )

    async def submit(self) -> None:
        self.finish()


def look_form(page: Page) -> LookForm:
    return LookForm(page.window)
