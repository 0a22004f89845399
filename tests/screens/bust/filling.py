"""Filling in Bust's forms by keys."""

import re


def results(player):
    return player.state.shown_play.results


def character(player, name="Mara"):
    return next(each for each in player.state.characters.values() if each.name.startswith(name))


async def type_in(player, text):
    """Like `write`, but runs of words are pasted, as drawing a form after each letter is slow."""
    for at, piece in enumerate(re.split(r"(\w[\w *]{3,})", text)):
        if piece:
            await (player.paste if at % 2 else player.write)(piece)
    return player.screen


async def go_to(player, label):
    """Straight there, as a click would."""
    form = player.dialog
    form.call_later(next(field for field in form.fields() if field.label == label).focus_control)
    await player.settle()
    assert form.current.label == label


async def fill(player, **fields):
    """Type into fields of the open form. A newline takes a pick."""
    for label, text in fields.items():
        await go_to(player, label.replace("_", " "))
        await type_in(player, text)
        assert not player.error
    return player.screen
