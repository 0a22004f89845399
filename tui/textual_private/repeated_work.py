"""Painting and layout that Textual would repeat. Each change holds for every app in the process."""

from collections.abc import Iterable, Iterator, Sequence

from textual._compositor import ChopsUpdate, Compositor, ReflowResult
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from tui.textual_private.patching import patch


def paint_only_what_changed() -> None:
    """For one changed cell, Textual renders every row of every widget that shares a container with it."""
    patch(Compositor, "render_partial_update", _partial_update)
    patch(Compositor, "_get_renders", _renders_within)


_render_partial_update = Compositor.render_partial_update
_changed_regions: dict[Compositor, set[Region]] = {}


def _partial_update(compositor: Compositor) -> ChopsUpdate | None:
    _changed_regions[compositor] = set(compositor._dirty_regions)
    try:
        return _render_partial_update(compositor)
    finally:
        del _changed_regions[compositor]


def _renders_within(
    compositor: Compositor, crop: Region | None = None
) -> Iterator[tuple[Region, Region, list[Strip]]]:
    """From front to back, until each changed region has been covered."""
    uncovered = _changed_regions.get(compositor) or {crop or compositor.size.region}
    for widget, (region, clip) in list(compositor.visible_widgets.items()):
        shown = region.intersection(clip)
        if shown and (changed := [each for each in uncovered if each.overlaps(shown)]):
            around = Region.from_union(changed)
            rows = shown.intersection(Region(0, around.y, compositor.size.width, around.height))
            yield region, rows, widget.render_lines(rows.translate(-region.offset))
            uncovered = {each for each in uncovered if not shown.contains_region(each)}


def lay_out_once() -> None:
    """Textual follows a layout with a second if any widget has changed size, and more for its own map."""
    patch(Widget, "_size_updated", _resized)
    patch(Compositor, "reflow", _reflowed)
    patch(Compositor, "update_widgets", _update_those_in_sight)


_size_updated, _reflow, _update_widgets = Widget._size_updated, Compositor.reflow, Compositor.update_widgets


def _resized(
    widget: Widget, size: Size, virtual_size: Size, container_size: Size, layout: bool = True
) -> bool:
    """A scrollbar that comes or goes asks for its own layout."""
    return _size_updated(widget, size, virtual_size, container_size, layout=False)


def _reflowed(compositor: Compositor, parent: Widget, size: Size) -> ReflowResult:
    result = _reflow(compositor, parent, size)
    compositor._full_map_invalidated = False
    return result


def _update_those_in_sight(compositor: Compositor, widgets: set[Widget]) -> None:
    """Textual takes any other for a new one. Those bring a layout of their own."""
    _update_widgets(compositor, widgets & compositor.visible_widgets.keys())


def free_painted_lines() -> None:
    """A line that is painted whole goes into its own cache, and only a garbage collection can free it."""
    patch(Strip, "divide", _divided)


_divide = Strip.divide


def _divided(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    cuts = list(cuts)
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)
