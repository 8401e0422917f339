"""Every source's proposals for one word, together."""

from hybridnorm.candidates import affixes, neighbours, sound, spelling
from hybridnorm.candidates.rewrite import Rewriter
from hybridnorm.store.lexicon import Lexeme, Lexicon
from hybridnorm.text.tokens import join

# How many words one source may propose.
_SYMSPELL, _REWRITES, _SPLITS = 6, 4, 2


def symspell(word: str, lexicon: Lexicon, distance: int) -> list[str]:
    """What symspellpy's `lookup` returns, from its index in SQLite."""
    words = lexicon.indexed(spelling.deletes(word, distance))
    return spelling.closest(word, words, distance, lexicon.targets)


def homophones(lexeme: Lexeme, lexicon: Lexicon) -> list[str]:
    """The only slips that a standard word can be: another word's accents or sound."""
    vowels = lexicon.language.vowels
    return lexicon.indexed(spelling.keys(lexeme.word, vowels)[:1] + sound.keys(lexeme.sound)[:1])


def gather(
    lexeme: Lexeme, lexicon: Lexicon, rewriter: Rewriter, usual: dict[str, str], thorough: bool
) -> dict[str, list[str]]:
    """Proposals by source. `usual` maps familiar variants to their usual reading.

    Unless `thorough`, a long word that is one slip from a known one is taken for a typo.
    """
    word, known, language = lexeme.word, lexicon.targets, lexicon.language
    forms = spelling.unstretched(word)
    short = forms[0]
    near = [] if thorough and len(short) > 4 else symspell(short, lexicon, 1)
    splits = sorted(
        spelling.splits(short, known, usual) if language.spaced else (),
        key=lambda parts: max(known.get(part, 0) for part in parts),
    )
    built = [
        *(usual.get(f, f) for f in forms if f != word and (f in usual or lexicon.get(f).zipf)),
        *(join(parts, language) for parts in splits[:_SPLITS] if parts[0] not in language.prefixes),
        *affixes.doubled(short, language.doubling, known, usual),
        *affixes.with_clitics(forms, language.clitics, known, usual),
        *affixes.elided(short, language.elisions, known, usual),
    ]
    if near and len(short) > 5 and short.isalpha():
        return {"spelling": near[:_SYMSPELL] + built}
    # Two edits turn a short word into hundreds of unrelated ones.
    if len(short) > 4:
        near = symspell(short, lexicon, spelling.DISTANCE)
    near = near[:_SYMSPELL]
    if len(forms[-1]) < len(short) - 1:
        near += symspell(forms[-1], lexicon, 1)[:3]
    spoken = sound.read_aloud(short, language.digits)
    shapes = [key for form in spoken for key in spelling.keys(form, language.vowels)]
    sounds = [lexeme.sound, *map(lexicon.pronounce, spoken[1:])]
    # A frequency list, unlike a dictionary, holds variants: lead on from those to their reading.
    onward = [usual[text] for text in near if text in usual and not language.dictionary]
    similar = lexicon.indexed([*shapes, spelling.prefix_key(forms[-1])])
    return {
        "spelling": near + onward + similar + built,
        "sound": lexicon.indexed(k for s in sounds for k in sound.keys(s, language.near_sounds)),
        "rewrite": rewriter.propose(short, known)[:_REWRITES],
        "neighbours": list(neighbours.unpack(lexeme.neighbours)),
    }
