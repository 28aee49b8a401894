"""Completing a command line."""

from gmdash.core.grammar.command import Grammar, reading
from gmdash.core.model.encounter import Encounter
from gmdash.core.text import names
from gmdash.core.text.language import Language
from gmdash.core.text.vocabulary import fold

LONGEST_NAME_IN_WORDS = 4


def completions(line: str, encounter: Encounter, game: Grammar, language: Language) -> tuple[int, list[str]]:
    """Where the word being typed starts, and what it could become."""
    starts = [0, *(index + 1 for index, character in enumerate(line) if character in " ,@")]
    if not fold(line[starts[-1] :]):
        starts = [len(line)]
    # The longest reading first, so that "the b" is one name.
    for start in starts[-LONGEST_NAME_IN_WORDS:]:
        offers = reading(line[:start], encounter, game)[0].offers
        choices = (choice for choices in offers for choice in choices)
        spellings = (choice if isinstance(choice, str) else language.plain(choice) for choice in choices)
        offered = list(dict.fromkeys(spellings))
        matches = names.abbreviated(line[start:], offered) if line[start:] else offered
        if matches:
            return start, matches
    return len(line), []
