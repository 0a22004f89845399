"""Choosing how one's own screen looks."""

from collections.abc import Sequence

from rich.text import Text

from matinee.games.core.kinds import Option
from screens.base_app import BaseApp
from screens.dialogs.form import AnyField, Form
from screens.fields.choice import ChoiceField, YesNoField
from screens.widgets.lines import Lines, wrap
from themes import theme_names


class LookForm(Form):
    """Each change shows at once."""

    heading = "Look"

    def __init__(self, app: BaseApp) -> None:
        super().__init__()
        themes, chosen = [Option(name, name) for name in theme_names()], app.preferences
        self._by_setting: dict[str, AnyField] = {
            "theme": ChoiceField(
                "Theme", themes, chosen.get("theme"), "Auto gives each game a look of its own."
            ),
            "ascii": YesNoField("ASCII only", app.ascii_only, "For a terminal that garbles boxes or suits."),
            "animation": YesNoField("Animation", app.animated, "Cards turn and dice land. Any key skips it."),
        }
        if not app.local:
            depths = [Option(depth, depth) for depth in ("auto", "full", "256", "16", "none")]
            self._by_setting["colours"] = ChoiceField("Colours", depths, chosen.get("colours"))

    def fields(self) -> Sequence[AnyField]:
        return list(self._by_setting.values())

    def summary(self, width: int, height: int) -> Lines:
        return wrap(Text("Themes: " + ", ".join(theme_names()), "dim"), width)

    def changed(self, field: AnyField) -> None:
        if field is self._by_setting["theme"]:
            self.app.tell_of_theme(field.value)
        self.app.preferences |= {
            name: field.value for name, each in self._by_setting.items() if each is field
        }
        self.app.apply_look()

    async def submit(self) -> None:
        self.finish()
