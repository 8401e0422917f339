"""Choosing a message's language."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from optional import require

from hybridnorm.detection import detect, words
from hybridnorm.languages import LANGUAGES

MESSAGES = {
    "en": [
        "wt did u sy",
        "WHERE IS MY PARCEL",
        # Too little to tell.
        *("", " \n", "ok", "thx", "pls", "2moro?", "12345", "👍", "no", "hi", "y", "k", "ur"),
        # Mixtures.
        "mera order kab aayega pls batao",
        "bhai refund abhi tak nahi mila",
        "abeg wetin dey happen to my order",
        "wah so shiok lah later go makan",
        "pls check naman yung order ko kasi late na",
        # Names and addresses.
        "pls send it to Jean-Pierre Lefebvre",
        "my name is Maria de los Santos",
        "Giuseppe pls call",
        "ship to 12 Rue de la Paix, Paris",
        "deliver to Jalan Merdeka 5, Jakarta Selatan",
        "pls tell Дмитрий",
        # Links, handles and code.
        "pls see https://example.fr/je-ne-sais-pas/pourquoi",
        "thx @je_suis_le_roi #bonne #nuit",
        "https://example.com/สวัสดี",
        "run `el que no es de los` pls",
        # Stray letters of other scripts.
        "thx ¯\\_(ツ)_/¯",
        "5 µm",
        "ｐｌｓ ｈｅｌｐ",
    ],
    "fr": [
        *("slt cv", "mon colis", "merci", "jsp pk il est pas la", "c’est où stp"),
        *("Mon Colis Est Perdu", "OU EST MON COLIS", "merciiii bcp", "ca va", "bjr", "a 2m1"),
    ],
    "id": ["gmn kbr", "sy blm terima paketnya", "tolong cancel order saya dong", "makasih"],
    "th": ["สวัสดีค่ะ", "ok ค่ะ", "order iPhone 15 pro max ได้ไหม", "ก"],
    None: [
        "hola q tal, donde esta mi pedido",
        "ik heb mijn pakket nog niet ontvangen",
        "non ho ancora ricevuto il pacco",
        "siparisim hala gelmedi",
        "Wo ist mein Paket?",
        "vc sabe onde ta meu pedido",
        "hindi ko pa natatanggap ang aking padala",
        *("где мой заказ", "我的订单在哪里", "好", "मेरा ऑर्डर कहाँ है", "أين طلبي", "ສະບາຍດີ"),
    ],
}


@pytest.mark.parametrize(
    ("text", "lang"), [(text, lang) for lang, texts in MESSAGES.items() for text in texts]
)
def test_language(text, lang):
    assert detect(text) == lang


def test_words_leave_out_what_tells_no_language():
    text = "Hey Ana, it’s 2day: <b>mail</b> a@b.org or www.x.de/y :P 42 foo_bar f(x) @you"
    assert words(text) == ["hey", "it's", "2day", "mail", "or"]


def test_only_the_start_of_a_huge_text_is_read():
    assert detect("où est mon colis " * 200 + "where is my parcel " * 100_000) == "fr"


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.characters()))
def test_any_text_gets_an_answer(text):
    assert detect(text) in {*LANGUAGES, None}


def test_needs_no_model_and_no_extra():
    code = """if True:
        import sys
        opened = []
        sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
        sys.modules["pythainlp"] = sys.modules["wordfreq"] = None
        from hybridnorm.detection import detect
        assert (detect("\\u0e04\\u0e48\\u0e30"), detect("slt cv")) == ("th", "fr")
        assert not [path for path in opened if path.endswith(("model.json", ".xz"))]
    """
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_built_table_stores_no_word_of_a_single_message(tmp_path):
    require("wordfreq")
    from hybridnorm.training.detection import build

    for lang in LANGUAGES:
        shared = "ขอบคุณ" if lang == "th" else f"zqx{lang}"
        lines = [f"{shared} {n}" for n in range(100)] + ["hunterzwei hunterzwei hunterzwei"] * 5
        (tmp_path / lang / "noisy").mkdir(parents=True)
        (tmp_path / lang / "noisy" / "a.txt").write_text("\n".join(lines), encoding="utf-8")
    build(tmp_path, out=tmp_path / "table.npz")
    with np.load(tmp_path / "table.npz") as table:
        keys = table["keys"].tobytes().decode().split("\n")
        best = table["scores"][keys.index("zqxfr")].argmax()
        assert table["languages"][best] == "fr"
    assert "hunterzwei" not in keys
