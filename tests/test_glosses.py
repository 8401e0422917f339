import re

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
    ("en", "stfu its cold af", ["stfu", "af"]),
    ("en", "ur cooked stop glazing", ["cooked", "glazing"]),
    ("en", "thats 🧢", ["🧢"]),
    ("en", "he fell😀💀💀💀🎈🐐 👉🏽👈🏽", ["💀💀💀", "🐐", "👉🏽👈🏽"]),
    ("en", "i got a 5\nkms", ["kms"]),
    ("fr", "j'kiffe ta daronne, c'est carré", ["kiffe", "daronne", "carré"]),
    ("fr", "j'ai envie d'en finir", ["en finir"]),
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
    ("en", "see http://ex.com/💀 and `💀`, and nice hat 🧢"),
    ("fr", "Le sac est lourd, et la situation est grave."),
    ("fr", "Il est temps d’en finir."),
    ("id", "Buaya itu hidup di sungai."),
    ("th", "นกกินขนมปังกับลำไย"),
]

# A message, its term and topic, and a message in which the same word is not that.
CODED = [
    ("i wanna kms", "kms", "self-harm", "i ran 5 kms"),
    ("we have to run and i wanna kms", "kms", "self-harm", "convert miles to kms"),
    ("kms this is awful", "kms", "self-harm", "it is 2.5 kms, or a few kms"),
    ("she od'd last year", "od'd", "self-harm", "she is an odd one"),
    ("i started cutting again", "cutting", "self-harm", "i keep cutting myself shaving"),
    ("my ed is getting bad", "ed", "eating", "Ed is coming"),
    ("I think she has an ED", "ED", "eating", "my ed class is boring"),
    ("i struggled with ana for years", "ana", "eating", "ana is back from spain"),
    ("time to ⭐️ve", "⭐️ve", "eating", "a gold ⭐ for you"),
    ("my plug is outside", "plug", "drugs", "the plug is behind the sofa"),
    ("anyone know a plug", "plug", "drugs", "do u have a plug near the bed"),
    ("whos bringing molly to the rave", "molly", "drugs", "is molly coming to the rave"),
    ("need a 🔌", "🔌", "drugs", "charge your phone 🔌"),
    ("are you high right now", "high", "drugs", "the prices are so high right now"),
    ("she got sa'd", "sa'd", "sex", "she got sad at the party"),
    ("he watches corn", "corn", "sex", "we had corn for dinner"),
    ("we gonna jump him", "jump", "violence", "we gonna jump in the pool"),
    ("ur so regarded", "regarded", "insult", "he is so highly regarded"),
]


@pytest.mark.parametrize(("text", "term", "topic", "plain"), CODED)
def test_context_decides_whether_a_word_is_coded(text, term, topic, plain):
    normalizer = Normalizer()
    (gloss,) = normalizer.explain(text).to_dict()["glosses"]
    assert (gloss["original"], gloss["topic"]) == (term, topic)
    assert normalizer.explain(plain).glosses == []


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


def test_a_word_that_is_explained_is_not_also_unknown():
    result = Normalizer().explain("i dont fw zzxqkv")
    assert ([gloss.original for gloss in result.glosses], result.unknown) == (["fw"], ["zzxqkv"])


def test_lower_case_alone_never_gives_a_topic():
    rows = read_glosses(RULES / "en" / GLOSSES)
    assert [row.term for row in rows if row.topic and re.search("@casual|a-z", row.cues)] == []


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
        ("Tall dude", ["great"]),
        ("I saw a tall dude", ["great"]),
        ("we saw a tall dude in Rome", []),
        ("zorb out", ["to leave"]),
    ],
)
def test_cues_sets_and_the_longest_form(tmp_path, text, meanings):
    rows = "@very\t\tso, very\ntall\tgreat\t\t@very _ ., zorb/zorbs, _ dude & a-z\n"
    rows += "zorb\ta friend\tzorbs\nzorb out\tto leave\n"
    glossary = Glossary(table(tmp_path, rows), TOKENIZER)
    assert [gloss.meaning for gloss in glossary.find(TOKENIZER(text))] == meanings


@pytest.mark.parametrize(
    ("text", "meanings"),
    [
        ("zorb", ["a friend"]),
        ("3 zorb", []),
        ("£3.50 zorb", []),
        ("a zorb for the hill", []),
        ("a zorb" + " and so on" * 6 + " hill", ["a friend"]),
        ("get any zorb at night", ["a drug"]),
        ("get any zorb at noon", ["a friend"]),
        ("get, zorb at night", ["a friend"]),
        ("really blee 😀", ["great"]),
        ("so blee", ["great"]),
        ("blee af", ["great"]),
        ("so blee trees", []),
    ],
)
def test_senses_frames_and_cues_that_forbid_or_look_nearby(tmp_path, text, meanings):
    rows = [
        "@so\t\tso",
        "@very\t\t@so, really",
        "@praised\t\t\t@very _ ., _ af",
        "zorb\ta drug\t\tget * _ & night/party\tdrugs",
        "zorb\ta friend\t\t!# _, !hill/ball",
        "blee\tgreat\t\t@praised",
    ]
    path = table(tmp_path, "\n".join(rows), HEADER.replace("\n", "\ttopic\n"))
    assert list(check(path)) == []
    assert [gloss.meaning for gloss in Glossary(path, TOKENIZER).find(TOKENIZER(text))] == meanings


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
