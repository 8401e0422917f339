"""English."""

from hybridnorm.languages.record import Language

# The semicolon is the key beside the apostrophe: don;t, it;s.
_SLIPPED_APOSTROPHE = (
    r"(?i:[a-z]{1,6}n;t|i;m|(?:i|you|we|they);(?:ve|ll|d|re)"
    r"|(?:it|that|what|he|she|let|there|who|here|where);s)\b"
)

LANGUAGE = Language(
    "en",
    "English",
    digits=("o", "one", "to", "e", "for", "five", "six", "seven", "ate|eight", "nine|ight"),
    numerals=("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    capital_words=("I",),
    break_threshold=0.6,
    comma_threshold=0.76,
    token=_SLIPPED_APOSTROPHE,
    repairs=((r"^([a-z]+);([a-z]+)$", r"\1'\2"),),
    plurals=("s", "es"),
    contractions=("'s", "'d", "'ll", "'re", "'ve"),
    thorough=False,
    dictionary="scowl",
    misspellings="codespell_lib",
    pronouns=("he", "she", "him"),
    locales=("en_US", "en_GB", "en_IN", "en_CA", "en_AU"),
)
