"""Every source's proposals for one word, together."""

from rapidfuzz.distance import OSA

from hybridnorm.candidates import affixes, neighbours, sound, spelling
from hybridnorm.candidates.rewrite import Rewriter
from hybridnorm.store.lexicon import Lexeme, Lexicon
from hybridnorm.text.tokens import join

# How many words one source may propose, and how many in a hurry.
_SYMSPELL, _REWRITES, _SPLITS, _HURRIED = 6, 4, 2, 4


def symspell(word: str, lexicon: Lexicon, distance: int) -> list[str]:
    """What symspellpy's `lookup` returns, from its index in SQLite."""
    words = lexicon.indexed(spelling.deletes(word, distance))
    return spelling.closest(word, words, distance, lexicon.targets)


def homophones(lexeme: Lexeme, lexicon: Lexicon) -> list[str]:
    """The only slips that a standard word can be: another word's accents or sound."""
    vowels = lexicon.language.vowels
    return lexicon.indexed(spelling.keys(lexeme.word, vowels)[:1] + sound.keys(lexeme.sound)[:1])


def gather(
    lexeme: Lexeme, lexicon: Lexicon, rewriter: Rewriter, usual: dict[str, str]
) -> dict[str, list[str]]:
    """Proposals by source. `usual` maps familiar variants to their usual reading."""
    forms, language = spelling.unstretched(lexeme.word), lexicon.language
    short = forms[0]
    # Two edits turn a short word into hundreds of unrelated ones.
    near = symspell(short, lexicon, spelling.DISTANCE if len(short) > 4 else 1)[:_SYMSPELL]
    if len(forms[-1]) < len(short) - 1:
        near += symspell(forms[-1], lexicon, 1)[:_HURRIED]
    if not language.dictionary:
        # A frequency list, unlike a dictionary, holds variants: lead on to their readings.
        near += [usual[text] for text in near if text in usual]
    spoken = sound.read_aloud(short, language.digits)
    shapes = [key for form in spoken for key in spelling.keys(form, language.vowels)]
    sounds = [lexeme.sound, *map(lexicon.pronounce, spoken[1:])]
    similar = lexicon.indexed([*shapes, spelling.prefix_key(forms[-1])])
    return {
        "spelling": near + similar + _built(lexeme.word, forms, lexicon, usual),
        "sound": lexicon.indexed(k for s in sounds for k in sound.keys(s, language.near_sounds)),
        "rewrite": rewriter.propose(short, lexicon.targets)[:_REWRITES],
        "neighbours": list(neighbours.unpack(lexeme.neighbours)),
    }


def glance(word: str, lexicon: Lexicon, usual: dict[str, str]) -> list[str]:
    """The likeliest few readings, for a third of the work: an unseen word is mostly a typo."""
    forms, language, ranks = spelling.unstretched(word), lexicon.language, lexicon.targets
    short = forms[0]
    # The deletes of one letter also find most of the words that are two edits away.
    words = lexicon.indexed(spelling.deletes(short, 1))
    near = spelling.closest(short, words, 1, ranks)
    # A letter doubled or not is the commonest slip, and goes before commoner words.
    letters = spelling.squeezed(short)
    near = sorted(near, key=lambda text: spelling.squeezed(text) != letters)[:_HURRIED]
    if not near or len(short) < 6 or not short.isalpha() or len(forms) > 1:
        spoken = sound.read_aloud(short, language.digits)[0]
        keys = spelling.keys(spoken, language.vowels) + sound.keys(lexicon.pronounce(word))[:1]
        alike = sorted(
            set(lexicon.indexed(keys)), key=lambda w: (OSA.distance(spoken, w), ranks[w])
        )
        if not near and len(short) > 5:
            near = spelling.closest(short, words, spelling.DISTANCE, ranks)[:2]
        near += alike[:2]
    return near + _built(word, forms, lexicon, usual)


def _built(word: str, forms: list[str], lexicon: Lexicon, usual: dict[str, str]) -> list[str]:
    """Readings made of the word's own parts. `forms` are its unstretched spellings."""
    known, language, short = lexicon.targets, lexicon.language, forms[0]
    splits = sorted(
        spelling.splits(short, known, usual) if language.spaced else (),
        key=lambda parts: max(known.get(part, 0) for part in parts),
    )
    return [
        *(usual.get(f, f) for f in forms if f != word and (f in usual or lexicon.get(f).zipf)),
        *(join(parts, language) for parts in splits[:_SPLITS] if parts[0] not in language.prefixes),
        *affixes.doubled(short, language.doubling, known, usual),
        *affixes.with_clitics(forms, language.clitics, known, usual),
        *affixes.elided(short, language.elisions, known, usual),
    ]
