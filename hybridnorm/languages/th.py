"""Thai."""

from hybridnorm.languages.record import Language

_LEADING_VOWEL = "[เแโใไ]"
_FOLLOWING_VOWEL = "[ะาำๅ]"
# Written above or below a consonant, in this order.
_VOWEL_MARK = "[\u0e31\u0e34-\u0e3a\u0e47]"
_TONE_MARK = "[\u0e48-\u0e4b]"
_MARK = "[\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]"
_SILENCED = ".[\u0e34\u0e38]?\u0e4c"
_ALIKE = ("ไใ", "สศษ", "ทธฑฒ", "ถฐ", "ดฎ", "ตฏ", "นณ", "ยญ", "พภ", "คฆ", "ลฬ")
_ALIKE_AT_THE_END = ("กขค", "ดจชซตถทส", "นรล", "บปพฟ")

LANGUAGE = Language(
    "th",
    "ไทย",
    vowels="ะัาิีึืุูเแโใไ็่้๊๋",
    # The Kedmanee layout.
    keyboard=("/-ภถุึคตจขช", "ๆไำพะัีรนยบล", "ฟหกดเ้่าสวง", "ผปแอิืทมใฝ"),
    spoken_order=(
        # Tone marks and silenced letters go.
        (f"[\u0e47-\u0e4b]|{_SILENCED}", ""),
        # Letters that sound the same become one, and at a word's end many more do.
        *((f"[{alike[1:]}]", alike[0]) for alike in _ALIKE),
        *((f"(?<=..)[{alike[1:]}]$", alike[0]) for alike in _ALIKE_AT_THE_END),
        # A vowel written first follows its consonants.
        (f"({_LEADING_VOWEL})(ห[งญนมยรลว]|[กขคปพตบฟด][รลว](?=.)|[ก-ฮ])", r"\2\1"),
    ),
    code_page="cp874",
    spaced=False,
    punctuated=False,
    letters="[\u0e01-\u0e3a\u0e40-\u0e45\u0e47-\u0e4e]",
    # The vowel mai han-akat always has a consonant after it.
    cluster=(
        f"(?:{_LEADING_VOWEL}++.?|.)(?:\u0e31{_TONE_MARK}?[ก-ฮ](?!{_MARK}|{_FOLLOWING_VOWEL}))?"
        f"(?:{_MARK}|{_FOLLOWING_VOWEL}|{_SILENCED})*+"
    ),
    repeat_mark="ๆ",
    repairs=(
        # Two characters that look like one.
        ("เเ", "แ"),
        (f"\u0e4d({_TONE_MARK}?)า", r"\1ำ"),
        # A mark typed twice, or out of its order.
        (rf"({_MARK})\1+", r"\1"),
        (f"({_TONE_MARK})({_VOWEL_MARK})", r"\2\1"),
        (f"([าำะ])({_TONE_MARK})", r"\2\1"),
        ("ๆๆ+", "ๆ"),
    ),
    particles=("ค่ะ", "คะ", "ครับ", "จ้ะ", "จ๊ะ"),
    near_sounds=True,
    dictionary="pythainlp",
    loose_dictionary=True,
    locales=("th_TH",),
)
