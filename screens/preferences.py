"""How this machine's own person likes their window: the settings file, and their choices in the app."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from matinee.files.paths import settings_file
from matinee.files.remembered import recall, remember
from matinee.text import listed
from themes import check_own_themes, theme_names

if TYPE_CHECKING:
    from matinee.files.settings import Settings
    from screens.game import Action


def _settings() -> "Settings | None":
    if not settings_file().exists():
        return None
    from matinee.files.settings import read_settings

    return read_settings(settings_file())


def load_preferences() -> dict[str, Any]:
    """A faulty settings or theme file is refused. Of the file and the app, the later choice wins."""
    check_own_themes()
    chosen, settings = recall("look"), _settings()
    if settings is None:
        return chosen
    if settings.look.get("theme") not in (None, *theme_names()):
        raise settings.document.fault(
            ("theme",), f"there is no such theme. Choose {listed(theme_names(), 'or')}."
        )
    filed_before = chosen.get("filed")
    edited = {
        name: value
        for name, value in settings.look.items()
        if not isinstance(filed_before, dict) or filed_before.get(name) != value
    }
    return chosen | edited | {"filed": settings.look}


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
    moved = [action._replace(key=keys.get(action.label, action.key)) for action in actions]
    for label, place in places.items():
        shared_before = {old.key for old in actions if old.label == label}
        for old, new in zip(actions, moved, strict=True):
            if new.key == keys[label] and old.key not in shared_before:
                raise settings.document.fault(place, f"{new.key} is the key for {new.label}. Move that too.")
    return moved
