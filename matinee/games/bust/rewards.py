"""Awards, style points, Issues, and what development points buy."""

from typing import Annotated, Literal, NamedTuple

from msgspec.structs import replace

from matinee.games.bust.events import Told, change, save_sheet
from matinee.games.bust.fields import Mine
from matinee.games.bust.jokers import earn_joker
from matinee.games.bust.picks import TRAIT, hero_for, hero_in, no_character
from matinee.games.bust.sheet import BREADTHS, Breadth, Group, Trait, checked
from matinee.games.bust.state import BUSTER, JOKERS, Hero, State
from matinee.games.core.characters import ANY_CHARACTER
from matinee.games.core.kinds import Context, Flag, Name, Option, Pick, Prose, Words
from matinee.games.core.moves import Arg, Move, Who
from matinee.games.core.refusals import Illegal
from matinee.games.core.seats import EVERYONE
from matinee.games.core.turn import Turn
from matinee.games.core.view import View
from matinee.text import counted

ACE_PRICE, NEW_TRAIT_PRICE, JOKER_PRICE = 150, 150, 200
STYLE_FOR_A_JOKER = 50


class Reason(NamedTuple):
    label: str
    prize: Literal["an Ace", "a Joker", "the Buster's Joker"]

    @property
    def told(self) -> str:
        """As it reads in the middle of a sentence."""
        if "anything" in self.label:
            return "well played"
        return self.label if self.label.startswith(("Issue", "Tag")) else self.label.lower()


REASONS = {
    "daring": Reason("Cool, clever or daring", "an Ace"),
    "difficult": Reason("Difficult challenge", "an Ace"),
    "tag": Reason("Tag Trait played", "an Ace"),
    "objective": Reason("Objective achieved", "an Ace"),
    "confronted": Reason("Issue confronted", "an Ace"),
    "ace": Reason("Ace for anything worthy", "an Ace"),
    "resolved": Reason("Issue resolved", "a Joker"),
    "major": Reason("Major objective achieved", "a Joker"),
    "odds": Reason("Incredible odds beaten", "a Joker"),
    "noble": Reason("Noble risk or sacrifice", "a Joker"),
    "joker": Reason("Joker for anything worthy", "a Joker"),
    "worsened": Reason("Issue worsened", "the Buster's Joker"),
    "failed": Reason("Failed a major objective", "the Buster's Joker"),
    "humiliated": Reason("Humiliated by a trifle", "the Buster's Joker"),
    "cowardly": Reason("Cowardly or selfish play", "the Buster's Joker"),
    "buster": Reason("Buster for anything worthy", "the Buster's Joker"),
}


def rise_price(trait: Trait) -> int:
    return 150 if trait.value <= 5 else 250 if trait.value <= 10 else 400


def depleted(hero: Hero | None) -> list[Option]:
    """The traits that have room for an Ace."""
    if hero is None:
        return []
    return [
        Option(trait.name, trait.name, f"{hero.aces_in(trait)} of {trait.aces} Aces")
        for trait in hero.sheet.traits
        if hero.aces_in(trait) < trait.aces
    ]


def grant_style(turn: Turn[State], id: str, rank: int) -> None:
    """Book a style bonus that primed the cards up to `rank`."""
    hero, points = turn.state.heroes[id], rank - 1
    if points <= 0:
        return
    style = hero.condition.style + points
    note = f"{hero.name} earns {counted(points, 'style point')}."
    change(turn, id, note, "style", style=style, development=hero.condition.development + points)
    if style >= STYLE_FOR_A_JOKER and earn_joker(turn, id, f"{STYLE_FOR_A_JOKER} style points"):
        change(turn, id, style=style - STYLE_FOR_A_JOKER)


def _has_room(hero: Hero) -> bool:
    return hero.aces + hero.condition.aces_owed < hero.sheet.aces


def _give_ace(turn: Turn[State], id: str, trait: str, reason: str) -> None:
    """With no trait named and several to choose from, the Ace is owed until its player picks."""
    hero = turn.state.heroes[id]
    room = depleted(hero)
    if trait := trait or (room[0].value if len(room) == 1 else ""):
        _restore(turn, id, trait, f"{hero.name} earns back an Ace in {trait}: {reason}.")
    else:
        note = f"{hero.name} earns back an Ace: {reason}."
        change(turn, id, note, "awards", aces_owed=hero.condition.aces_owed + 1)


def _restore(turn: Turn[State], id: str, trait: str, note: str) -> None:
    spent = turn.state.heroes[id].condition.aces_spent
    if not spent.get(trait):
        raise Illegal(f"{trait} has all of its Aces.")
    change(turn, id, note, "awards", aces_spent=spent | {trait: spent[trait] - 1})


def _reasons(context: Context) -> list[Option]:
    return [Option(key, reason.label, reason.prize) for key, reason in REASONS.items()]


class Award(Move, frozen=True):
    """Award an Ace or a Joker, for one of the book's reasons."""

    word = "award"
    who = Who.GM
    reason: Annotated[str, Arg(Pick("reason", _reasons))]
    character: Annotated[str, Arg(ANY_CHARACTER, "with none, whoever played last", key="to")] = ""
    trait: Annotated[str, Arg(TRAIT, "where the Ace goes; with none, its player picks", key="in")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def decide(self, turn: Turn[State]) -> None:
        hero, reason = hero_for(turn.view(), self.character), REASONS[self.reason]
        why, prize = reason.told, reason.prize
        if self.reason == "resolved":
            self._resolve(turn, hero)
        if prize != "an Ace":
            if not earn_joker(turn, hero.id if prize == "a Joker" else BUSTER, why):
                note = f"No Joker is free for {hero.name if prize == 'a Joker' else 'the Buster'}: {why}."
                turn.emit(Told(note=note, rule="jokers"), EVERYONE)
        elif _has_room(hero):
            _give_ace(turn, hero.id, self.trait, why)
        else:
            note = f"{hero.name} would earn an Ace ({why}), but has them all."
            turn.emit(Told(note=note, rule="awards"), EVERYONE)

    def _resolve(self, turn: Turn[State], hero: Hero) -> None:
        issue = _open_issue(hero)
        change(
            turn, hero.id, f"{hero.name}'s Issue is resolved: {issue}", "issues", resolved=issue, episodes=0
        )


def _open_issue(hero: Hero) -> str:
    if hero.sheet.issue in ("", hero.condition.resolved):
        raise Illegal(f"{hero.name} has no unresolved Issue. Write one on their sheet.")
    return hero.sheet.issue


class SoloScene(Move, frozen=True):
    """Begin an episode of an Issue. /award later marks it confronted, worsened or resolved."""

    word = "issue"
    character: Mine = ""
    about: Annotated[str, Arg(Prose("TEXT", 300), "what they try this time", key="about")] = ""

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return no_character(view)

    def decide(self, turn: Turn[State]) -> None:
        hero = hero_for(turn.view(), self.character)
        issue, number = _open_issue(hero), hero.condition.episodes + 1
        note = f"{hero.name}'s Issue, episode {number}: {self.about or issue}"
        change(turn, hero.id, note, "issues", episodes=number)


def owed_aces(view: View[State]) -> list[Hero]:
    mine = (view.game.heroes[each.id] for each in view.mine)
    return [hero for hero in mine if hero.condition.aces_owed and depleted(hero)]


def _owed_hero(context: Context) -> Hero | None:
    owed = owed_aces(context.view)
    return hero_in(context) if context.values.get("character") or not owed else owed[0]


class Regain(Move, frozen=True, kw_only=True):
    """Put an Ace that was earned back into a trait."""

    word = "regain"
    character: Mine = ""
    trait: Annotated[str, Arg(Pick("trait", lambda context: depleted(_owed_hero(context))))]

    @classmethod
    def barred(cls, view: View[State]) -> str | None:
        return None if owed_aces(view) else "No Ace is waiting to be put back."

    def decide(self, turn: Turn[State]) -> None:
        view = turn.view()
        hero = hero_for(view, self.character or owed_aces(view)[0].id)
        if not hero.condition.aces_owed:
            raise Illegal(f"{hero.name} has no Ace waiting to be put back.")
        change(turn, hero.id, aces_owed=hero.condition.aces_owed - 1)
        _restore(turn, hero.id, self.trait, f"{hero.name} puts the Ace in {self.trait}.")


def _wares(context: Context) -> list[Option]:
    hero = hero_in(context)
    traits = hero.sheet.traits if hero else ()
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
        richest = max((view.game.heroes[each.id].condition.development for each in view.mine), default=0)
        return None if richest >= ACE_PRICE else f"Nothing costs less than {ACE_PRICE} development points."

    def decide(self, turn: Turn[State]) -> None:
        hero, (kind, name) = hero_for(turn.view(), self.character), self.ware
        trait = hero.sheet.trait(name)
        price = (
            rise_price(trait)
            if trait
            else {"ace": ACE_PRICE, "joker": JOKER_PRICE, "new": NEW_TRAIT_PRICE}[kind]
        )
        if price > hero.condition.development:
            raise Illegal(
                f"That costs {price} development points, and {hero.name} has {hero.condition.development}."
            )
        change(turn, hero.id, development=hero.condition.development - price)
        if kind == "ace":
            if not _has_room(hero):
                raise Illegal(
                    f"{hero.name} has spent no Ace, and no trait can hold more than it starts with."
                )
            _give_ace(turn, hero.id, "", f"{price} DP")
        elif kind == "joker":
            if len(turn.state.jokers) == JOKERS:
                raise Illegal("No Joker is on the table to buy.")
            earn_joker(turn, hero.id, f"{price} DP")
        else:
            trait = trait or self._new_trait(hero)
            trait = replace(trait, value=trait.value + (2 if trait.breadth == "very narrow" else 1))
            note = f"{hero.name} spends {price} DP, and has {trait.name} at {trait.value}."
            save_sheet(turn, hero.id, checked(hero.sheet.with_trait(trait)), note=note)
            if trait.needs_star:
                turn.warnings.append(
                    f"{trait.name} needs a starred trick to play an Ace. /trait or /edit adds one."
                )

    def _new_trait(self, hero: Hero) -> Trait:
        if not self.called:
            raise Illegal("Name the new trait, after “called”.")
        if hero.sheet.trait(self.called):
            raise Illegal(f"{hero.name} has {self.called} already.")
        group: Group = "tag" if self.tag else "character"
        return Trait(self.called, 0, group, self.breadth)


MOVES = (Award, Regain, Buy, SoloScene)
