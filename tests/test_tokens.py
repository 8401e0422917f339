import pytest

from hybridnorm import normalize
from hybridnorm.languages import LANGUAGES
from hybridnorm.text.patterns import PATTERNS
from hybridnorm.text.tokens import Tokenizer, fold, is_word

tokenize = Tokenizer(LANGUAGES["en"])

# Each holds something that would change if it stood alone.
SHIELDED = [
    "https://ex.com/u/pls?msg=thx&r=2#tmrw",
    "HTTP://EX.COM/PLS",
    "www.pls.com",
    "bit.ly/pls",
    "pls.com",
    "pls.txt",
    "C:\\pls\\msg",
    "/usr/pls/msg",
    "~/pls",
    "pls@thx.com",
    "pls.thx+u@ex.co.uk",
    "@pls",
    "@pls_thx",
    "#tmrw",
    "$pls",
    "/pls",
    "--pls",
    "pls_thx",
    "pls=thx",
    "`pls thx`",
    "``pls ` thx``",
    "```\npls `thx` tmrw\n```",
    "<u>",
    '<a title="pls thx">',
    "<code>pls thx</code>",
    "<!-- pls -->",
    "&pls;",
    "[u]",
    "[/u]",
    "{pls}",
    "{{ pls }}",
    ":thx:",
    ":-P",
    "(r)",
    "U.S.",
    "R&D",
    "AT&T;",
    "C++",
    "sendMsg",
    "msg[u]",
    "std::msg",
    "msg->txt",
    "haven\\'t",
    "haven′t",
    "can&apos;t",
    "2:30",
    "4,200.20",
    "$2",
    "4%",
    "2/4/24",
    "2\ufe0f\u20e3",
]


@pytest.mark.parametrize("shielded", SHIELDED)
def test_shielded_text_stays(shielded):
    assert normalize(f"pls see {shielded} tmrw") == f"please see {shielded} tomorrow"


@pytest.mark.parametrize(
    "lang, text, tokens",
    [
        ("en", "", ""),
        ("en", "hi,u ok?!", "hi , u ok ?!"),
        ("en", "don’t 'quote' it's", "don’t ' quote ' it's"),
        ("en", "cafe\u0301 nai\u0308ve İstanbul", "cafe\u0301 nai\u0308ve İstanbul"),
        ("en", "ok🇫🇷", "ok 🇫🇷"),
        ("en", "thx👍🏽 ❤️u", "thx 👍🏽 ❤️ u"),
        ("en", "a\r\nb\u2028c\xa0d", "a b c d"),
        ("en", "gr8 b4 2moro :) <3", "gr8 b4 2moro :) <3"),
        ("en", "done.Then go", "done . Then go"),
        ("fr", "j'ai qu’il aujourd'hui", "j' ai qu’ il aujourd'hui"),
        ("id", "aja.beda detik.com", "aja . beda detik.com"),
    ],
)
def test_tokens_and_their_places(lang, text, tokens):
    message = Tokenizer(LANGUAGES[lang])(text)
    assert message.tokens == tokens.split()
    assert "".join(message.pieces) == text
    for i, token in enumerate(message.tokens):
        assert text[slice(*message.span(i, i + 1))] == token


@pytest.mark.parametrize(
    "around",
    [
        "İİ",
        "ß ǅ ﬁ",
        "cafe\u0301",
        "isn’t",
        "👨‍👩‍👧",
        "🇫🇷",
        "\r\n",
        "\t\xa0 ",
        "\0",
        "\ud83d",
        "\u202e",
    ],
    ids=ascii,
)
def test_text_around_an_edit_is_intact(around):
    assert normalize(f"{around} pls {around} tmrw") == f"{around} please {around} tomorrow"


def test_a_key_ignores_case_composition_and_the_shape_of_apostrophes():
    assert fold("CAFE\u0301’S") == fold("caf\xe9`s") == "caf\xe9's"


def test_what_is_a_word():
    assert all(map(is_word, ["gr8", "don’t", "e-mail", "w/o", "cafe\u0301", "น้ำ"]))
    assert not any(map(is_word, ["a_b", "a.com", "@u", "!", "😀", "o" * 61]))


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.name)
def test_the_example_of_each_pattern_is_one_token_and_stays(pattern):
    assert tokenize(f"{pattern.example} pls").tokens == [pattern.example, "pls"]
    assert normalize(f"{pattern.example} tmrw") == f"{pattern.example} tomorrow"


@pytest.mark.parametrize(
    "start, end, tokens", [(0, 2, "ab"), (1, 4, "ab cd"), (2, 3, ""), (3, 6, "cd ,"), (5, 6, ",")]
)
def test_the_tokens_that_a_span_touches(start, end, tokens):
    message = tokenize("ab cd, ef")
    assert [message.tokens[i] for i in message.touched(start, end)] == tokens.split()
