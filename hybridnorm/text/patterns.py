"""What form alone tells: the patterns that cut a text into tokens, in the order they are tried.

A match is one token. Only words are ever changed, so whatever a pattern joins to a symbol or a
space is safe. Every repeat is possessive or bounded, so that time grows linearly on any input.
"""

import re
from typing import NamedTuple

from hybridnorm.languages import Language
from hybridnorm.text.speakers import SPEAKER

# \w leaves out combining marks: Latin and Cyrillic, Hebrew, Arabic, Indic, Thai, then the rest.
_MARKS = (
    r"\u0300-\u036f\u0483-\u0489\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
    r"\u0e31-\u0e3a\u0e47-\u0e4e\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f"
)
LETTER = rf"[\w{_MARKS}]"
_ASSIGNS = r"[ ][-+=!<>:]?=[ ]"
_ENTITY = r"&\#?\w{1,12}+;"
_FILE_ENDINGS = "com|org|net|edu|gov|co|id|io|me|ly|tv|app|info|txt|pdf|jpg|png|docx?|xlsx?|csv|apk"
# Four lone letters can be a question: y r u a doctor.
_MORE_LETTERS = r"(?<!\w\w)(?:[ ][A-Za-z](?![\w'’])){4,}+"
_HEX = "[0-9A-Fa-f]"

# One word with a capital inside it is a name or an identifier: iPhone, sendMsg.
is_camel_case = re.compile(r"[a-z][A-Z]").search


class Pattern(NamedTuple):
    name: str
    # The tests check that it comes out as one token, unchanged.
    example: str
    regex: str


# A speaker's label has a colon or a time.
_NO_SPEAKER = r"\A(?![^:\d]{0,120}+(?:\d++(?![.h]|\sh\s)[^:\d]{0,120}+){0,9}+[:\d])"
# Most tokens, first for speed. It matches nothing that a later pattern would make longer.
_PLAIN = (
    rf"(?:(?<=[ ])|{_NO_SPEAKER})[A-Za-z]++(?=[ ,!?]|\.?\Z|\.[ ])(?!{_ASSIGNS}|{_MORE_LETTERS})"
    r"|[.!?]++(?=[ ]|\Z)|,"
)

PATTERNS = (
    Pattern("speaker", "Wen Yu:", rf"(?<![^\n])(?:{SPEAKER})"),
    Pattern("block of code", "```pls `u` thx```", r"```(?s:.*?)```|``(?s:.+?)``"),
    Pattern("code in backticks", "`pls thx`", r"`++[^`]++`++"),
    Pattern(
        "code in HTML",
        "<code>pls thx</code>",
        r"<(?:code|pre|script|style)\b[^<>]*+>[^<]*+(?:</\w++>)?",
    ),
    Pattern("tag", '<a title="pls thx">', r"</?[A-Za-z!\#@][^<>]*+>"),
    Pattern(
        "letter set in by a quoter", "[b]ecause", rf"\[[A-Za-z]\]{LETTER}++(?![^\[]{{0,200}}+\[/)"
    ),
    Pattern("forum tag", "[/u]", r"\[/?\w{1,8}+(?:=[^\[\]\s]*+)?\]"),
    Pattern("placeholder", "{{ pls }}", r"\{\{[^{}]*+\}\}|\{\w++\}"),
    Pattern("mention", "@\u2068Wen Yu\u2069", r"@?\u2068[^\u2068\u2069\n]{1,100}+\u2069"),
    Pattern("emoji by name", ":thx:", r"(?<!\w):\w{2,40}+:"),
    Pattern("colour code", "\x1b[1m", r"\x1b\[[\d;]{0,20}+[A-Za-z]"),
    Pattern("link", "www.ex.com/pls", r"(?:[A-Za-z]{2,12}+://|(?i:www\.|mailto:))[^\s<>]*+"),
    Pattern(
        "short link", "bit.ly/pls", r"(?:[\w-]{1,63}+\.){1,8}+[A-Za-z]{2,24}+[/?][\w~][^\s<>]*+"
    ),
    Pattern("Windows path", r"C:\pls\msg", r"[A-Za-z]:\\[^\s<>]*+"),
    Pattern("e-mail address", "pls.thx+u@ex.co.uk", r"[\w.+'-]{1,64}+@\w[\w.-]*\w"),
    Pattern(
        "word with an entity",
        "don&#39;t",
        rf"(?:{LETTER}{{0,60}}+(?!&(?:amp|lt|gt|quot|nbsp);){_ENTITY})++{LETTER}*+",
    ),
    Pattern("entity", "&amp;", _ENTITY),
    Pattern(
        "call or index",
        "print(u, len(r))",
        r"[A-Za-z_][A-Za-z\d_.]{0,80}+(?<!\.)"
        r"(?:\((?:[^()\n]{1,200}+|\([^()\n]{0,200}+\)){0,9}+\)|\[[^\[\]\n]{0,80}+\])++",
    ),
    Pattern(
        "assignment",
        "msg = txt",
        rf"[A-Za-z_]\w{{0,60}}+{_ASSIGNS}\w{{0,60}}+(?![(\[.'’])|"
        rf"[A-Za-z_]\w{{0,60}}+{_ASSIGNS.removesuffix('[ ]')}(?=[ ])",
    ),
    Pattern("hardware address", "b4:2e:c8", rf"{_HEX}{{2,4}}+(?::{_HEX}{{2,4}}+){{2,}}+(?!\w)"),
    Pattern(
        "row of bytes",
        "4e b4 2c ff",
        rf"(?={_HEX}?\d){_HEX}{{2}}(?:[ ]{_HEX}{{2}}(?!\w)){{3,}}+",
    ),
    Pattern(
        "British postcode",
        "w8 5tt",
        r"(?i:[a-z]{1,2}\d[a-z\d]?[ ](?!1st|2nd|3rd|\dth)\d[abd-hjlnp-uw-z]{2})(?!\w)",
    ),
    Pattern(
        "emoticon",
        ":-P",
        r"[:;=]['^o-]?+(?:[)(\]/\\|*]++|[DPpOoSsXxbcv3]++(?!\w))|</?3++(?!\d)",
    ),
    Pattern("word spelt out", "b r u n o", rf"[A-Za-z]{_MORE_LETTERS}"),
    Pattern("letter in brackets", "(r)", rf"\([A-Za-z]\){LETTER}*+"),
    Pattern("keycap", "2\ufe0f\u20e3", r"\d\ufe0f?\u20e3"),
)
_MARKS_AND_SYMBOLS = r"[.!?…]++|[^\w\s\x00-\u2100]++|\S"


def token_pattern(language: Language) -> re.Pattern[str]:
    """All the patterns in one, whose only group is the token."""
    regexes = [_PLAIN, *(pattern.regex for pattern in PATTERNS)]
    regexes += [language.token, _word(language), _MARKS_AND_SYMBOLS]
    return re.compile(rf"(?=\S)({'|'.join(filter(None, regexes))})")


def _word(language: Language) -> str:
    """A word with all that is joined to it, which may make it a handle, command or file name."""
    sign = r"[@\#$£€%\\]|(?<!\w)(?:/|--(?=[a-z])|-(?=[a-z]\b))|(?<!\S)!"
    # A stop inside a token makes it a link or a file name, unless a sentence clearly follows.
    stop = r"\.(?!(?<=[a-z]{2}\.)(?:[A-Z][a-z]*+|i)[ ])"
    if language.tight_stops:
        stop = rf"\.(?:(?<![^\W\d]{{2}}\.)|(?=\d|(?i:{_FILE_ENDINGS})\b|\w{{1,63}}+[./]\w))"
    joints = (
        r"\\++['’]|''|::|->",
        # Emphasis may fall on a part of a word: **b**ecause.
        r"\*{2,3}+|~~|\|\||</?(?:[bius]|em|strong|span|mark|su[bp])(?:[ ][^<>]{0,80}+)?>",
        r"['’‘´`′＇ʹ‛/\\@&+=*°\u00ad\u200b-\u200f\u2060\u2011\ufffd-]",
        stop,
        r"(?<=\b\w)\.-",
        r"(?<=\d)[:,](?=\d)",
    )
    return rf"(?:{sign})?{LETTER}++(?:(?:{'|'.join(joints)}){LETTER}++)*+(?:\+\+|[\#%°](?!\w))?"
