"""The facts about each shipped language. No other package names a language."""

import re
from collections.abc import Collection

from hybridnorm.languages import en, fr, id, th
from hybridnorm.languages.record import Language

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Language", "code_of", "language_of"]

LANGUAGES = {module.LANGUAGE.code: module.LANGUAGE for module in (en, fr, id, th)}
DEFAULT_LANGUAGE = en.LANGUAGE.code


def code_of(tag: str, codes: Collection[str] = LANGUAGES) -> str:
    """Which of the codes a locale tag ("en-US", "fr_FR.UTF-8", "ID") names; else the tag."""
    parts = re.split(r"[-_.@]", tag.strip().lower(), maxsplit=2)
    # Android and older Java still give Indonesian its former code.
    language = id.LANGUAGE.code if parts[0] == "in" else parts[0]
    by_lower_case = {code.lower(): code for code in codes}
    return by_lower_case.get("-".join(parts[:2])) or by_lower_case.get(language, tag)


def language_of(code: str) -> Language:
    """The record of a shipped language, or plain defaults for any other."""
    return LANGUAGES.get(code) or Language(code, code)
