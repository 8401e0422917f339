import pytest

from hybridnorm import UserError
from hybridnorm.io.text import read_text

WESTERN = ["a", "ok", "£5", "€", "it’s", "é", "ça", "café", "été\n", "bcp\tbeaucoup\nt\tété", "À…"]
THAI = ["ช", "ไป", "มากกก\tมาก\n"]
CASES = [(t, e) for t in [*WESTERN, *THAI, "😀", ""] for e in ("utf-8", "utf-8-sig", "utf-16")]


@pytest.mark.parametrize(("text", "encoding"), CASES + [(t, "cp1252") for t in WESTERN])
def test_short_files_decode(tmp_path, text, encoding):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text


def test_thai_windows_code_page(tmp_path):
    (path := tmp_path / "a.txt").write_bytes("ไปมากกก".encode("cp874"))
    assert read_text(path, "th") == "ไปมากกก"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("before", [65_535, 300_000])
def test_first_accent_far_down(tmp_path, encoding, before):
    text = "a" * before + "é, déjà l’été. " * 20_000
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text


def test_line_ends(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"a\r\nb\rc\n")
    assert read_text(path) == "a\nb\nc\n"


@pytest.mark.parametrize(
    "content",
    [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", "é ".encode() * 100_000 + b"caf\xe9 "],
    ids=["png", "mixed"],
)
def test_binary_and_mixed_files_are_refused(tmp_path, content):
    (path := tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(UserError, match="a.txt is not text"):
        read_text(path)
