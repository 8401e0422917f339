"""French."""

from hybridnorm.languages.record import Language

_ELISIONS = (*"cdjlmnst", "qu", "jusqu", "lorsqu", "puisqu", "quoiqu")

LANGUAGE = Language(
    "fr",
    "Français",
    vowels="aeiouy",
    keyboard=("azertyuiop", "qsdfghjklm", "wxcvbn"),
    digits=("o", "in|un", "de", "troi", "catre", "sin", "si", "sète", "ui", "neuf"),
    numerals=("deux", "trois", "quatre", "cinq", "six", "sept", "huit", "dix"),
    break_threshold=0.6,
    comma_threshold=0.7,
    question_mark=" ?",
    # An elided word is a token of its own: j' ai.
    token=rf"(?i:{'|'.join(_ELISIONS)})['’](?=[^\W\d])",
    # The letter o for a zero in a time: 19h3o.
    repairs=((r"(?<=\dh\d)o$|(?<=\dh)o(?=[\do]$)|(?<=\dho)o$", "0"),),
    plurals=("s", "x"),
    elisions=_ELISIONS,
    elides_before="aeiouyhœ",
    inflections=(
        (r"(?<=\w{5}[ei]r)(?:a[is]?|on[st]|ez|ai[st]|ions|iez|aient)$", ""),
        (r"(?<=\w{6})(?:èrent|aient|assent|âmes|ât|ions|iez|ées|és)$", "er"),
    ),
    homophones=True,
    # Not the silent endings of gender and number: agreement is grammar, and stays.
    alike_endings=(("er", "é", "ez"), ("ais", "ait")),
    dictionary="fr_FR",
    pronouns=("elle",),
    locales=("fr_FR", "fr_CA", "fr_CH"),
)
