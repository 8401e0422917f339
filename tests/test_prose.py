import random

import pytest

from hybridnorm import Normalizer, normalize
from hybridnorm.engine.loading import load_engine
from hybridnorm.paths import DATA
from hybridnorm.prose.style import Prose
from hybridnorm.prose.tagger import TAGGER
from hybridnorm.text.edits import Edit, Suggestion, apply

CHANGED = [
    ("en", "i may go in may", "I may go in May."),
    ("en", "i live in new york", "I live in New York."),
    ("en", "tell us about the us economy", "Tell us about the US economy."),
    ("en", "will you pay the bill", "Will you pay the bill?"),
    ("en", "bill gates will come in march", "Bill Gates will come in March."),
    ("en", "But i'm in london.", "But I'm in London."),
    ("en", "See you on monday.", "See you on Monday."),
    ("en", "SEND THE PDF AND YOUR ID TO THE USA", "Send the PDF and your ID to the USA."),
    ("en", "tHiS iS sO cOoL", "This is so cool."),
    ("en", "that was AMAZING", "That was amazing."),
    ("en", "I LOVE YOU. CALL ME.", "I love you. Call me."),
    ("en", "HELP", "Help."),
    ("en", "reply STOP", "Reply STOP."),
    ("en", "Reply STOP", "Reply STOP."),
    ("en", "iPhone cases for seat B4", "iPhone cases for seat B4."),
    ("en", "hi\nhow are you\n\nsee you", "Hi.\nHow are you?\n\nSee you."),
    ("en", "see you soon 😀", "See you soon. 😀"),
    ("en", 'he said "go home"', 'He said "go home".'),
    ("en", "thanks @bob", "Thanks @bob."),
    ("en", "see http://example.com/lol", "See http://example.com/lol"),
    ("en", "run `echo i lol :)`", "Run `echo i lol :)`."),
    ("en", "<b>hello</b>", "<b>Hello.</b>"),
    ("en", "how are you :)", "How are you? (smile)"),
    ("en", "thanks:)))", "Thanks (smile)."),
    ("en", ":)", "(smile)"),
    ("en", "omg that is funny looool", "Oh my God, that is funny, laughing out loud."),
    ("en", "that is funny lmao", "That is funny lmao."),
    ("en", "did u eat yet im starving", "Did you eat yet? I'm starving."),
    ("en", "where r u im waiting outside", "Where are you? I'm waiting outside."),
    ("en", "i think im sick", "I think I'm sick."),
    ("en", "i will march in march", "I will march in March."),
    ("en", "we will march tomorrow", "We will march tomorrow."),
    ("en", "it was built ca. 1600.", "It was built ca. 1600."),
    ("en", "write to ann@example.com", "Write to ann@example.com"),
    ("en", "[9:43] ann lee: where are you", "[9:43] ann lee: Where are you?"),
    ("en", "12/03/24, 9:43 pm - Lol: pls call", "12/03/24, 9:43 pm - Lol: Please call."),
    ("en", "[9:43] see you soon", "[9:43] See you soon."),
    ("en", "Ann: Hi\r\nBob: how are you?", "Ann: Hi.\r\nBob: How are you?"),
    ("en", "Ann: where are you?", "Ann: Where are you?"),
    ("en", "Ann:\nlol", "Ann:\nLaughing out loud."),
    ("en", "note: bring it", "Note: bring it."),
    ("en", "Mum\n9:43 PM\nThanks", "Mum\n9:43 PM\nThanks."),
    ("en", "Good Morning\nMark Brown\nsarah", "Good Morning.\nMark Brown\nSarah"),
    ("en", "Anna, [12.03.24 21:43]\nsee you at 9:43", "Anna, [12.03.24 21:43]\nSee you at 9:43."),
    ("en", "run\n```\nName: foo\n```", "Run.\n```\nName: foo\n```"),
    (
        "en",
        "hey r u home i left my keys can u check",
        "Hey, are you home? I left my keys. Can you check?",
    ),
    ("en", "Where r u we r all waiting.", "Where are you? We are all waiting."),
    ("en", "wait... what", "Wait... what?"),
    ("en", "this song is 🔥", "This song is 🔥."),
    ("en", "he is the 🐐", "He is the 🐐."),
    ("en", "i ❤️ u", "I ❤️ you."),
    ("en", "my ed is getting bad", "My ed is getting bad."),
    ("en", "send it 2 @\u2068Sam Lee\u2069", "Send it to @\u2068Sam Lee\u2069."),
    ("fr", "est-ce que tu viens à paris", "Est-ce que tu viens à Paris ?"),
    ("fr", "JE SUIS À LYON :)", "Je suis à Lyon (sourire)."),
    (
        "fr",
        "bonjour je suis malade pouvez-vous me rappeler",
        "Bonjour, je suis malade. Pouvez-vous me rappeler ?",
    ),
    ("id", "kamu di mana aku sudah di kantor", "Kamu di mana? Aku sudah di kantor."),
    ("id", "saya ke jakarta hari senin", "Saya ke Jakarta hari Senin."),
    ("id", "lagi malas gerak nih", "Lagi malas gerak nih."),
    ("id", "apa kabar", "Apa kabar?"),
    ("th", "ดีมาก^^", "ดีมาก (ยิ้ม)"),
]
CORRECT = [
    ("en", "OK."),
    ("en", '"Why?" he asked.'),
    ("en", "The WHO and the IT department use SWIFT."),
    ("en", "We sell pens, ink, etc. and ship to the U.S. by air, e.g. on Fridays."),
    ("en", "Well... maybe a lull will do."),
    ("en", "The bill may pass, and we will see."),
    ("en", "It is not for children <3 years old."),
    ("en", "This sentence was broken to fit the width of\nLondon's papers, and\nit goes on."),
    ("en", "Adobe XD is good."),
    ("en", "\"He said 'why? '\" she added."),
    ("en", "12345"),
    ("en", "It was built ca. 1600."),
    ("en", "Note: the shop is shut."),
    ("en", "Did you eat yet I'm starving."),
    ("en", "你好"),
    ("fr", "« Pourquoi ? » demanda-t-il."),
    ("fr", "Il vend des livres, des cartes, etc. et des stylos."),
    ("fr", "Le gouvernement de la république hésite."),
    ("fr", "Vers 800 av. J.-C. naissent les villes."),
    ("fr", "Il a encore Windows XP."),
]


@pytest.mark.parametrize(("lang", "text", "expected"), CHANGED + [(*c, c[1]) for c in CORRECT])
def test_prose_and_its_second_pass(lang, text, expected):
    assert normalize(text, lang, "prose") == expected
    assert normalize(expected, lang, "prose") == expected


@pytest.mark.parametrize(
    "label", ["Ann Lee: ", "Ty 🏀: ", "[9:43] ty: ", "ty — Today at 9:41 PM\n"]
)
@pytest.mark.parametrize("text", ["ty", "k", "u ok", "lol", "WHERE R U", "idk ask ben", "thats 🧢"])
def test_a_label_does_not_change_the_reading(label, text):
    assert normalize(label + text, style="prose") == label + normalize(text, style="prose")


@pytest.mark.parametrize("quantity", ["5 g", "20 ms", "25 m", "5 ng", "5 kms", "3 µg", "10 000"])
@pytest.mark.parametrize("frame", ["{}", "add {}", "it was {} i think", "IT WAS {} IN ALL"])
def test_a_quantity_is_neither_recased_nor_split(frame, quantity):
    assert quantity in normalize(frame.format(quantity), style="prose")


@pytest.mark.parametrize("lang", ["en", "fr", "id"])
def test_a_tagger_is_shipped_and_small(lang):
    assert (DATA / lang / TAGGER).stat().st_size < 3_000_000


def test_a_lone_k_is_no_question():
    assert normalize("k", style="prose").endswith(".")


def test_edits_of_a_chat_have_offsets_into_the_whole_input():
    text = "[9:43] Ann: thx\n[9:44] Bob: did you eat yet im starving"
    edits = Normalizer(style="prose").explain(text).edits
    assert [text[edit.start : edit.end] for edit in edits] == ["thx", "", "did", "", "im", ""]
    assert edits[3][:4] == (text.index(" im"), text.index(" im"), "", "?")


def test_a_kept_phrase_is_not_split():
    n = Normalizer(style="prose", keep=["yet I'm"])
    assert "yet I'm" in n.normalize("did you eat yet I'm starving")


def test_the_users_entries_keep_their_case():
    phrases = {"cx": "customer", "ac": "ACME eShop"}
    n = Normalizer(style="prose", keep=["london", "lol", ":)", "VERY GOOD"], phrases=phrases)
    assert n.normalize("london is VERY GOOD lol :)") == "london is VERY GOOD lol. :)"
    assert n.normalize("cx likes ac") == "Customer likes ACME eShop."
    assert n.normalize("THE CX LIKES THE AC") == "The customer likes the ACME eShop."


def polish(text, edits=(), doubts=()):
    model = load_engine("en").model
    return Prose(model).polish(model.tokenizer(text), [], list(edits), list(doubts))


def test_a_language_without_a_tagger_still_gets_capitals_and_a_stop(monkeypatch, tmp_path):
    monkeypatch.setattr("hybridnorm.prose.style.DATA", tmp_path)
    text = "we go on monday. THEY WILL NOT COME"
    assert apply(text, polish(text)[0]).endswith(". They will not come.")


def test_an_edit_that_gets_a_capital_stays_one_edit():
    edit = Edit(0, 2, "wt", "what", "direct", 0.8, (Suggestion("with", 0.1),))
    edits, _ = polish("wt now?", [edit])
    assert edits == [Edit(0, 2, "wt", "What", "direct", 0.8, (Suggestion("With", 0.1),))]


def test_an_edit_that_gives_an_interjection_is_spelt_out():
    edits, _ = polish("Nice lll.", [Edit(5, 8, "lll", "lol", "direct", 0.8)])
    assert edits == [Edit(4, 8, " lll", ", laughing out loud", "direct", 0.8)]


def test_a_doubt_that_gets_a_capital_becomes_an_edit_with_its_guesses():
    guesses = (Suggestion("were", 0.3),)
    first, second = (Edit(i, i + 3, "wer", "wer", "suggestion", 0.6, guesses) for i in (0, 4))
    edits, doubts = polish("wer wer!", doubts=[first, second])
    assert edits == [Edit(0, 3, "wer", "Wer", "prose", 0.6, (Suggestion("Were", 0.3),))]
    assert doubts == [second]


def test_a_closing_mark_maps_back_to_the_input():
    n = Normalizer(style="prose")
    result = n.explain("where r u")
    assert result.text == "Where are you?"
    assert [result.source_span(*span) for span in ((10, 13), (13, 14))] == [(8, 9), (9, 9)]
    assert n.normalize_tokens(["where", "r", "u", ":)"]) == ["Where", "are", "you?", "(smile)"]


@pytest.mark.parametrize("lang", ["en", "fr", "id", "th"])
def test_edits_are_in_order_and_leave_shielded_spans_alone(lang):
    shielded = ["http://a.com/lol", "@lol", "#london", "`i lol`", "<a href='i'>"]
    words = "i u lol LOL looool mdr PLS wt j' İ ß é\u0301 ดี :) ^^ <3 (smile) . ? ... , \" ( 😀 2"
    words += " Ann: [9:43] 9:43 im starving"
    rng, n = random.Random(0), Normalizer(lang, "prose")
    parts = words.split() + [f" {span} " for span in shielded]
    for _ in range(300):
        text = "".join(p + rng.choice(["", " ", " ", "\n"]) for p in rng.choices(parts, k=8))
        result = n.explain(text)
        assert result.edits == sorted(result.edits, key=lambda edit: edit[:2])
        marked = sorted(result.edits + result.doubts)
        assert all(a.end <= b.start for a, b in zip(marked, marked[1:], strict=False)), text
        assert all(text[edit.start : edit.end] == edit.original for edit in marked), text
        assert all(result.text.count(span) == text.count(span) for span in shielded), text


@pytest.mark.parametrize("lang", ["en", "fr", "id", "th"])
def test_nothing_spelt_out_is_obscene(lang):
    rules = load_engine(lang).model.rules
    assert rules.prose
    assert not [text for text in rules.prose.values() if rules.is_obscene(text.strip("()"))]


def test_a_contraction_is_not_the_name_that_it_starts_with():
    assert normalize("come soon, dont be late", style="prose") == "Come soon, don't be late."
