"""Every source's proposals for one word, together."""

from collections.abc import Mapping
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hybridnorm.engine.candidates import affixes, neighbours, splits
from hybridnorm.engine.candidates.rewrite import Rewriter
from hybridnorm.model.lexicon import Lexeme, Lexicon
from hybridnorm.text import sound, spelling
from hybridnorm.text.tokens import join

# How many words each source may propose, and SymSpell in a quick search.
_SYMSPELL, _REWRITES, _SPLITS, _QUICK = 6, 4, 2, 4
# Two edits turn a shorter word into hundreds of unrelated ones.
_LONG_ENOUGH = 5


@lru_cache(maxsize=1)  # the gate asks first, and then the search
def symspell(word: str, lexicon: Lexicon, distance: int) -> list[str]:
    """What symspellpy's `lookup` returns: the words within the distance, nearest then commonest."""
    words = lexicon.deletes.find(word, distance)
    near = process.extract(word, words, scorer=OSA.distance, score_cutoff=distance, limit=None)
    return [text for text, _, _ in near]


def homophones(lexeme: Lexeme, lexicon: Lexicon) -> list[str]:
    """The only slips that a standard word can be: other accents, or a like-sounding ending."""
    word, language = lexeme.word, lexicon.language
    alike = lexicon.similar.find(spelling.keys(word, language.vowels)[:1])
    accented = [text for text in alike if spelling.bare(text) == spelling.bare(word)]
    endings = affixes.other_endings(word, language.alike_endings)
    return accented + [text for text in endings if text in lexicon.targets]


def full_search(
    lexeme: Lexeme, lexicon: Lexicon, rewriter: Rewriter, usual: Mapping[str, str]
) -> dict[str, list[str]]:
    """Proposals by source. `usual` maps familiar variants to their usual reading."""
    forms, language = spelling.unstretched(lexeme.word), lexicon.language
    short = forms[0]
    near = symspell(short, lexicon, 2 if len(short) >= _LONG_ENOUGH else 1)[:_SYMSPELL]
    if len(forms[-1]) < len(short) - 1:
        near = near + symspell(forms[-1], lexicon, 1)[:_QUICK]
    # A frequency list, unlike a dictionary, holds variants: lead on to their readings.
    near += [usual[text] for text in near if text in usual]
    spoken = sound.read_aloud(short, language.digits)
    shapes = [key for form in spoken for key in spelling.keys(form, language.vowels)]
    similar = lexicon.similar.find([*shapes, spelling.prefix_key(forms[-1])])
    sounds = [lexeme.sound, *map(lexicon.pronounce, spoken[1:])]
    sound_keys = [key for phones in sounds for key in sound.keys(phones, language.near_sounds)]
    return {
        "spelling": near + similar + _from_parts(lexeme.word, forms, lexicon, usual),
        "sound": lexicon.similar.find(sound_keys),
        "rewrite": rewriter.propose(short, lexicon.targets)[:_REWRITES],
        "neighbours": list(neighbours.unpack(lexeme.neighbours)),
    }


def quick_search(lexeme: Lexeme, lexicon: Lexicon, usual: Mapping[str, str]) -> list[str]:
    """The likeliest few readings, for a third of the work: a rare word is mostly a typo."""
    word, language = lexeme.word, lexicon.language
    forms = spelling.unstretched(word)
    short = forms[0]
    near = symspell(short, lexicon, 1)
    if len(near) > _QUICK:
        # A letter doubled or not is the commonest slip, and goes before commoner words.
        letters = spelling.squeezed(short)
        near = sorted(near, key=lambda text: spelling.squeezed(text) != letters)[:_QUICK]
    found = near + list(neighbours.unpack(lexeme.neighbours))
    if not near and splits.rarity(short, lexicon.targets) < splits.COMMON:
        return found + _from_parts(word, forms, lexicon, usual)
    if not near and len(short) > _LONG_ENOUGH:
        found += symspell(short, lexicon, 2)[:3]
    if not near or len(short) <= _LONG_ENOUGH or not short.isalpha() or len(forms) > 1:
        spoken = sound.read_aloud(short, language.digits)[0]
        keys = spelling.keys(spoken, language.vowels) + sound.keys(lexicon.pronounce(word))
        alike = list(dict.fromkeys(lexicon.similar.find(keys)))
        closest = process.extract(spoken, alike, scorer=OSA.distance, score_cutoff=4, limit=2)
        found += [text for text, _, _ in closest]
    return found + _from_parts(word, forms, lexicon, usual)


def _from_parts(
    word: str, forms: list[str], lexicon: Lexicon, usual: Mapping[str, str]
) -> list[str]:
    """Readings made of the word's own parts. `forms` are its unstretched spellings."""
    known, language, short = lexicon.targets, lexicon.language, forms[0]
    plain = [form for form in forms if form != word and (form in usual or lexicon.get(form).zipf)]
    found = [usual.get(form, form) for form in plain]
    if short != word and not plain:
        found.append(forms[min(1, len(forms) - 1)])  # a name, or some other word that we lack
    found += _split(short, lexicon, usual)
    if "-" in short:
        found += _in_compound(short, lexicon, usual)
    if language.doubling:
        found += affixes.doubled(short, language.doubling, known, usual)
    if language.clitics:
        found += affixes.with_clitics(forms, language.clitics, known, usual)
    if language.elisions:
        for form in (short, lexicon.accented(short)):
            found += affixes.elided(form, language.elisions, known, usual)
    if language.informal_prefixes:
        formal = affixes.formal(forms[-1], language)
        found += (text for text in formal if lexicon.get(text).standard)
    return found


def _split(word: str, lexicon: Lexicon, usual: Mapping[str, str]) -> list[str]:
    known, language = lexicon.targets, lexicon.language
    if not language.spaced:
        return []
    halves = splits.in_two(word, known, usual)[:_SPLITS]
    found: list = [parts for parts in halves if parts[0] not in language.prefixes]
    found += splits.after_number(word, known)
    if len(word) >= _LONG_ENOUGH:
        found += splits.at_space_bar(word, known, language.keyboard[-1][2:])
    if len(word) > _LONG_ENOUGH and not halves:
        found += splits.in_several(word, known)
    return [join(parts, language) for parts in found]


def _in_compound(word: str, lexicon: Lexicon, usual: Mapping[str, str]) -> list[str]:
    """The word with its one unknown part mended: chek-in."""
    parts = word.split("-")
    unknown = [i for i, part in enumerate(parts) if part not in lexicon.targets]
    if len(unknown) != 1 or len(part := parts[unknown[0]]) < 2:
        return []
    mended = [usual[part]] if part in usual else []
    mended += symspell(part, lexicon, 1)[:_SYMSPELL]
    before, after = parts[: unknown[0]], parts[unknown[0] + 1 :]
    return ["-".join([*before, text, *after]) for text in mended if " " not in text]
