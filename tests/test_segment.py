"""Cutting Thai into words, with a small word list of the test's own."""

import pytest

from hybridnorm.languages import language_of
from hybridnorm.text.segment import LISTED_ZIPF, Segmenter
from hybridnorm.text.slips import Slips

THAI = language_of("th")
COMMON = "ขอ เลข ด้วย ค่ะ อากาศ อา ร้อน มาก สอบ สอบถาม หน่อย และ เขต พื้นที่ บ้านหมี่ มี สุข เลย ไป เมือง"
WORDS = dict.fromkeys(COMMON.split(), 55) | {"พัสดุ": 45, "พัส": 32, "ดุด": 30, "กาด": 39}
segment = Segmenter(WORDS | {"ค.สุข": LISTED_ZIPF}, THAI)


@pytest.mark.parametrize(
    "cut",
    [
        pytest.param("อากาศ|ร้อน|มาก", id="correct"),
        pytest.param("อากาด|ร้อน|มาก", id="spelt by ear"),
        pytest.param("สอบถาท|หน่อย", id="the next key"),
        pytest.param("สอบถาม|หนอ่ย|ค่ะ", id="a mark on the wrong consonant"),
        pytest.param("ขอ|เลข|พัสดุ|ดว้ย|ค่ะ", id="a shred takes from the word before"),
        pytest.param("ร้อนนนน|มาก", id="stretched"),
        pytest.param("พื้นที่|อ|.|บ้านหมี่", id="an initial"),
        pytest.param("ไป|เมืองสกาด", id="a name with a stray letter"),
        pytest.param("เขต|ต|.|บ้านหมี่", id="an initial that repeats a letter"),
        pytest.param("ค|.|สุข", id="a listed abbreviation"),
        pytest.param("มี|ค|.|สุข|มาก|เลย", id="an abbreviation in a sentence"),
        pytest.param("ก.ม", id="any other abbreviation"),
    ],
)
def test_a_word_comes_out_whole_however_it_is_typed(cut):
    assert segment(cut.replace("|", "")) == cut.split("|")


def test_the_last_letter_of_a_name_is_no_slip_in_the_next_word():
    assert segment("ไปเมืองเคียฟและ")[-1] == "และ"


def test_slips_are_ranked_by_how_often_people_make_them():
    slips = Slips(["อากาศ"], THAI)
    swapped, by_ear, next_key, other = (
        dict(slips.of(typed))["อากาศ"] for typed in ("อกาาศ", "อากาด", "อาหาศ", "อางาศ")
    )
    assert swapped < by_ear < next_key < other
    assert not list(slips.of("อากาศ")) + list(slips.of("อาหาด"))
