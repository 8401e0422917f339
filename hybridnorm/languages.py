"""The few facts about a language that its data cannot tell."""

from typing import NamedTuple


class Language(NamedTuple):
    code: str
    name: str
    vowels: str = "aeiou"
    # How 0 to 9 are spelt when they stand for a sound (l8r, 2m1); "|" separates readings.
    digits: tuple[str, ...] = ()
    # Number words, which share the digits' statistics: "two chairs" speaks for "2 chairs".
    numerals: tuple[str, ...] = ()
    # Where training finds the standard words: "scowl", "pythainlp" or a hunspell dictionary.
    dictionary: str = ""
    # False if words are written without spaces between them.
    spaced: bool = True
    # False if sentences neither open with a capital nor close with a mark.
    punctuated: bool = True
    # Common words that always have a capital, which a careless writer leaves out first.
    capital_words: tuple[str, ...] = ()
    # The chance above which sentences that run together are separated. It stays at 1, for never,
    # unless benchmarks/prose.py finds a value at which 85% of the breaks in messages are right.
    break_threshold: float = 1.0
    # Words that lose a vowel and join the next with an apostrophe.
    elisions: tuple[str, ...] = ()
    # Standard words are often written for others that sound the same (a, à).
    homophones: bool = False
    # Search every source for an unseen word too, at three times the cost of a glance.
    thorough: bool = True
    # Also propose words that are one sound away.
    near_sounds: bool = False
    # Substitutions that put letters in the order in which they are spoken.
    spoken_order: tuple[tuple[str, str], ...] = ()
    # The dictionary lists colloquial forms too, so labelled messages may overrule it.
    loose_dictionary: bool = False
    # People often leave no space after a full stop, so "aja.beda" is two words and not a link.
    tight_stops: bool = False
    # Endings that attach to almost any word, and so are in no word list.
    clitics: tuple[str, ...] = ()
    # Affixes that derive more words than a dictionary lists. In "mem:p", mem replaces a first p.
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    # Characters that double the word before them (teman2).
    doubling: str = ""
    # A mark that is a token of its own, and that may take a space before it.
    detached: str = ""
    # A pattern for mistyped tokens that are not words, and what to put in its place.
    repair: tuple[str, str] | None = None


LANGUAGES = {
    language.code: language
    for language in (
        Language(
            "en",
            "English",
            digits=("o", "one", "to", "e", "for", "five", "six", "seven", "ate|eight", "nine|ight"),
            numerals=("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
            dictionary="scowl",
            capital_words=("I",),
            break_threshold=0.86,
            thorough=False,
        ),
        Language(
            "fr",
            "Français",
            vowels="aeiouy",
            digits=("o", "in|un", "de", "troi", "catre", "sin", "si", "sète", "ui", "neuf"),
            numerals=("deux", "trois", "quatre", "cinq", "six", "sept", "huit", "dix"),
            dictionary="fr_FR",
            elisions=(*"cdjlmnst", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu"),
            homophones=True,
            repair=(r"(?<=\dh\d)o$|(?<=\dh)o(?=[\do]$)|(?<=\dho)o$", "0"),
        ),
        Language(
            "id",
            "Bahasa Indonesia",
            digits=("o", "i", "dua", "e", "a", "s", "g", "tu", "b", "g"),
            dictionary="id_ID",
            thorough=False,
            loose_dictionary=True,
            tight_stops=True,
            clitics=("nya", "ku", "mu", "lah", "kah", "pun"),
            prefixes=(
                *("di", "ke", "se", "ber", "ter", "per", "diper", "memper"),
                *(f"{a}e{b}" for a in "mp" for b in ("m", "n", "ng", "m:p", "n:t", "ny:s", "ng:k")),
            ),
            suffixes=("kan", "an", "i"),
            doubling="2²",
        ),
        Language(
            "th",
            "ไทย",
            vowels="ะัาิีึืุูเแโใไ็่้๊๋",
            dictionary="pythainlp",
            spaced=False,
            punctuated=False,
            near_sounds=True,
            # Tone marks and silenced letters go; a vowel written first follows its consonants.
            spoken_order=(
                ("[\u0e47-\u0e4b]|.[\u0e34\u0e38]?\u0e4c", ""),
                ("([เแโใไ])(ห[งญนมยรลว]|[กขคปพตบฟด][รลว](?=.)|[ก-ฮ])", r"\2\1"),
            ),
            loose_dictionary=True,
            detached="ๆ",
        ),
    )
}


def language_of(code: str) -> Language:
    """The record of a shipped language, or plain defaults for any other."""
    return LANGUAGES.get(code) or Language(code, code)
