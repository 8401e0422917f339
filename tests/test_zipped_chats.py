import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from hybridnorm import Normalizer, UserError
from hybridnorm.files import normalize_file, read_messages

WHATSAPP = "[31/12/2024, 21:05:59] Wen Yu: {} call\r\n"
MESSAGE = {"type": "message", "date": "2024-12-31T21:05:59", "from": "Wen Yu", "text": "{} call"}
TELEGRAM = json.dumps({"name": "Wen Yu", "messages": [MESSAGE]})
OTHERS = {"media/": b"", "IMG-1.jpg": b"\xff\xd8", "é.txt": b"pls", "__MACOSX/._WhatsApp.txt": b"0"}


def zipped(path, parts):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("name", "chat"),
    [
        ("_chat.txt", WHATSAPP),
        ("WhatsApp Chat with Wen Yu.txt", WHATSAPP),
        ("Discussion WhatsApp avec Zoé.txt", WHATSAPP),
        ("ChatExport_2024-12-31/result.json", TELEGRAM),
    ],
)
def test_the_chat_is_rewritten_and_the_other_files_are_copied(tmp_path, name, chat):
    source = zipped(tmp_path / "in.zip", {name: chat.replace("{}", "pls"), **OTHERS})
    counts = normalize_file(Normalizer(), source, tmp_path / "out.zip")
    assert (counts.messages, counts.changed) == (1, 1)
    with ZipFile(tmp_path / "out.zip") as archive:
        written = {part: archive.read(part) for part in archive.namelist()}
    assert written == {name: chat.replace("{}", "please").encode(), **OTHERS}
    assert list(read_messages(source)) == ["pls call"]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        (OTHERS, "in.zip holds no chat"),
        ({"a/_chat.txt": "x", "b/_chat.txt": "y"}, "in.zip holds 2 chats"),
        ({"_chat.txt": ""}, "is empty"),
    ],
)
def test_a_zip_file_without_one_chat_is_refused(tmp_path, parts, cause):
    with pytest.raises(UserError, match=cause):
        normalize_file(Normalizer(), zipped(tmp_path / "in.zip", parts), tmp_path / "out.zip")
    assert not (tmp_path / "out.zip").exists()


def test_a_damaged_zip_file_gets_a_clear_error(tmp_path):
    source = zipped(tmp_path / "in.zip", {"_chat.txt": WHATSAPP.format("pls"), **OTHERS})
    whole = source.read_bytes()
    for lost in range(0, len(whole), 7):
        source.write_bytes(whole[:lost] + whole[lost + 1 :])
        with pytest.raises(UserError, match="in.zip"):
            normalize_file(Normalizer(), source, tmp_path / "out.zip")
