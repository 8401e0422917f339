import re

import pytest

from hybridnorm import normalize
from hybridnorm.text.speakers import SPEAKER

LABELS = [
    "Mum:",
    "Wen Yu:",
    "Dr. Mary-Jane O'Neil:",
    "Élodie:",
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
        "21:41\tWen Yu\t",
        "Wen Yu, [02.01.2024 21:41]\n",
        "Wen Yu — Today at 9:41 PM\n",
        "Wen Yu\n9:41 PM\n",
    ],
)
def test_what_the_app_wrote_in_a_pasted_chat_stays(before):
    assert normalize(f"{before}pls call") == f"{before}please call"
    assert normalize(f"{before}pls call", style="prose") == f"{before}Please call."
