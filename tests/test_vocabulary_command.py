"""hybridnorm vocabulary"""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from hybridnorm import Normalizer
from hybridnorm.cli import main

MESSAGES = [
    "Can I pay with Zelquo?",
    "pls send my refund to my Zelquo account",
    "Is Zelquo's app safe",
    "is zelqou free",
    "What is the Warranty on the mattress",
    "Mattress Warranty",
    "thx, does the mattress come with a pillow",
    "the matress is too hard lol",
    "I want a PILLOW tmrw",
    "Do you offer EMI on a pillow",
    "how does EMI work",
    "Can I use Apple Pay for it",
    "Apple Pay was declined",
    "is it availble at https://example.com/frobnitz",
    "soooo slow, my order is AB12345",
]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    return CliRunner().invoke(main, ["vocabulary", *arguments])


def terms_of(content, *options, name="in.txt"):
    text = content if isinstance(content, str) else "\n".join(content)
    Path(name).write_text(text, encoding="utf-8")
    result = run(name, "-o", "terms.txt", *options)
    assert result.exit_code == 0, result.output
    lines = Path("terms.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line and not line.startswith("# ")}


def test_lists_unusual_words_overused_words_and_names_with_their_capitals():
    assert {"Zelquo", "EMI", "mattress", "warranty", "pillow", "Apple Pay"} <= terms_of(MESSAGES)


def test_leaves_out_texting_typos_common_words_links_and_codes():
    unwanted = "pls thx tmrw lol soooo zelqou matress availble the want frobnitz ab12345 zelquo's"
    assert not {term.lower() for term in terms_of(MESSAGES)} & set(unwanted.split())


def test_the_file_is_a_vocabulary():
    terms_of(MESSAGES)
    assert Normalizer(vocabulary="terms.txt").normalize("pay by zelqou") == "pay by Zelquo"


def test_leaves_out_sentences_in_another_script():
    assert terms_of([*MESSAGES, "我的订单在哪里"]) == terms_of(MESSAGES)


def test_a_text_without_words_has_no_terms():
    assert terms_of("12 34\n?!\n") == set()


def test_the_style_changes_nothing():
    assert terms_of(MESSAGES, "--style", "prose") == terms_of(MESSAGES)


@pytest.mark.parametrize(
    ("word", "listed"),
    [
        ("Delivry", True),
        ("Tmrw", True),
        ("tmrw", False),
        ("IDK", False),
        ("LOL", False),
        ("recieve", False),
    ],
)
def test_a_frequent_word_that_would_be_mended_is_listed_if_it_is_a_name(word, listed):
    frames = ("open the {} app", "is {} down", "my {} card is lost", "how do I join {} today")
    assert (word in terms_of([frame.format(word) for frame in frames])) == listed


def test_a_name_that_is_always_in_lower_case_is_listed_if_it_is_frequent():
    frames = ("when will my {} arrive", "I cannot find the {}", "what does a {} cost")
    assert "blankett" not in terms_of([frames[0].format("blankett")])
    assert "sleepwel" in terms_of([frame.format("sleepwel") for frame in frames])


def test_a_frequent_typo_of_a_commoner_name_is_left_out():
    texts = [
        f"is my {word} card {n} lost" for n, word in enumerate(["Zelquo"] * 8 + ["zelqou"] * 3)
    ]
    assert {"Zelquo", "zelqou"} & terms_of(texts) == {"Zelquo"}


def test_reads_a_table_without_a_header_from_its_first_row():
    terms = terms_of("I use Zelquo\tpay_online\nmy pillow is flat\tbad_item\n", name="in.tsv")
    assert {"Zelquo", "pillow"} <= terms
    assert not any("_" in term for term in terms)


def test_reads_a_catalogue_whole_or_by_column():
    table = "product,maker\nZelquo Pillow,Vantrix\nZelquo Duvet,Vantrix\n"
    assert {"Zelquo", "Vantrix", "pillow", "duvet"} <= terms_of(table, name="in.csv")
    assert terms_of(table, "--column", "maker", name="in.csv") == {"Vantrix"}
    records = json.dumps([{"product": "Zelquo", "maker": "Vantrix"}])
    assert {"Zelquo", "Vantrix"} <= terms_of(records, name="in.json")


def test_reads_only_the_messages_of_a_log():
    log = "customer,message\nOkonkwo,my pillow is flat\n"
    assert "Okonkwo" not in terms_of(log, name="in.csv")


@pytest.mark.parametrize(
    ("name", "page"),
    [
        (
            "help.HTML",
            "<style>.frobnitz {}</style><h1>Zelquo</h1><p>A <b>p</b>illow &amp; a\nduvet"
            '<li>with <a href="frobnitz">it</a> <code>frobnitz</code><script>frobnitz</script>',
        ),
        (
            "help.md",
            "# Zelquo\n\nA _pillow_ and a [duvet](frobnitz) `frobnitz`\n\n```\n\nfrobnitz\n```\n",
        ),
    ],
)
def test_reads_the_prose_of_a_page(name, page):
    assert terms_of(page, name=name) == {"Zelquo", "pillow", "duvet"}


def test_each_language_is_judged_by_its_own_model():
    texts = ["slt, mon matelas est trop dur", "thx, my pillow is too flat"]
    terms = terms_of(texts, "--lang", "auto")
    assert {"matelas", "pillow"} <= terms
    assert not {"slt", "thx", "mon", "est"} & terms


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ("in.txt -o in.txt", "would replace the input"),
        ("in.txt gone.md -o terms.txt", "there is no file gone.md"),
        ("in.txt empty.html -o terms.txt", "empty.html has no text"),
        ("in.pdf -o terms.txt", ".html"),
        ("in.csv --column nope -o terms.txt", "there is no column 'nope'"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(arguments, problem):
    files = {"in.txt": "a", "in.pdf": "b", "in.csv": "c,d", "empty.html": "<p>", "terms.txt": "e"}
    for name, content in files.items():
        Path(name).write_text(content)
    result = run(*arguments.split())
    assert result.exit_code == 1
    assert problem in result.output
    assert {path.name: path.read_text() for path in Path().iterdir()} == files
