"""Where Matinee keeps things: the platform's folders, or all under MATINEE_HOME."""

import os
from pathlib import Path


def _home() -> Path | None:
    home = os.environ.get("MATINEE_HOME")
    return Path(home).expanduser().absolute() if home else None


def data_folder() -> Path:
    if home := _home():
        return home
    from platformdirs import user_data_path

    return user_data_path("matinee", appauthor=False)


def tables_folder() -> Path:
    return data_folder() / "tables"


def state_folder() -> Path:
    """What the app remembers by itself, such as the last theme and unsent lines."""
    return data_folder() / "state"


def backups_folder() -> Path:
    return data_folder() / "backups"


def bin_folder() -> Path:
    return data_folder() / "bin"


def settings_folder() -> Path:
    """Files that a person writes, and Matinee only reads."""
    if home := _home():
        return home
    from platformdirs import user_config_path

    return user_config_path("matinee", appauthor=False)


def settings_file() -> Path:
    return settings_folder() / "settings.toml"


def themes_folder() -> Path:
    return settings_folder() / "themes"


def log_file() -> Path:
    return data_folder() / "matinee.log"
