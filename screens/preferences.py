"""How this machine's own person likes their window: the settings file, and their choices in the app."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from matinee.storage.paths import settings_file
from matinee.storage.remembered import recall, remember
from matinee.text import listed
from themes import check_theme, theme_names

if TYPE_CHECKING:
    from matinee.files.settings import Settings
    from screens.actions import Action


def _settings() -> "Settings | None":
    if not os.path.exists(settings_file()):  # noqa: PTH110  (Path.exists raises on a folder that cannot be read)
        return None
    from matinee.files.settings import read_settings

    return read_settings(settings_file())


def load_preferences() -> dict[str, Any]:
    """A faulty settings or theme file is refused. Of the file and the app, the later choice wins."""
    chosen, settings = recall("look"), _settings()
    filed = settings.look if settings else {}
    if settings and filed.get("theme") not in (None, *theme_names()):
        raise settings.document.fault(
            ("theme",), f"there is no such theme. Choose {listed(theme_names(), 'or')}."
        )
    before = chosen.pop("filed", None)
    before = before if isinstance(before, dict) else {}
    kept = {name: value for name, value in chosen.items() if before.get(name) == filed.get(name)}
    preferences = filed | kept | ({"filed": filed} if filed else {})
    check_theme(str(preferences.get("theme")))
    return preferences


def file_warnings(preferences: dict[str, Any]) -> list[str]:
    """About the settings file and the chosen theme's."""
    settings = _settings()
    return [*(settings.document.warnings if settings else ()), *check_theme(str(preferences.get("theme")))]


def keep_preferences(preferences: dict[str, Any]) -> None:
    if preferences != recall("look"):
        remember("look", preferences)


def keymap_for(actions: Sequence["Action[Any]"], game: str) -> dict[int, str]:
    """The keys that the settings file moves actions to, by their place in the list; or a Refusal."""
    settings = _settings()
    if settings is None:
        return {}
    from matinee.files.settings import EVERY_GAME
    from matinee.files.toml_shape import unknown_key

    # An action may have a twin on a function key, for use while typing, and that one stays.
    first_keys = {action.name: action.key for action in reversed(actions)}
    keys: dict[str, str] = {}
    places = {}
    for section in (EVERY_GAME, game):
        for name, key in settings.keys.get(section, {}).items():
            if name not in first_keys:
                raise settings.document.fault(("keys", section, name), unknown_key(name, first_keys))
            keys[name], places[name] = key, ("keys", section, name)
    moved = {
        index: keys[each.name]
        for index, each in enumerate(actions)
        if each.name in keys and each.key == first_keys[each.name]
    }
    for name, key in keys.items():
        shared_before = {each.key for each in actions if each.name == name}
        for index, other in enumerate(actions):
            if moved.get(index, other.key) != key or other.key in shared_before:
                continue
            if index in moved or not other.gives_way:
                raise settings.document.fault(
                    places[name], f"{key} is the key for {other.label}. Move that too."
                )
            moved[index] = ""
    return moved
