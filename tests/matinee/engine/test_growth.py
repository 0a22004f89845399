"""An entry's size follows what changed, and every route meets the same limits."""

import random

import msgspec
import pytest
from msgspec import Struct, json
from msgspec.structs import replace

from matinee.commands.moves.console import MakeCounter
from matinee.commands.moves.pages.writing import ImportPages, SavePage
from matinee.commands.moves.scenes import PrepareScenes
from matinee.engine import limits
from matinee.engine.entries import Rerun, Rewriting
from matinee.engine.mending import saved_move
from matinee.files.scenarios import scenes_of
from matinee.files.toml_text import Document
from matinee.games.core.desk import PreparedScene
from matinee.games.core.edits import Edit, edited, edits_between
from matinee.games.core.pages.page import Page
from matinee.games.core.refusals import Illegal, Unconfirmed
from tests.support.tabletop import Tabletop

LONG = "The tide turns. " * 200
WITH_SHEETS = ("bust", "bsu", "leftovers", "scattershot")
# Each adds one to a list. The first line of each game gives its first character long notes.
GROWING = {
    "bust": (
        f"/edit Mara notes {LONG}",
        "/as Mara /trait Knack{} 2",
        "/as Mara /flaw Fault{} 1",
        "/threat Thug{} 3",
        "/prep Docks threat Thug{} 3",
        f"/prep Docks note {{}} {LONG}",
        f"/page Docks: {{}} {LONG}",
        f"/npc Boss: {{}} {LONG}",
        f"/thread Why: {{}} {LONG}",
        f"/note {{}} {LONG}",
        f"/macro m{{}}: {LONG}",
        "/counter Clock{} of 4",
        "/session Part{}",
    ),
    "bsu": (
        f"/edit Dash notes {LONG}",
        "/tool Dash Gadget{}",
        "/temporary Dash Bruise{}",
        "/place Ledge{}",
        "/prep Chase /place Ledge{}",
        "/extra Goon{}",
    ),
    "leftovers": (
        f"/edit Wren notes {LONG}",
        "/tool Gadget{} d6 for Wren",
        "/bond Stranger{} trust d6 for Wren",
        "/graft Limb{} minor d4 for Wren",
        "/trait Knack{} d6 for Wren",
        "/mark Wren Vigor +1",
        "/call Wren Strong target 4 for Feat{}",
    ),
    "scattershot": (
        f"/edit Isaude notes {LONG}",
        "/ability Knack{} 12 for Isaude",
        "/stat Stat{} for Isaude",
        "/script Dance{} art Fencing parts beat, lunge for Isaude",
        "/disadvantage Fault{} for Isaude",
        "/residual Isaude Wound{} -1",
        "/chart Facet{} entries near, far",
    ),
    "bulletin": ("/title Long", "/title Book{}", f"/page Plot: {{}} {LONG}"),
}
NAMES = [letter * 2 for letter in "abcdefghij"]


@pytest.mark.parametrize(
    ("game", "line"),
    [(game, line) for game, lines in GROWING.items() for line in lines[1:]],
    ids=lambda value: value[:24],
)
def test_the_tenth_of_a_kind_is_no_larger_than_the_second(game, line):
    table = Tabletop(game, ready=True)
    table.type(GROWING[game][0])
    sizes = []
    for name in NAMES:
        table.type(line.format(name))
        sizes.append(len(table.bodies[-1]))
    assert sizes[-1] <= sizes[1] + 30
    assert sizes[-1] <= 2 * len(line) + 1200
    assert table.replayed() == table.ledger.state


@pytest.mark.parametrize("game", WITH_SHEETS)
def test_the_sheet_editor_saves_what_changed_and_a_mending_can_make_it_again(game):
    table = Tabletop(game, ready=True)
    table.type(GROWING[game][0], "/dice d6 = 1")
    rolled, character = table.ledger.entries, table.state.party[0]
    sheet = replace(character.sheet, notes=character.sheet.notes.replace("tide", "worm", 1))
    saving = replace(table.ledger.rules.sheets.adding(sheet), character=character.id, basis=character.sheet)
    table.do(saving)
    assert len(table.bodies[-1]) < 1000 and table.state.party[0].sheet == sheet

    with pytest.raises(Unconfirmed) as asked:
        table.type(f"/overrule move {rolled} 1 to 6")
    assert "Unchanged: 1 later move." in str(asked.value)
    table.do(asked.value.move)
    assert table.replayed().game.party[0].sheet == sheet


def test_the_scene_editor_saves_what_changed():
    table = Tabletop("bust")
    table.do(PrepareScenes((PreparedScene("", "Docks", LONG, (LONG, "Short.", LONG), ("Thug 3",)),)))
    scene = table.view().desk.prepared[0]
    edited = replace(scene, title="Pier", read=f"Rain. {scene.read}", notes=(LONG, LONG), threats=())
    table.do(PrepareScenes((edited,)))
    assert len(table.bodies[-1]) < 600 and table.replayed().desk.prepared == (edited,)
    assert "Prepared: Pier" in table.story()[-1]


@pytest.mark.parametrize("by", ["host", "Ana"])
@pytest.mark.parametrize("readers", ["", " to Ben", " to Ben, Cy"])
def test_showing_a_page_again_saves_what_changed(by, readers):
    table = Tabletop("bust")
    for name in ("Ana", "Ben", "Cy"):
        table.admit(name)
    for name in NAMES:
        table.type(f"/page Docks: {name} {LONG}", f"/show Docks{readers}", by=by)
    assert len(table.bodies[-1]) < len(LONG) + 2500
    assert table.view("Ben").pages.copies[0].text == table.view(by).pages.own[0].text
    table.type("/show Docks", by=by)
    assert table.view("Cy").pages.copies[0].text == table.view(by).pages.own[0].text
    assert table.replayed() == table.ledger.state


def test_importing_a_page_again_saves_the_lines_that_changed():
    table = Tabletop("bust")
    table.type(*(f"/page Docks: {name} {LONG}" for name in NAMES))
    page = table.view().pages.own[0]
    page = replace(page, text=f"First.\n{page.text}\nLast.")
    table.do(ImportPages((page,)))
    assert len(table.bodies[-1]) < 800 and table.replayed().desk.pages.by_id == {page.id: page}


def test_a_mending_drops_a_rewriting_of_a_sheet_that_it_has_changed():
    table = Tabletop("bust", ready=True)
    fields = msgspec.Raw(msgspec.json.encode({"character": table.id_of("Mara")}))
    rerun = Rerun("SaveSheet", fields, "host", rewriting=Rewriting(0, ()))
    with pytest.raises(Illegal, match="has changed"):
        saved_move(table.ledger.rules, rerun, table.ledger.state)


class Nest(Struct, frozen=True, omit_defaults=True):
    text: str = ""
    counts: dict[str, int | None] = {}
    inner: "tuple[Nest, ...]" = ()
    spare: "Nest | None" = None


def nest(rng, depth=2):
    text = "".join(rng.choices(["tide ", "turns\n", "\n", "é" * 50], k=rng.choice([0, 1, 12])))
    counts = {key: rng.choice([None, 1, 2]) for key in rng.sample("abc", rng.randrange(4))}
    inner = tuple(nest(rng, depth - 1) for _ in range(rng.randrange(4) if depth else 0))
    return Nest(text, counts, inner, nest(rng, 0) if rng.random() < 0.3 else None)


def test_edits_as_saved_turn_any_value_into_any_other_in_order():
    rng = random.Random(1)
    for _ in range(300):
        before, after = nest(rng), nest(rng)
        after = replace(after, inner=(*rng.sample(before.inner, len(before.inner) // 2), *after.inner))
        saved = json.decode(json.encode(edits_between(before, after)), type=tuple[Edit, ...])
        assert json.encode(edited(before, saved)) == json.encode(after)


def scenario(table, text):
    return PrepareScenes(scenes_of(Document("file", text), table.view()))


def test_every_route_to_a_note_meets_the_limit():
    table = Tabletop("bust")
    table.do(scenario(table, f'[[scene]]\ntitle = "Docks"\nnotes = {[str(n) for n in range(499)]}'))
    table.type("/note The last.", "/macro more: /prep Docks note Over.")
    for _ in range(2):
        for line in ("/note Over.", "/do more" if table.view().desk.prepared else "/note Again."):
            assert "the limit is 500" in table.refusal(line)
        for move in (
            scenario(table, f'[[scene]]\ntitle = "Roof"\nnotes = {["Over."] * 500}'),
            SavePage("Over", "Over.", kind="note"),
            ImportPages((Page("", "Over", "Over.", "note"),)),
        ):
            with pytest.raises(Illegal, match="the limit is 500"):
                table.do(move)
        table.type("/next" if table.view().desk.prepared else "/look")
    assert len(table.view().desk.notes) == 500


@pytest.mark.parametrize(
    ("game", "threat"),
    [("bust", "{} 3 x 20"), ("bsu", "{} copies 20"), ("scattershot", "{} count 20")],
)
def test_a_scene_with_more_threats_than_the_cast_holds_is_refused_as_it_is_prepared(game, threat):
    table = Tabletop(game, ready=True)
    table.type(*(f"/prep Riot threat {threat.format(name)}" for name in NAMES[:9]))
    assert "the limit is 200" in table.refusal(f"/prep Riot threat {threat.format('More')}")
    table.type("/next")
    assert len(table.state.cast()) > 180


def test_a_table_that_is_over_a_limit_can_still_be_played(monkeypatch):
    table = Tabletop("bust")
    table.type("/counter One", "/counter Two", "/counter Three")
    monkeypatch.setattr(limits, "_ON_THE_DESK", [("counters", lambda desk: len(desk.counters), 1)])
    table.type("/set One 5", "/erase Two", "/undo")
    assert "the limit is 1" in table.refusal("/counter Four")


def test_rewriting_an_erased_counter_meets_the_limit():
    table = Tabletop("bust")
    table.type(*(f"/counter c{number}" for number in range(50)))
    with pytest.raises(Illegal, match="the limit is 50"):
        table.do(MakeCounter("Over", target="gone"))
