"""Changing one part of Textual or Rich."""


def patch(owner: object, name: str, replacement: object) -> None:
    """Raises if the part has moved, where an assignment would do nothing."""
    getattr(owner, name)
    setattr(owner, name, replacement)
