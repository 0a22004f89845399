"""What each seat may see. A field of the state or of an author that is not named here reaches nobody."""

from matinee.games.bulletin.state import Author, State
from matinee.games.core.seats import Viewer


def view_for(state: State, viewer: Viewer) -> State:
    return State(
        authors=tuple(_author_for(author, viewer) for author in state.authors),
        stage=state.stage,
        themes=state.themes,
        proposal=state.proposal,
        proposals_made=state.proposals_made,
        permanent_awards=state.permanent_awards,
        deadline=state.deadline,
        title=state.title,
        former_title=state.former_title,
        titled_in=state.titled_in,
        title_vetoed=state.title_vetoed,
        premise=state.premise,
        sheet=state.sheet,
        in_play=state.in_play,
        eliminated=state.eliminated,
        chapter=state.chapter,
        cards=state.cards,
        up=state.up,
        turn=state.turn,
        last_event_turn=state.last_event_turn,
        spoken=state.spoken,
        backstories=state.backstories,
        meanwhiles=state.meanwhiles,
        thread=state.thread,
    )


def _author_for(author: Author, viewer: Viewer) -> Author:
    return Author(
        id=author.id,
        name=author.name,
        initials=author.initials,
        awesome=author.awesome,
        away=author.away,
        written=author.written,
        unused_locations=author.unused_locations if viewer.runs(author.id) else (),
        auto=author.auto,
        missed=author.missed,
    )
