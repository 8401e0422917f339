import re

import pytest

from hybridnorm import normalize
from hybridnorm.languages import LANGUAGES
from hybridnorm.text.speakers import SPEAKER, name_in
from hybridnorm.text.tokens import Tokenizer, is_speaker

LABELS = [
    "Mum:",
    "Wen Yu:",
    "Dr. Mary-Jane O'Neil:",
    "Élodie:",
    "Ty 🏀:",
    "🌸ty🌸:",
    "3/4/21, 9:15:02 PM: wen yu:",
    "31/12/2023 à 21:05 - ty :",
    "9:43 Wen Yu:",
    "[9:43] wen yu:",
    "[12/03/24, 9:43:10\u202fPM] Wen Yu:",
    "\u200e[12.03.24, 21:43:10] ~ bro 😀:",
    "[9:43 pm, 12/03/2024] +65 8123 4567:",
    "12/03/24, 9:43 pm - Wen Yu:",
    "2024-03-12, 9:43 p.m. - u r my fav:",
    "12/03/24 21.43 - สมชาย:",
]
NO_LABELS = [
    "note: bring it",
    "btw: hi",
    "pls note: x",
    "Pls note: x",
    "question: why",
    "One Two Three Four: x",
    "5:30 - bring these: x",
    "Thanks:) see you",
    "Meet 9:43 ok",
    "[9:43] see http://example.com",
    "ask Wen Yu: she knows",
]


@pytest.mark.parametrize("label", LABELS)
def test_a_label_is_found_on_any_line(label):
    text = f"{label} do this: now\r\n{label}"
    assert re.findall(SPEAKER, text) == [label, label]
    assert re.findall(SPEAKER, text, re.VERBOSE) == [label, label]


@pytest.mark.parametrize("text", NO_LABELS)
def test_other_colons_make_no_label(text):
    assert not re.search(SPEAKER, text)


@pytest.mark.parametrize(
    "before",
    [
        "1/2/24, 9:45 PM - Wen Yu pinned a message\n",
        "1/2/24, 9:45 PM - Dat: Wen Yu.vcf (file attached)\n",
        "[02/01/2024, 21:41:09] Dat: \u200eWen Yu left\r\n",
        "02/01/2024 à 21:45 - Wen Yu a modifié le sujet en « plan: tmrw »\n",
        "21:41\tWen Yu\t",
        "Wen Yu, [02.01.2024 21:41]\n",
        "Wen Yu — Today at 9:41 PM\n",
        "Wen Yu\n9:41 PM\n",
        "Wen Yu  9:41 PM\n",
        "ty — Today at 9:41 PM\n",
        "ty 🏀 — Aujourd’hui à 21:41\n",
        "lil bro — 1/2/24, 9:41 PM\r\n",
    ],
)
def test_what_the_app_wrote_in_a_pasted_chat_stays(before):
    assert normalize(f"{before}pls call") == f"{before}please call"
    assert normalize(f"{before}pls call", style="prose") == f"{before}Please call."
    assert labels_in(f"{before}pls call")[-1].strip() == before.strip()


def labels_in(text):
    return list(filter(is_speaker, Tokenizer(LANGUAGES["en"])(text).tokens))


@pytest.mark.parametrize(
    "form", ["{}: ", "  {}:\n", "9:41 {}: ", "{} — 9:41 PM\n", "{}  9:41 PM\n", "{}\r\n9:41 PM\r\n"]
)
def test_a_name_that_recurs_is_a_label_and_so_are_its_neighbours(form):
    names = ["ty", "lil bro", "ty"]
    chat = "".join(f"{form.format(name)}pls call\nthx\n" for name in names)
    assert list(map(name_in, labels_in(chat))) == names
    assert normalize(chat) == chat.replace("pls", "please").replace("thx", "thanks")
    assert normalize(chat, style="prose") == chat.replace("pls call\nthx", "Please call.\nThanks.")


def test_lines_that_all_have_a_label_are_a_chat():
    assert normalize("ty: pls call\nlil bro: thx") == "ty: please call\nlil bro: thanks"


@pytest.mark.parametrize(
    "text",
    [
        "btw: bring it",
        "btw: bring it\n",
        "btw: bring it\nand a pen\npls note: x",
        "thx\n9:41 PM",
        "```\nty: 1\nty: 2\n```",
        "f(a, 9:41) <a b> @\u2068Wen Yu\u2069",
    ],
)
def test_no_label_outside_a_chat(text):
    assert not labels_in(text)
