"""The language of this process, and its gettext catalog."""

import gettext
from functools import cache
from pathlib import Path

DOMAIN = "gmdash"
CATALOGS = Path(__file__).parent.parent / "locale"
LANGUAGES = ("en", "fr")

current = "en"


def use(language: str) -> None:
    global current
    current = language


@cache
def catalog(language: str) -> gettext.NullTranslations:
    return gettext.translation(DOMAIN, CATALOGS, [language], fallback=True)


def spellings(context: str, word: str, language: str) -> list[str]:
    """How a fixed word is written in a language. The first is shown; all can be typed."""
    return catalog(language).pgettext(context, word).replace("_", " ").split("|")
