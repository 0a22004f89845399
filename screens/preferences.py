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
    from screens.game import Action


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


def keep_preferences(preferences: dict[str, Any]) -> None:
    if preferences != recall("look"):
        remember("look", preferences)


def rebound(actions: Sequence["Action"], game: str) -> list["Action"]:
    """The actions on the keys that the settings file gives them, or a Refusal that names the line."""
    settings = _settings()
    if settings is None:
        return list(actions)
    from matinee.files.settings import EVERY_GAME
    from matinee.files.toml_shape import unknown_key
    from matinee.files.toml_text import key_form

    names = {key_form(action.label).replace("'", ""): action.label for action in actions}
    keys: dict[str, str] = {}
    places = {}
    for section in (EVERY_GAME, game):
        for name, key in settings.keys.get(section, {}).items():
            if name not in names:
                raise settings.document.fault(("keys", section, name), unknown_key(name, names))
            keys[names[name]], places[names[name]] = key, ("keys", section, name)
    # An action may have a twin on a function key, for use while typing, and that one stays.
    first_keys = {action.label: action.key for action in reversed(actions)}
    moved = [
        each._replace(key=keys[each.label])
        if each.label in keys and each.key == first_keys[each.label]
        else each
        for each in actions
    ]
    for label, place in places.items():
        shared_before = {old.key for old in actions if old.label == label}
        for old, new in zip(actions, moved, strict=True):
            if new.key == keys[label] and old.key not in shared_before:
                raise settings.document.fault(place, f"{new.key} is the key for {new.label}. Move that too.")
    return moved
