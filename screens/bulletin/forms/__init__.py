"""The hand-made forms of Admiral Bulletin. Every other move gets one from its definition."""

from functools import partial

from matinee.games.bulletin.moves import characters, drafting, editing, game_sheet, looks, plays
from matinee.games.bulletin.moves.themes import ProposeThemes, Star
from matinee.games.core.moves import Move
from screens.bulletin.forms import authors, lists
from screens.bulletin.forms.themes import ThemesForm
from screens.bulletin.reader import BookReader
from screens.forms.move_form import FormMaker

FORMS: dict[type[Move], FormMaker] = {
    ProposeThemes: ThemesForm,
    Star: partial(lists.newcomer, Star, "Starring"),
    game_sheet.SetTitle: partial(lists.own_or_idea, game_sheet.SetTitle, "The book's title"),
    game_sheet.WriteLocation: partial(lists.own_or_idea, game_sheet.WriteLocation, "A secret Location"),
    game_sheet.StrikeLocation: partial(lists.one_of, game_sheet.StrikeLocation, "Strike a Location"),
    game_sheet.PlaceChapter: lists.chapter_locations,
    drafting.DraftCard: partial(lists.one_of, drafting.DraftCard, "Draft an Event"),
    plays.Cast: partial(lists.newcomer, plays.Cast, ""),
    plays.Eliminate: partial(lists.one_of, plays.Eliminate, ""),
    plays.Switch: lists.switches,
    plays.TellBackstory: partial(lists.one_of, plays.TellBackstory, ""),
    plays.Meanwhile: partial(lists.one_of, plays.Meanwhile, ""),
    characters.AddAuthor: authors.new_author_form,
    characters.Rename: authors.RenameForm,
    characters.MarkAway: lists.who_is_away,
    looks.Read: lambda table, _: BookReader(table),
    **dict.fromkeys(
        (editing.EditLine, editing.Split, editing.Join), lambda table, _: BookReader(table, editing=True)
    ),
}
