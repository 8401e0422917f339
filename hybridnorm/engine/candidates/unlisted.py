"""Readings that no list has. Where words take many endings, most of them are in none."""

from hybridnorm.engine.candidates.rewrite import Rewriter
from hybridnorm.model.lexicon import Lexicon
from hybridnorm.text.spelling import unstretched

# Ten times the Zipf frequency of an everyday word.
_EVERYDAY = 40
_SPELLINGS = 3


def unlisted(word: str, lexicon: Lexicon, rewriter: Rewriter) -> list[str]:
    """The word with its likeliest accents, with the writers' habits undone, and with both."""
    if word in lexicon.targets and lexicon.get(word).zipf >= _EVERYDAY:
        return []
    forms = unstretched(word)
    plain = forms[min(1, len(forms) - 1)]
    accented = lexicon.letters.spellings(plain)[:_SPELLINGS] if lexicon.has_accents else [plain]
    return [*accented, *rewriter.habitual(word), *rewriter.habitual(accented[0])]
