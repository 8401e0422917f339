"""With lang="auto", each message of a chat has its own language, perhaps a trained model's."""

import json
import pickle

import pytest

from hybridnorm import Normalizer
from hybridnorm.conversations import languages_of
from hybridnorm.detection import Detector, detect
from hybridnorm.files import normalize_file
from hybridnorm.server import create_app
from hybridnorm.text.edits import apply

# Speaker, language and text. Alone, the first would be English.
CHAT = [
    ("léa", "fr", "tkt"),
    ("ty", "en", "pls call me when you get home, no cap"),
    ("léa", "fr", "je suis pas la avant demain soir, merci bcp mdr"),
    ("sari", "id", "sy blm terima paketnya"),
    ("ty", "en", "hbu"),
    ("pepe", None, "hola q tal, donde esta mi pedido"),
    ("pepe", None, "y u"),
    ("léa", "fr", "ok"),
    ("léa", "en", "where are you, pls call me tmrw"),
]


def alone(lang, text, style="minimal"):
    return Normalizer(lang, style).normalize(text) if lang else text


def test_a_short_message_has_its_speakers_language_or_the_chats():
    turns = [(speaker, text) for speaker, _, text in CHAT]
    assert languages_of(turns, Detector()) == [lang for _, lang, _ in CHAT]
    assert languages_of([("a", "tkt"), ("b", "je suis pas la")], Detector()) == ["fr", "fr"]
    assert languages_of([("a", "sup"), ("b", "nm hbu")], Detector()) == ["en", "en"]


@pytest.mark.parametrize("style", ["minimal", "prose"])
@pytest.mark.parametrize("form", ["{}: {}\n", "{} — Today at 9:41 PM\r\n{}\r\n\r\n"])
def test_a_pasted_chat(form, style):
    text = "".join(form.format(speaker, said) for speaker, _, said in CHAT)
    expected = "".join(form.format(who, alone(lang, said, style)) for who, lang, said in CHAT)
    normalizer = Normalizer("auto", style)
    result = normalizer.explain(text)
    assert result.text == apply(text, result.edits) == expected
    assert normalizer.normalize(text) == expected == next(normalizer.pipe([text]))
    assert result.lang == "en"
    assert "no cap" in [text[gloss.start : gloss.end] for gloss in result.glosses]
    assert "pedido" not in result.unknown


def test_code_and_fragments_are_no_messages():
    text = "pls run this for me\n```\nmerci bcp pour tout\n```\nDr Sari"
    assert Normalizer("auto").normalize(text) == text.replace("pls", "please")


def test_a_label_has_no_language():
    assert Normalizer("auto").normalize("Дмитрий Иванов: pls") == "Дмитрий Иванов: please"


def whatsapp(turns):
    return "".join(f"1/2/24, 10:00 - {speaker}: {text}\n" for speaker, text in turns)


def telegram(turns):
    messages = [{"type": "message", "date": "", "from": who, "text": text} for who, text in turns]
    return json.dumps({"messages": messages}, ensure_ascii=False)


@pytest.mark.parametrize(
    ("export", "suffix", "jobs"), [(whatsapp, "txt", 2), (telegram, "json", 1)]
)
def test_an_export(tmp_path, export, suffix, jobs):
    source, target = tmp_path / f"in.{suffix}", tmp_path / f"out.{suffix}"
    times = 60  # more than one batch
    source.write_text(export([(who, said) for who, _, said in CHAT] * times), "utf-8")
    normalize_file(Normalizer("auto"), source, target, jobs=jobs)
    expected = [(who, alone(lang, said)) for who, lang, said in CHAT]
    assert target.read_text("utf-8") == export(expected * times)


def test_a_trained_model_joins_the_shipped_ones(trained, run, tmp_path):
    texts = ["belisco fardina montaro selvta", "pls call", "merci bcp", "donde esta mi pedido"]
    expected = [Normalizer(model=trained).normalize(texts[0]), "please call", "merci beaucoup"]
    normalizer = pickle.loads(pickle.dumps(Normalizer("auto", model=trained)))
    results = list(normalizer.explain_all(texts))
    assert [result.lang for result in results] == ["zz", "en", "fr", None]
    assert [result.text for result in results] == [*expected, texts[3]]
    typed = run("normalize", "--json", "--lang", "auto", "--model", trained, texts[0]).stdout
    client = create_app(db=tmp_path / "book.db", lang="auto", model=trained).test_client()
    for answer in json.loads(typed), client.post("/api/normalize", json={"text": texts[0]}).json:
        assert (answer["lang"], answer["text"]) == ("zz", expected[0])


@pytest.mark.parametrize(
    ("code", "words", "text"),
    [
        # One that is otherwise left alone, one that the table lacks, and another script.
        ("dut", "de het een en van ik niet je dat is op", "ik heb mijn pakket nog niet ontvangen"),
        ("sw", "na ya wa kwa ni sana habari yako asante rafiki", "habari yako rafiki, asante sana"),
        ("ru", "и в не на что я", "где мой заказ"),
        ("en-GB", "the of and", "pls call me"),
    ],
)
def test_a_trained_language_is_known_by_its_words(code, words, text):
    detector = Detector(code, {word: rank for rank, word in enumerate(words.split())})
    assert detector.detect(text) == code
    for other in "merci bcp", "sy blm terima paketnya", "Wo ist mein Paket?", "สวัสดีค่ะ":
        assert detector.detect(other) == detect(other)
