"""The few facts about a language that its data cannot tell."""

from typing import NamedTuple

# Pairs of a regular expression and its replacement, applied in order.
Substitutions = tuple[tuple[str, str], ...]


class Language(NamedTuple):
    code: str
    name: str

    # Letters and sounds
    vowels: str = "aeiou"
    # The rows of the usual keyboard, which tell a slip of the finger.
    keyboard: tuple[str, ...] = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
    # How 0 to 9 are spelt when they stand for a sound (l8r, 2m1); "|" separates readings.
    digits: tuple[str, ...] = ()
    # Number words, which share the digits' statistics: "two chairs" speaks for "2 chairs".
    numerals: tuple[str, ...] = ()
    # The Windows code page of its text files.
    code_page: str = "cp1252"
    # Puts letters in the order in which they are spoken.
    spoken_order: Substitutions = ()

    # Tokens
    # False if words are written without spaces between them.
    spaced: bool = True
    # False if sentences neither open with a capital nor close with a mark.
    punctuated: bool = True
    # Common words that always have a capital, which a careless writer leaves out first.
    capital_words: tuple[str, ...] = ()
    # The chances above which the prose style ends a sentence inside a line, or else puts a comma.
    # They are chosen with benchmarks/prose.py, and 1 is never.
    break_threshold: float = 1.0
    comma_threshold: float = 1.0
    question_mark: str = "?"
    # Without spaces: the letters, and the smallest run of them that a cut may not divide.
    letters: str = ""
    cluster: str = ""
    # A further pattern for the tokenizer, tried before its pattern for words.
    token: str = ""
    # People often leave no space after a full stop, so "aja.beda" is two words and not a link.
    tight_stops: bool = False
    # A mark that is a token of its own, and that repeats the word before it.
    repeat_mark: str = ""
    # Mends characters that are wrong wherever they stand.
    repairs: Substitutions = ()

    # How words are built
    # The endings of a regular plural.
    plurals: tuple[str, ...] = ()
    # Endings that any word may take after an apostrophe.
    contractions: tuple[str, ...] = ()
    # Words that lose a vowel and join the next with an apostrophe, before one of these letters.
    elisions: tuple[str, ...] = ()
    elides_before: str = ""
    # Endings that attach to almost any word, and so are in no word list.
    clitics: tuple[str, ...] = ()
    # Affixes that derive more words than a dictionary lists. In "mem:p", mem replaces a first p.
    prefixes: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    # Each turns a regular form of a verb, of which the word lists lack many, into its infinitive.
    inflections: Substitutions = ()
    # Words of politeness, of which one is never turned into another.
    particles: tuple[str, ...] = ()
    # Each turns an informal part of a word into a standard one; one of each kind may apply.
    informal_prefixes: Substitutions = ()
    informal_stems: Substitutions = ()
    informal_suffixes: Substitutions = ()
    # Affixes that are often typed apart from their word (di kirim).
    loose_affixes: tuple[str, ...] = ()
    # Characters that double the word before them (teman2).
    doubling: str = ""

    # Which readings are looked for
    # Standard words are often written for others that sound the same (a, à).
    homophones: bool = False
    # Groups of endings that sound the same. Any other homophone needs a row in rules/.
    alike_endings: tuple[tuple[str, ...], ...] = ()
    # Also propose words that are one sound away.
    near_sounds: bool = False
    # Search every source for an unseen word too, at three times the cost of a quick search.
    thorough: bool = True

    # Training
    # Where the standard words come from: "scowl", "pythainlp" or a hunspell dictionary.
    dictionary: str = ""
    # The dictionary lists colloquial forms too, so labelled messages may overrule it.
    loose_dictionary: bool = False
    # A package with a list of common misspellings.
    misspellings: str = ""
    # Pronouns in whose place a person's name could stand.
    pronouns: tuple[str, ...] = ()
    # Faker's locales for the addresses in messages of this language.
    locales: tuple[str, ...] = ()
