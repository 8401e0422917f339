"""Indonesian."""

from hybridnorm.languages.record import Language

# The nasal that meN- and peN- end in, and the first letter of the stem that it may replace.
_NASALS = ("m", "n", "ng", "m:p", "n:t", "ny:s", "ng:k")

LANGUAGE = Language(
    "id",
    "Bahasa Indonesia",
    digits=("o", "i", "dua", "e", "a", "s", "g", "tu", "b", "g"),
    tight_stops=True,
    break_threshold=0.55,
    comma_threshold=0.65,
    clitics=("nya", "ku", "mu", "lah", "kah", "pun"),
    prefixes=(
        # A suffix can also stand alone, as in an order: tingkatkan.
        "",
        *("di", "ke", "se", "ber", "ter", "per", "diper", "memper"),
        *("antar", "pra", "pasca", "non", "anti", "multi", "sub", "swa"),
        *(prefix + nasal for prefix in ("me", "pe") for nasal in _NASALS),
    ),
    suffixes=("kan", "an", "i", "nya"),
    informal_prefixes=(
        # Speech drops the me- of meN- and keeps the nasal: mimpin, nulis, ngambil, nyapu.
        (r"^(?=[mn])", "me"),
        (r"^ny", "menc"),
        # nge- stands for meN- before the consonants that keep their place.
        (r"^nge(?=[bf])", "mem"),
        (r"^nge(?=[cdj])", "men"),
        (r"^nge(?=[gh])", "meng"),
        (r"^nge(?=[lmnrwy])", "me"),
        (r"^ke", "ter"),
        # Chat drops the vowel of di-, and lisps an s.
        (r"^d(?=[^aeiou])", "di"),
        (r"^sy", "s"),
    ),
    informal_suffixes=(
        *((r"in$", suffix) for suffix in ("kan", "i", "")),
        (r"(?:x|na|nye|ny)$", "nya"),
        # Playful spellings of the last sound: emank, abiz, banged, mantab, iyah.
        (r"nk$", "ng"),
        (r"z+$", "s"),
        (r"d$", "t"),
        (r"b$", "p"),
        (r"(?<=[aiu])h$", ""),
    ),
    # Speech also turns the last a of a stem into e (injek, dateng).
    informal_stems=((r"e(?=[^aeiou]{1,2}(?:in|kan|i|nya)?$)", "a"),),
    loose_affixes=("di", "ke", "ber", "ter", "se", "nya", "ku", "mu", "lah", "kah", "kan"),
    doubling="2²",
    thorough=False,
    dictionary="id_ID",
    loose_dictionary=True,
    pronouns=("dia", "ia"),
    locales=("id_ID",),
)
