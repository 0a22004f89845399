"""The kinds of value that moves take, above all a roller: `Mara Fencing -2 range`, `Guard`, `Swimming 8`."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from matinee.games.core.characters import ANYONE, ANYONE_I_RUN, NeedsCharacter
from matinee.games.core.kinds import Context, Kind, Name, Number, Option, quoted, unquoted
from matinee.games.core.refusals import Ambiguous, Illegal, Malformed, Refusal
from matinee.games.core.view import View
from matinee.games.scattershot.rules.checks import Use
from matinee.games.scattershot.rules.mib import LARGEST_MODIFIER, MOST_MODIFIERS
from matinee.games.scattershot.sheet import HIGHEST_RATING, LOWEST_RATING
from matinee.games.scattershot.state import Character, Modifier, State
from matinee.text import LONGEST_NAME, best_matches, fold, listed, shortened

RATING = Number(LOWEST_RATING, HIGHEST_RATING, "A Rating")
AMOUNT = Number(-LARGEST_MODIFIER, LARGEST_MODIFIER, "A modifier")

_WORD = re.compile(r'"[^"]*"|“[^“”]*”|\S+')
_SIGNED = re.compile(r"[+-][0-9]+,?")
_LOOSE_SIGN = re.compile(r"[+-]|\w+[+-][0-9]+,?")
_LIKE_VS = {"v", "v.", "vs.", "versus", "against"}
_MOST_WORDS_IN_A_NAME = 12
_LONGEST_ROLLER = 3 * LONGEST_NAME
# A name that is made up on the spot stops short of these, which start the other fields of a roll.
_KEYWORDS = {"vs", "for", "standing", "free", "secretly", "unresisted", "with", "parts", "through"}


class CharacterMove(NeedsCharacter, frozen=True):
    without_character = "You have no character yet. /character makes one."


def characters_of(view: View[State], *, mine: bool = False) -> list[Character]:
    return [each for each in view.game.characters.values() if not mine or view.me.runs(each.id)]


def in_hand(view: View[State], character: str = "") -> Character:
    """The one named, or the one acted as, or the only one that there is to run."""
    mine = characters_of(view, mine=True)
    found = view.game.characters.get(character or view.me.acting or "") or (
        mine[0] if len(mine) == 1 else None
    )
    if found is None:
        raise Illegal("For whom? Name the character, or choose one with /as NAME.")
    return found


def _written(name: str) -> str:
    """In quotes, if any of its words could be read as something else."""
    plain = all(word.isalpha() and word.lower() not in _KEYWORDS for word in name.split())
    return name if plain else quoted(name)


def _invented(words: Sequence[str]) -> str:
    if keyword := next((word for word in words if word.lower() in _KEYWORDS), None):
        raise Malformed(f"Put a name with “{keyword}” in quotes.")
    return unquoted(" ".join(words))


def read_modifiers(text: str, context: Context) -> tuple[Modifier, ...]:
    """`-2 range +1 size`: each amount, and then its name if it has one."""
    words = _WORD.findall(text)
    starts = [at for at, word in enumerate(words) if _SIGNED.fullmatch(fold(word))]
    if words and 0 not in starts:
        raise Malformed(f"Write “{shortened(text)}” with each amount first, such as -2 range +1 size.")
    return tuple(
        Modifier(_invented(words[at + 1 : end]).rstrip(","), AMOUNT.read(words[at].rstrip(","), context))
        for at, end in zip(starts, [*starts[1:], len(words)], strict=False)
    )


def checked_modifiers(modifiers: Sequence[Modifier], context: Context) -> tuple[Modifier, ...]:
    if len(modifiers) > MOST_MODIFIERS:
        raise Illegal(f"A roll takes at most {MOST_MODIFIERS} modifiers.")
    return tuple(
        Modifier(each.name and Name().check(each.name, context), AMOUNT.check(each.amount, context))
        for each in modifiers
    )


def write_modifiers(modifiers: Sequence[Modifier]) -> str:
    return " ".join(map(str, modifiers))


class Uses(Kind[Use]):
    """A roller. The character may be left out where it is plain who is meant; a `target` is always named."""

    greedy = True
    longest_typed = _LONGEST_ROLLER + MOST_MODIFIERS * (LONGEST_NAME + 10)

    def __init__(self, *, mine: bool = False, target: bool = False) -> None:
        self._mine, self._target = mine, target
        self.placeholder = "WHO [ABILITY] [±N WHY…]" if target else "[WHO] ABILITY [±N WHY…]"

    def candidates(self, context: Context) -> list[Character]:
        return characters_of(context.view.of(State), mine=self._mine)

    def implied(self, context: Context) -> Character | None:
        candidates = self.candidates(context)
        acting = next((each for each in candidates if each.id == context.view.me.acting), None)
        return None if self._target else acting or (candidates[0] if len(candidates) == 1 else None)

    def read(self, text: str, context: Context) -> Use:
        words = _WORD.findall(text)
        cut = next((at for at, word in enumerate(words) if at and _SIGNED.fullmatch(fold(word))), len(words))
        modifiers = read_modifiers(" ".join(words[cut:]), context)
        return self.check(replace(self._roller(words[:cut], context), modifiers=modifiers), context)

    def check(self, value: Use, context: Context) -> Use:
        character = next((each for each in self.candidates(context) if each.id == value.character), None)
        if character is None:
            raise Illegal("That character cannot be chosen now.")
        ability = value.ability and Name("ABILITY").check(value.ability, context)
        if value.rating is not None:
            RATING.check(value.rating, context)
        elif (
            not character.sheet.rated(ability)
            and character.sheet.rating is None
            and (ability or not self._target)
        ):
            raise _no_such_rating(character, ability)
        return replace(value, ability=ability, modifiers=checked_modifiers(value.modifiers, context))

    def write(self, value: Use, context: Context) -> str:
        sheet = context.game(State).characters[value.character].sheet
        made_up = " " in value.ability and not sheet.rated(value.ability)
        ability = quoted(value.ability) if made_up else _written(value.ability)
        words = [_written(sheet.name), ability, "" if value.rating is None else str(value.rating)]
        return " ".join(filter(None, [*words, write_modifiers(value.modifiers)]))

    def options(self, context: Context) -> list[Option[Use]]:
        options = []
        implied = self.implied(context)
        for character in sorted(self.candidates(context), key=lambda each: each is not implied):
            sheet, lead = character.sheet, "" if character is implied else f"{character.name} "
            if self._target or sheet.rating is not None:
                options.append(Option(Use(character.id), character.name, str(sheet.rating or "")))
            if not self._target or context.view.me.runs(character.id):
                options += [
                    Option(Use(character.id, each.name), lead + each.name, str(each.rating))
                    for each in sheet.ratings
                ]
        return options

    def _roller(self, words: list[str], context: Context) -> Use:
        if len(text := " ".join(words)) > _LONGEST_ROLLER:
            raise Malformed(f"“{shortened(text)}” is too long to be a name and an ability.")
        implied = self.implied(context)
        if implied and (listed_use := _on_sheet(implied, words)):
            return listed_use
        named = list(self._named(words, context))
        for character, rest in named:
            if not rest:
                return Use(character.id)
            if listed_use := _on_sheet(character, rest):
                return listed_use
        if named:
            return _made_up(*named[0], context)
        self._refuse_another(words, context)
        if implied:
            return _made_up(implied, words, context)
        owners = [] if self._target else [_on_sheet(each, words) for each in self.candidates(context)]
        if len(found := [use for use in owners if use]) == 1:
            return found[0]
        names = [context.view.name_of(use.character) for use in found]
        if names:
            raise Ambiguous(f"Whose {found[0].ability}? Start with {listed(names, 'or')}.")
        # Let the character field raise the refusal, since it lists the names to choose from.
        return Use((ANYONE_I_RUN if self._mine else ANYONE).read(" ".join(words), context))

    def _named(self, words: list[str], context: Context) -> Iterator[tuple[Character, list[str]]]:
        """Each way to read the first words as a character, longest first, with the words left over."""
        for cut in range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1):
            matches = _called(words[:cut], self.candidates(context))
            if len(matches) == 1:
                yield matches[0], words[cut:]

    def _refuse_another(self, words: list[str], context: Context) -> None:
        candidates = self.candidates(context)
        matches = _called(words[:1], characters_of(context.view.of(State)))
        if len(ours := [each.name for each in matches if each in candidates]) > 1:
            raise Ambiguous(f"“{shortened(words[0])}” could be {listed(ours[:6], 'or')}.")
        if matches and not ours:
            raise Illegal(f"You cannot roll for {matches[0].name} here.")


def _called(words: Sequence[str], characters: Sequence[Character]) -> list[Character]:
    text = " ".join(words)
    for wanted in filter(None, (text, unquoted(text))):
        if matches := best_matches(wanted, characters, lambda character: character.name):
            return matches
    return []


def _on_sheet(character: Character, words: Sequence[str]) -> Use | None:
    text = " ".join(words)
    for wanted in filter(None, (text, unquoted(text))):
        matches = best_matches(wanted, character.sheet.ratings, lambda rated: rated.name)
        if len(matches) > 1:
            raise Ambiguous(f"“{shortened(text)}” could be {listed([each.name for each in matches], 'or')}.")
        if matches:
            return Use(character.id, matches[0].name)
    return None


def _made_up(character: Character, words: list[str], context: Context) -> Use:
    """An ability that is not on the sheet, a Rating given on the spot, or both."""
    rating = None
    if words and re.fullmatch(r"[0-9]+", words[-1]):
        words, rating = words[:-1], RATING.read(words[-1], context)
    if listed_use := _on_sheet(character, words):
        return replace(listed_use, rating=rating)
    _refuse_slips(character, words, context)
    return Use(character.id, _invented(words), rating)


def _refuse_slips(character: Character, words: list[str], context: Context) -> None:
    """An extra can roll anything, so a mistyped target or modifier would pass for an ability's name."""
    for at, word in enumerate(words):
        if fold(word) in _LIKE_VS and _called(words[at + 1 : at + 2], characters_of(context.view.of(State))):
            raise Malformed(f"Write vs before the target, not “{word}”.")
        if _LOOSE_SIGN.fullmatch(fold(word)):
            raise Malformed("Write a modifier as one word with a space before it, such as -2 range.")
        if at and (rated := character.sheet.rated(" ".join(words[:at]))):
            raise Malformed(
                f"What is “{shortened(' '.join(words[at:]))}” after {rated.name}? A modifier starts with its "
                "amount, such as -2 range. Put a new ability's name in quotes."
            )


def _no_such_rating(character: Character, ability: str) -> Refusal:
    names = [each.name for each in character.sheet.ratings][:8]
    choose = f"Choose {listed(names, 'or')}; or give" if names else "Give"
    start = (
        f"{character.name} has no “{shortened(ability)}”." if ability else f"What does {character.name} roll?"
    )
    return Malformed(f"{start} {choose} a default Rating, as in {shortened(ability) or 'Swimming'} 8.")


class Modifiers(Kind[tuple[Modifier, ...]]):
    placeholder = "±N WHY…"

    def read(self, text: str, context: Context) -> tuple[Modifier, ...]:
        return read_modifiers(text, context)

    def check(self, value: tuple[Modifier, ...], context: Context) -> tuple[Modifier, ...]:
        return checked_modifiers(value, context)

    def write(self, value: tuple[Modifier, ...], context: Context) -> str:
        return write_modifiers(value)
