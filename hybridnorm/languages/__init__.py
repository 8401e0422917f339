"""The facts about each shipped language. No other package names a language."""

from hybridnorm.languages import en, fr, id, th
from hybridnorm.languages.record import Language

__all__ = ["DEFAULT_LANGUAGE", "LANGUAGES", "Language", "language_of"]

LANGUAGES = {module.LANGUAGE.code: module.LANGUAGE for module in (en, fr, id, th)}
DEFAULT_LANGUAGE = en.LANGUAGE.code


def language_of(code: str) -> Language:
    """The record of a shipped language, or plain defaults for any other."""
    return LANGUAGES.get(code) or Language(code, code)
