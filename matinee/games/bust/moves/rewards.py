"""Awards, style points, Issues, and what development points buy."""

from typing import Annotated

from msgspec.structs import replace

from matinee.games.bust.moves.challenge_fields import Mine
from matinee.games.bust.moves.characters import save_sheet
from matinee.games.bust.moves.conditions import change
from matinee.games.bust.moves.fields import PARTY, TRAIT, character_in
from matinee.games.bust.moves.jokers import earn_joker
from matinee.games.bust.rules.acting import character_for, no_character
from matinee.games.bust.rules.creation import checked
from matinee.games.bust.rules.rewards import (
    ACE_PRICE,
    JOKER_PRICE,
    NEW_TRAIT_PRICE,
    REASONS,
    STYLE_FOR_A_JOKER,
    rise_price,
)
from matinee.games.bust.sheet import BREADTHS, Breadth, Group, Trait
from matinee.games.bust.state.characters import Character
from matinee.games.bust.state.table import BUSTER, JOKERS, State
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.events import Announced
from matinee.games.core.kinds import Context, Flag, Name, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal, Malformed
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted


def depleted(character: Character | None) -> list[Option]:
    """The traits that have room for an Ace."""
    if character is None:
        return []
    return [
        Option(trait.name, trait.name, f"{character.aces_in(trait)} of {trait.aces} Aces")
        for trait in character.sheet.traits
        if character.aces_in(trait) < trait.aces
    ]


def grant_style(turn: Turn[State], id: str, rank: int) -> None:
    """Record a style bonus that primed the cards up to `rank`."""
    character, points = turn.state.characters[id], rank - 1
    if points <= 0:
        return
    style = character.condition.style + points
    note = f"{character.name} earns {counted(points, 'style point')}."
    change(turn, id, note, "style", style=style, development=character.condition.development + points)
    if style >= STYLE_FOR_A_JOKER and earn_joker(turn, id, f"{STYLE_FOR_A_JOKER} style points"):
        change(turn, id, style=style - STYLE_FOR_A_JOKER)


def _has_room(character: Character) -> bool:
    return character.aces + character.condition.aces_owed < character.sheet.aces


def _give_ace(turn: Turn[State], id: str, trait: str, reason: str) -> None:
    """With no trait named and several to choose from, the Ace is owed until its player picks."""
    character = turn.state.characters[id]
    room = depleted(character)
    if trait := trait or (room[0].value if len(room) == 1 else ""):
        _restore(turn, id, trait, f"{character.name} earns back an Ace in {trait}: {reason}.")
    else:
        note = f"{character.name} earns back an Ace: {reason}."
        change(turn, id, note, "awards", aces_owed=character.condition.aces_owed + 1)


def _restore(turn: Turn[State], id: str, trait: str, note: str) -> None:
    spent = turn.state.characters[id].condition.aces_spent
    if not spent.get(trait):
        raise Illegal(f"{trait} has all of its Aces.")
    change(turn, id, note, "awards", aces_spent=spent | {trait: spent[trait] - 1})


def _reasons(context: Context) -> list[Option]:
    return [Option(key, reason.label, reason.prize) for key, reason in REASONS.items()]


class _Awarded(Pick[str | tuple[str, ...]]):
    """One character or, where the words name no one alone, several or all."""

    def __init__(self) -> None:
        super().__init__(ANY_CHARACTER.noun, ANY_CHARACTER.options, PARTY.placeholder)

    def read(self, text: str, context: Context) -> str | tuple[str, ...]:
        try:
            return ANY_CHARACTER.read(text, context)
        except Malformed:
            return PARTY.read(text, context)

    def check(self, value: str | tuple[str, ...], context: Context) -> str | tuple[str, ...]:
        return ANY_CHARACTER.check(value, context) if isinstance(value, str) else PARTY.check(value, context)

    def write(self, value: str | tuple[str, ...], context: Context) -> str:
        return PARTY.write((value,) if isinstance(value, str) else value, context)


class Award(Move, frozen=True):
    """Award an Ace or a Joker, for one of the book's reasons."""

    word = "award"
    example = "/award daring to Mara"
    who = Who.GM
    reason: Annotated[str, Arg(Pick("reason", _reasons))]
    character: Annotated[
        str | tuple[str, ...],
        Arg(_Awarded(), "who gets it, or all; with nobody named, whoever played last", key="to"),
    ] = ""
    trait: Annotated[str, Arg(TRAIT, "where the Ace goes; with none, its player picks", key="in")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def decide(self, turn: Turn[State]) -> None:
        ids = (self.character,) if isinstance(self.character, str) else self.character
        if not ids:
            raise Illegal("No character is on their feet to take an award.")
        if self.trait and not isinstance(self.character, str):
            raise Illegal("Name a trait only when awarding one character. Several pick their own.")
        for id in ids:
            self._award(turn, character_for(turn.view(), id))

    def _award(self, turn: Turn[State], character: Character) -> None:
        reason = REASONS[self.reason]
        why, prize = reason.told, reason.prize
        if self.reason == "resolved":
            self._resolve(turn, character)
        if prize != "an Ace":
            if not earn_joker(turn, character.id if prize == "a Joker" else BUSTER, why):
                note = (
                    f"No Joker is free for {character.name if prize == 'a Joker' else 'the Buster'}: {why}."
                )
                turn.emit(Announced(note=note, rule="jokers"), EVERYONE)
        elif _has_room(character):
            _give_ace(turn, character.id, self.trait, why)
        else:
            note = f"{character.name} would earn an Ace ({why}), but has them all."
            turn.emit(Announced(note=note, rule="awards"), EVERYONE)

    def _resolve(self, turn: Turn[State], character: Character) -> None:
        issue = _open_issue(character)
        change(
            turn,
            character.id,
            f"{character.name}'s Issue is resolved: {issue}",
            "issues",
            resolved=issue,
            episodes=0,
        )


def _open_issue(character: Character) -> str:
    if character.sheet.issue in ("", character.condition.resolved):
        raise Illegal(f"{character.name} has no unresolved Issue. Write one on their sheet.")
    return character.sheet.issue


class BeginIssueEpisode(Move, frozen=True):
    """Begin an episode of an Issue. /award later marks it confronted, worsened or resolved."""

    word = "issue"
    example = "/issue Mara about another tow line to cut"
    character: Mine = ""
    about: Annotated[str, Arg(Prose("TEXT", 300), "what they try this time", key="about")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def decide(self, turn: Turn[State]) -> None:
        character = character_for(turn.view(), self.character)
        issue, number = _open_issue(character), character.condition.episodes + 1
        note = f"{character.name}'s Issue, episode {number}: {self.about or issue}"
        change(turn, character.id, note, "issues", episodes=number)


def owed_aces(view: View[State]) -> list[Character]:
    mine = (view.game.characters[each.id] for each in view.mine)
    return [character for character in mine if character.condition.aces_owed and depleted(character)]


def _owed_character(context: Context) -> Character | None:
    owed = owed_aces(context.view.of(State))
    return character_in(context) if context.values.get("character") or not owed else owed[0]


class Regain(Move, frozen=True, kw_only=True):
    """Put an Ace that was earned back into a trait."""

    word = "regain"
    example = "/regain Mara Brawling"
    character: Mine = ""
    trait: Annotated[str, Arg(Pick("trait", lambda context: depleted(_owed_character(context))))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if owed_aces(view) else "No Ace is waiting to be put back. Aces are earned with /award."

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        character = character_for(view, self.character or owed_aces(view)[0].id)
        if not character.condition.aces_owed:
            raise Illegal(f"{character.name} has no Ace waiting to be put back.")
        change(turn, character.id, aces_owed=character.condition.aces_owed - 1)
        _restore(turn, character.id, self.trait, f"{character.name} puts the Ace in {self.trait}.")


def _wares(context: Context) -> list[Option[tuple[str, str]]]:
    character = character_in(context)
    traits = character.sheet.traits if character else ()
    return [
        Option(("ace", ""), "Ace", f"{ACE_PRICE} DP"),
        Option(("joker", ""), "Joker", f"{JOKER_PRICE} DP"),
        Option(("new", ""), "New trait", f"{NEW_TRAIT_PRICE} DP"),
        *(
            Option(("rise", trait.name), trait.name, f"raise from {trait.value}, {rise_price(trait)} DP")
            for trait in traits
        ),
    ]


class Buy(Move, frozen=True, kw_only=True):
    """Spend development points on an Ace, a Joker, a new trait or a better one."""

    word = "buy"
    example = "/buy Mara Joker"
    character: Mine = ""
    ware: Annotated[
        tuple[str, str], Arg(Pick("purchase", _wares), "Ace, Joker, New trait, or a trait to raise")
    ]
    called: Annotated[str, Arg(Name(), "the new trait's name", key="called")] = ""
    breadth: Annotated[Breadth, Arg(Words("breadth", BREADTHS), "the new trait's breadth", key="breadth")] = (
        "narrow"
    )
    tag: Annotated[bool, Arg(Flag(), "the new trait is a Tag Trait", key="tag")] = False

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        richest = max((view.game.characters[each.id].condition.development for each in view.mine), default=0)
        return None if richest >= ACE_PRICE else f"Nothing costs less than {ACE_PRICE} development points."

    def decide(self, turn: Turn[State]) -> None:
        character, (kind, name) = character_for(turn.view(), self.character), self.ware
        trait = character.sheet.trait(name)
        price = (
            rise_price(trait)
            if trait
            else {"ace": ACE_PRICE, "joker": JOKER_PRICE, "new": NEW_TRAIT_PRICE}[kind]
        )
        if price > (points := character.condition.development):
            raise Illegal(f"That costs {price} development points, and {character.name} has {points}.")
        change(turn, character.id, development=character.condition.development - price)
        if kind == "ace":
            if not _has_room(character):
                raise Illegal(
                    f"{character.name} has spent no Ace, and no trait can hold more than it starts with."
                )
            _give_ace(turn, character.id, "", f"{price} DP")
        elif kind == "joker":
            if len(turn.state.jokers) == JOKERS:
                raise Illegal("No Joker is on the table to buy.")
            earn_joker(turn, character.id, f"{price} DP")
        else:
            trait = trait or self._new_trait(character)
            trait = replace(trait, value=trait.value + (2 if trait.breadth == "very narrow" else 1))
            note = f"{character.name} spends {price} DP, and has {trait.name} at {trait.value}."
            save_sheet(
                turn, turn.state.characters[character.id], checked(character.sheet.with_trait(trait)), note
            )
            if trait.needs_star:
                turn.warnings.append(
                    f"{trait.name} needs a starred trick to play an Ace. /trait or /edit adds one."
                )

    def _new_trait(self, character: Character) -> Trait:
        if not self.called:
            raise Illegal("Name the new trait, after “called”.")
        if character.sheet.trait(self.called):
            raise Illegal(f"{character.name} has {self.called} already.")
        group: Group = "tag" if self.tag else "character"
        return Trait(self.called, 0, group, self.breadth)


MOVES = (Award, Regain, Buy, BeginIssueEpisode)
