"""Every source's proposals for one word, together."""

from hybridnorm.candidates import affixes, neighbours, sound, spelling
from hybridnorm.candidates.rewrite import Rewriter
from hybridnorm.languages import Language
from hybridnorm.store.lexicon import Lexeme, Lexicon
from hybridnorm.text.tokens import join

# How many words one source may propose. More added no answers on the English dev files.
_SYMSPELL, _REWRITES, _SPLITS = 6, 4, 2


def symspell(word: str, lexicon: Lexicon, distance: int) -> list[str]:
    """What symspellpy's `lookup` returns, from its index in SQLite."""
    words = lexicon.indexed(spelling.deletes(word, distance))
    return spelling.closest(word, words, distance, lexicon.targets)


def homophones(lexeme: Lexeme, lexicon: Lexicon, language: Language) -> list[str]:
    """The only slips that a standard word can be: another word's accents or sound."""
    keys = spelling.keys(lexeme.word, language.vowels)[:1] + sound.keys(lexeme.sound, False)[:1]
    return lexicon.indexed(keys)


def gather(
    lexeme: Lexeme, lexicon: Lexicon, language: Language, rewriter: Rewriter, usual: dict[str, str]
) -> dict[str, list[str]]:
    """Proposals by source. `usual` maps familiar variants to their usual reading."""
    word, known = lexeme.word, lexicon.targets
    forms = spelling.unstretched(word)
    spoken = sound.read_aloud(forms[0], language.digits)
    # Two edits turn a short word into hundreds of unrelated ones.
    distance = spelling.DISTANCE if len(forms[0]) > 4 else 1
    shapes = [key for form in spoken for key in spelling.keys(form, language.vowels)]
    sounds = [lexeme.sound, *map(lexicon.pronounce, spoken[1:])]
    splits = sorted(
        spelling.splits(forms[0], known, usual) if language.spaced else (),
        key=lambda parts: max(known.get(part, 0) for part in parts),
    )
    return {
        "spelling": [
            *symspell(forms[0], lexicon, distance)[:_SYMSPELL],
            *lexicon.indexed([*shapes, spelling.prefix_key(forms[-1])]),
            *(usual.get(f, f) for f in forms if f != word and (f in usual or lexicon.get(f).zipf)),
            *(join(parts, language) for parts in splits[:_SPLITS]),
            *affixes.doubled(forms[0], language.doubling, known, usual),
            *affixes.with_clitics(forms, language.clitics, known, usual),
            *affixes.elided(forms[0], language.elisions, known, usual),
        ],
        "sound": lexicon.indexed(k for s in sounds for k in sound.keys(s, language.near_sounds)),
        "rewrite": rewriter.propose(forms[0], known)[:_REWRITES],
        "neighbours": list(neighbours.unpack(lexeme.neighbours)),
    }
