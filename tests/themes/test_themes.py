"""Colours, and what stands in for them."""

import pytest

from matinee.storage.paths import themes_folder
from tests.support.playing import playing
from themes import load_colours, theme_names


def luminance(colour):
    channels = (int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5))
    linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", theme_names())
def test_every_theme_is_readable(name):
    colours = load_colours(name).named
    for ink in ("text", "dim", "accent", "good", "bad", "warn"):
        for paper in ("background", "panel"):
            darker, lighter = sorted((luminance(colours[ink]), luminance(colours[paper])))
            assert (lighter + 0.05) / (darker + 0.05) >= (7 if name == "contrast" else 4.5), (ink, paper)


async def test_a_theme_is_chosen_by_name_or_on_the_form_and_colours_drawn_and_stock_widgets_alike():
    async with playing("leftovers") as gm:
        await gm.line("/theme lig")
        light = load_colours("light").named
        assert gm.app.screen.styles.background.hex.lower() == light["background"]
        assert gm.page.panes.story.app.inks.style("accent").color.name == light["accent"]
        await gm.write("/theme\n")
        await gm.press("c")
        assert gm.app.theme == "matinee-contrast"
        assert (await gm.press("tab", " ")).isascii()


async def test_a_theme_of_ones_own_reaches_the_stylesheets():
    themes_folder().mkdir(parents=True)
    # A process reads each theme once, so no other test may use this name.
    (themes_folder() / "navy.toml").write_text('based_on = "light"\n[colours]\nborder = "#000080"')
    async with playing("leftovers", theme="navy") as gm:
        assert gm.page.panes.story.styles.border_top[1].hex == "#000080"
