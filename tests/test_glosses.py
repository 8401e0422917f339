import pytest

from hybridnorm import Normalizer
from hybridnorm.contributions.check import check
from hybridnorm.errors import UserError
from hybridnorm.glosses import GLOSSES, SET, Glossary, read_glosses
from hybridnorm.languages import language_of
from hybridnorm.paths import RULES
from hybridnorm.text.tokens import Tokenizer

HEADER = "term\tmeaning\tforms\tcues\n"
TOKENIZER = Tokenizer(language_of("en"))

FOUND = [
    ("en", "ngl that fit is lowkey bussin fr fr no cap", ["fit", "lowkey", "bussin", "no cap"]),
    ("en", "😀 he RIZZED her up", ["RIZZED her up"]),
    ("en", "Yeeted it, bestieeee", ["Yeeted", "bestieeee"]),
    ("en", "its giving spring. it’s giving", ["its giving", "it’s giving"]),
    ("en", "the film was so mid", ["mid"]),
    ("en", "that's cap", ["cap"]),
    ("en", "salty? u have no rizz", ["rizz"]),
    ("en", "no rizz, pure cringe", ["rizz", "cringe"]),
    ("fr", "j'kiffe ta daronne, c'est carré", ["kiffe", "daronne", "carré"]),
    ("id", "jangan baperan, dasar buaya", ["baperan", "buaya"]),
    ("th", "กินแล้วฟินมาก เมื่อวานโดนเท", ["ฟิน", "โดนเท"]),
]
ORDINARY = [
    ("en", "Put the cap on the bottle in mid June."),
    ("en", "The soup is too salty, and the shoes do not fit."),
    ("en", "I bet she ate before the fire was lit."),
    ("en", "We met Stan and Karen at Noob Street."),
    ("en", "no\ncap fits"),
    ("en", "no, cap it"),
    ("en", "see http://rizz.com/yeet @rizz #rizz `no cap` rizz@example.com rizz_level"),
    ("fr", "Le sac est lourd, et la situation est grave."),
    ("id", "Buaya itu hidup di sungai."),
    ("th", "นกกินขนมปังกับลำไย"),
]


@pytest.mark.parametrize("style", ["minimal", "prose"])
@pytest.mark.parametrize(("lang", "text", "terms"), FOUND + [(*row, []) for row in ORDINARY])
def test_slang_is_glossed_at_its_place_in_the_input(lang, text, terms, style):
    glosses = Normalizer(lang, style).explain(text).glosses
    assert [gloss.original for gloss in glosses] == terms
    assert [text[gloss.start : gloss.end] for gloss in glosses] == terms


@pytest.mark.parametrize(("lang", "least"), [("en", 600), ("fr", 150), ("id", 150), ("th", 150)])
def test_the_shipped_tables_are_large_and_every_sure_form_matches(lang, least):
    path, tokenizer = RULES / lang / GLOSSES, Normalizer(lang).tokenizer
    assert sum(not row.term.startswith(SET) for row in read_glosses(path)) >= least
    assert list(check(path)) == []
    glossary = Glossary(path, tokenizer)
    sure = [row for row in read_glosses(path) if not row.cues and not row.term.startswith(SET)]
    for form in (form.lower() for row in sure for form in row.spellings):
        assert [gloss.original for gloss in glossary.find(tokenizer(form))] == [form]


def table(tmp_path, rows, header=HEADER):
    path = tmp_path / GLOSSES
    path.write_text(header + rows, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("so tall", ["great"]),
        ("very tall!", ["great"]),
        ("so tall trees", []),
        ("tall", []),
        ("tall trees, zorbs", ["great", "a friend"]),
        ("zorb out", ["to leave"]),
    ],
)
def test_cues_sets_and_the_longest_form(tmp_path, text, meanings):
    rows = "@very\t\tso, very\ntall\tgreat\t\t@very _ ., slang\nzorb\ta friend\tzorbs\n"
    glossary = Glossary(table(tmp_path, rows + "zorb out\tto leave\n"), TOKENIZER)
    assert [gloss.meaning for gloss in glossary.find(TOKENIZER(text))] == meanings


def test_a_table_that_a_spreadsheet_saved_is_read(tmp_path):
    header = "\ufeffTerm\tMeaning\tForms\tCues\r\n"
    path = table(tmp_path, '\t\t\t\r\nzorb \t"a friend, a ""mate"""\t\t\r\n', header)
    (gloss,) = Glossary(path, TOKENIZER).find(TOKENIZER("hi zorb"))
    assert gloss == (3, 7, "zorb", 'a friend, a "mate"', "")


def test_a_language_without_a_table_has_no_glosses(tmp_path):
    assert Glossary(tmp_path / GLOSSES, TOKENIZER).find(TOKENIZER("rizz")) == []


def test_a_table_without_its_header_is_refused(tmp_path):
    with pytest.raises(UserError, match="must start with term, meaning"):
        Glossary(table(tmp_path, "zorb\ta friend\n", header=""), TOKENIZER)


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("zorb\n", "has no meaning"),
        ("zorb\t" + "long " * 20, "over 80 characters"),
        ("zorb\tfucking good\n", "obscenity"),
        ("zorb\tone\nblee\ttwo\tZorb\n", "duplicate of line 2"),
        ("zorb!\tone\n", "can never match"),
        ("zorb\tone\t\tso\n", "needs one _"),
        ("zorb\tone\t\tso _ & very tall\n", "needs one _"),
        ("zorb\tone\t\t\tsport\n", "is not one of self-harm"),
        ("zorb\tone\t\t@very _\n", "no row defines"),
        ("@very\tso, too\n", "needs its words"),
        ("zorb\tone\t\t\t\tmore\n", "at most 5 cells"),
    ],
)
def test_phrases_check_names_each_fault(tmp_path, rows, fault):
    (finding,) = check(table(tmp_path, rows))
    assert fault in finding.message
