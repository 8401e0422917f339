"""Readings of one word, for two tokens that it was broken into."""

from hybridnorm.model import Model

# How many of the commonest words may have had a letter typed as a space.
_COMMON = 10_000


def joined(left: str, right: str, model: Model) -> list[str]:
    lexicon, language = model.lexicon, model.language
    known, whole = lexicon.targets, left + right
    if whole in known:
        return [whole]
    if not whole.isalpha():
        return []
    if left in language.loose_affixes or right in language.loose_affixes:
        takes_clitic = right in language.clitics and left in known and len(left) > 2
        return [whole] if takes_clitic or lexicon.get(whole).standard else []
    if not (_is_shred(left, model) or _is_shred(right, model)):
        return []
    # The space bar in place of a key just above it: accou t.
    keys = language.keyboard[-1][2:]
    return [word for key in keys if (word := left + key + right) in known and known[word] < _COMMON]


def _is_shred(piece: str, model: Model) -> bool:
    if len(piece) < 2 or piece in model.rules.direct:
        return False
    return model.lexicon.targets.get(piece, _COMMON) >= _COMMON // 4
