"""Labels reach our own tokens, however the labellers cut the text."""

import pytest

from hybridnorm.engine.loading import load_engine
from hybridnorm.training.labelled import read_messages


def read(path, text):
    path.write_text(text, encoding="utf-8")
    messages = read_messages(path, load_engine("th").model.tokenizer)
    return [list(zip(message.keys, message.labels, strict=True)) for message in messages]


@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        ("ไปไหนค่ะ\tไปไหนคะ", [("ไป", "ไป"), ("ไหนค่ะ", "ไหนคะ")]),
        ("เค้ากุ\tเขากู", [("เค้า", "เขา"), ("กุ", "กู")]),
        ("ร้อนมากๆ\tร้อนมาก ๆ", [("ร้อน", "ร้อน"), ("มาก", "มาก"), ("ๆ", " ๆ")]),
        ("ถาม ผญ.\tถาม ผู้หญิง", [("ถาม", "ถาม"), ("ผญ", "ผู้หญิง"), (".", "")]),
    ],
)
def test_a_whole_message_is_aligned_by_its_letters(tmp_path, pair, expected):
    assert read(tmp_path / "a.tsv", pair + "\n") == [expected]


def test_a_token_file_is_read_with_its_cuts_and_with_ours(tmp_path):
    theirs, ours = read(tmp_path / "a.norm", "ขอบ\tขอบ\nคุน\tคุณ\n_\t_\nเทอ\tเธอ\n\n")
    assert theirs == [("ขอบ", "ขอบ"), ("คุน", "คุณ"), ("เทอ", "เธอ")]
    assert ours == [("ขอบคุน", "ขอบคุณ"), ("เทอ", "เธอ")]
