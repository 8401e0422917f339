import codecs

import pytest

from hybridnorm import UserError
from hybridnorm.io.text import open_text, read_text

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


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["\x1b[31mpls\x1b[0m é\n", "pls é\n\x1a", "Désolée, ça va\nété\n"])
def test_colour_codes_and_ctrl_z_are_text(tmp_path, text, encoding):
    (path := tmp_path / "a.txt").write_bytes(text.encode(encoding))
    assert read_text(path) == text


def test_ascii_is_utf_8(tmp_path):
    (path := tmp_path / "a.txt").write_bytes(b"c deja fait")
    with open_text(path) as stream:
        assert codecs.lookup(stream.encoding).name == "utf-8"


FRENCH, STRAY = "Désolée, ça va\n".encode(), b"caf\xe9\n"
MIXED = {
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0", 1),
    "stray byte": (FRENCH + STRAY + FRENCH, 2),
    "stray byte far down": (FRENCH * 100_000 + STRAY, 100_001),
    "stray byte among ASCII": (b"ok\r\n" * 200 + STRAY + b"ok\n" * 50_000 + FRENCH, 201),
    "two files joined": (b"ok\n" + STRAY * 500 + FRENCH, 2),
    "cut short": (FRENCH + FRENCH[:2], 2),
}


@pytest.mark.parametrize("case", MIXED)
def test_a_file_in_no_one_encoding_is_refused_at_its_line(tmp_path, case):
    content, line = MIXED[case]
    (path := tmp_path / "a.txt").write_bytes(content)
    with pytest.raises(UserError, match=f"a.txt is not text in one encoding: line {line} "):
        read_text(path)
