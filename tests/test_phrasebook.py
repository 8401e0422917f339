import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from hybridnorm import Normalizer, UserError
from hybridnorm.phrasebook import database, listing
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.database import Unavailable
from hybridnorm.phrasebook.entries import Entry

CX = [Entry("cx", "customer")]
RELEASED = Path(__file__).parent / "fixtures/phrasebook-1.0.db"
unix = pytest.mark.skipif(os.name != "posix", reason="staged with Unix calls")


@pytest.fixture
def book(tmp_path):
    book = Phrasebook(tmp_path / "our #1 book?.db")
    book.add("en", "CX", "customer", "first")
    return book


def run(book, code):
    start = (
        f"import os, sys\nfrom {Phrasebook.__module__} import *\nbook = Phrasebook(sys.argv[1])\n"
    )
    command = [sys.executable, "-c", start + code, book.path]
    return subprocess.run(command, capture_output=True, text=True)


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(statement)


def test_entries_by_language(book):
    revisions = [book.revision()]
    assert book.add("fr", "cx", "ceux") == []
    revisions.append(book.revision())
    assert book.add("en", "cx", "") == CX
    revisions.append(book.revision())
    book.remove(("fr", " Cx"))
    assert len({*revisions, book.revision()}) == 4
    assert (book.entries("en"), book.entries("fr")) == ([Entry("cx", "", "keep")], [])
    assert book.remove(("fr", "cx")) == 0


def test_adding_the_same_again_keeps_its_author(book):
    book.add("en", "cx", "customer", "second")
    assert [record["added_by"] for record in book.records()] == ["first"]


def test_own_entries_beat_ours_longest_first(book):
    book.add_all("en", [Entry("cx svc", "support"), Entry("pls", "", "keep"), Entry("u", "unit")])
    normalizer = Normalizer(phrases=book.path)
    assert normalizer.normalize("pls tell cx svc: cx u") == "pls tell support: customer unit"


def test_a_suggestion_waits_is_counted_and_can_be_undone(book):
    before, revision = book.records(), book.revision()
    book.suggest("en", "gm", "")
    for typed in ("cx", "CX "):
        book.suggest("en", typed, "client")
    assert [(s["id"], s["count"]) for s in book.suggestions("pending")] == [(2, 2), (1, 1)]
    assert (book.records(), book.revision()) == (before, revision)
    book.decide("approve", [1], "second")
    book.decide("approve", [2], "second")
    assert book.entries("en") == [Entry("cx", "client"), Entry("gm", "", "keep")]
    revision = book.revision()
    book.decide("undo", [1])
    assert book.revision() != revision
    book.decide("undo", [2])
    assert book.records() == before and len(book.suggestions("pending")) == 2


def test_undo_never_loses_a_later_decision(book):
    for number, standard in enumerate(("client", "caller"), 1):
        book.suggest("en", "cx", standard)
        book.decide("approve", [number])
    with pytest.raises(UserError, match="suggestion 2 has replaced"):
        book.decide("undo", [1])
    book.decide("undo", [2])
    assert book.entries("en") == [Entry("cx", "client")]
    book.add("en", "cx", "buyer")
    book.decide("undo", [1])
    assert book.entries("en") == [Entry("cx", "buyer")]


def test_repeats_of_decided_suggestions(book):
    book.suggest_all("en", {("a", "b"): 1, ("c", "d"): 1, ("e", "f"): 1})
    book.decide("reject", [1])
    book.decide("approve", [2])
    book.decide("approve", [3])
    book.remove(("en", "e"))
    book.suggest_all("en", {("a", "b"): 1, ("c", "d"): 1, ("e", "f"): 1})
    for status, sms in (("rejected", "a"), ("approved", "c"), ("pending", "e")):
        assert [(s["sms"], s["count"]) for s in book.suggestions(status)] == [(sms, 2)]
    with pytest.raises(UserError, match="has been rejected"):
        book.decide("approve", [1])
    with pytest.raises(UserError, match="no suggestion"):
        book.decide("undo", [10**30])


@pytest.mark.parametrize(
    "text", ["", "a\x00b", "\udc80", "a\nb", "\x1b[2J", "x" * 501, "a " * 9, 7]
)
def test_bad_text_is_refused_and_creates_nothing(tmp_path, text):
    book = Phrasebook(tmp_path / "new.db")
    for call in (book.add, book.suggest):
        for arguments in (("en", text, "x"), (text, "x", "y")):
            with pytest.raises(UserError):
                call(*arguments)
    assert (book.entries("en"), book.suggestions(), book.revision()) == ([], [], 0)
    assert not book.path.exists()


def contribute(path, n):
    for i in range(5):
        Phrasebook(path).add("en", f"w{n}x{i}", "word")
        Phrasebook(path).suggest("en", "cx", "customer")


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_concurrent_writers_of_a_new_file(tmp_path, pool):
    book = Phrasebook(tmp_path / "new.db")
    with pool(4) as workers:
        list(workers.map(contribute, [book.path] * 8, range(8)))
    assert len(book.entries("en")) == book.suggestions()[0]["count"] == 40


@unix
@pytest.mark.parametrize("signal", ["SIG_DFL", "SIG_IGN"], ids=["killed", "disk full"])
def test_an_import_that_stops_half_written(book, signal):
    # At the limit on file size the process is killed or, if it ignores that, its write fails.
    result = run(
        book,
        "import resource, signal\n"
        f"signal.signal(signal.SIGXFSZ, signal.{signal})\n"
        "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))\n"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))\n"
        "book.add_all('en', [(s, 'word', '') for s in ['cx', *map(str, range(5000))]])",
    )
    if signal == "SIG_DFL":
        assert result.returncode < 0 and book.path.stat().st_size == 100_000
    else:
        assert "Unavailable" in result.stderr and "full" in result.stderr
    assert book.entries("en") == CX
    book.add("en", "gm", "good morning")
    assert len(book.entries("en")) == 2


def test_locked(book, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(book.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Unavailable, match="locked"):
            book.add("en", "gm", "good morning")
        assert book.entries("en") == CX


@unix
@pytest.mark.parametrize("released", [False, True])
def test_read_only(book, released):
    source = Phrasebook(RELEASED) if released else book
    # Not under tmp_path, which another user cannot enter. Root gives up its right to write.
    with tempfile.TemporaryDirectory() as folder:
        fixed = Phrasebook(shutil.copy(source.path, folder))
        fixed.path.chmod(0o444)
        os.chmod(folder, 0o555)
        result = run(
            fixed,
            "from hybridnorm.phrasebook.database import Unavailable\n"
            "os.getuid() or os.setuid(65534)\n"
            "print(book.entries('en'))\n"
            "try: book.add('en', 'a', 'b')\nexcept Unavailable as error: print(error)",
        )
    assert result.stdout.startswith(str(source.entries("en"))) and "read-only" in result.stdout


def cut(size):
    return lambda path: path.write_bytes(path.read_bytes()[:size])


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_text("cx\tcustomer\n" * 50), "not a phrasebook"),
        (lambda path: path.write_text("x"), "not a phrasebook"),
        (lambda path: (path.unlink(), sql(path, "CREATE TABLE entries (a)")), "not a phrasebook"),
        (lambda path: sql(path, "PRAGMA user_version=999"), "newer release"),
        (cut(8192), "cut short"),
        (cut(-10), "cut short"),
    ],
)
def test_other_files_are_refused_and_left_alone(book, spoil, message):
    spoil(book.path)
    content = book.path.read_bytes()
    for call in (lambda: book.entries("en"), lambda: book.add("en", "a", "b")):
        with pytest.raises(UserError, match=message):
            call()
    assert book.path.read_bytes() == content


def test_an_older_book_is_read_in_place_and_upgraded_by_a_write(book, monkeypatch):
    next_format = ("UPDATE entries SET standard = standard || '!'",)
    monkeypatch.setattr(database, "STEPS", [*database.STEPS, next_format])
    content = book.path.read_bytes()
    assert book.entries("en") == [Entry("cx", "customer!")]
    assert book.path.read_bytes() == content
    book.add("en", "a", "b")
    assert book.entries("en") == [Entry("a", "b"), Entry("cx", "customer!")]


def test_the_phrasebook_of_release_1_0_still_works(tmp_path):
    book = Phrasebook(shutil.copy(RELEASED, tmp_path))
    assert book.entries("en") == [Entry("cx", "client"), Entry("plz", "", "keep")]
    assert book.entries("fr") == [Entry("a 2m1", "à demain")]
    assert [(s["sms"], s["count"]) for s in book.suggestions("pending")] == [("gm", 2)]
    assert book.path.read_bytes() == RELEASED.read_bytes()
    book.decide("undo", [book.suggestions("approved")[0]["id"]])
    assert book.entries("en")[0] == Entry("cx", "customer")


def test_a_new_book_has_the_schema_and_format_of_release_1_0(book):
    def layout(path):
        with closing(sqlite3.connect(path)) as db:
            pragmas = [f"table_info({table})" for table in ("entries", "suggestions", "state")]
            pragmas += ["user_version", "application_id"]
            return [db.execute(f"PRAGMA {pragma}").fetchall() for pragma in pragmas]

    assert layout(book.path) == layout(RELEASED)


def test_connections_take_a_plain_path_and_are_closed(book, tmp_path, monkeypatch):
    opened, connect = [], sqlite3.connect

    def watch(name, *arguments, **options):
        # SQLite refuses the file:// address of a Windows share, which names a host.
        assert not str(name).startswith("file:")
        opened.append(connect(name, *arguments, **options))
        return opened[-1]

    monkeypatch.setattr(sqlite3, "connect", watch)
    book.suggest("en", "a", "b")
    assert book.entries("en") == CX and Phrasebook(tmp_path / "missing.db").records() == []
    with pytest.raises(UserError):
        book.decide("approve", [99])
    assert opened
    for connection in opened:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            connection.execute("SELECT 1")


def test_a_suggestion_is_told_its_status(book):
    assert book.suggest("en", "CX", "customer") == "approved" and book.suggestions() == []
    assert [book.suggest("en", "cx", reading) for reading in ("client", "cox")] == ["pending"] * 2
    book.decide("approve", [1])
    book.decide("reject", [2])
    assert book.suggest("en", "cx", "client") == "approved"
    assert book.suggest("en", "cx", "cox") == "rejected"
    assert book.suggest("en", "cx", "customer") == "pending"


def test_several_decisions_are_all_made_or_none_and_undone_in_any_order(book):
    book.suggest_all("en", {("cx", reading): 1 for reading in ("a", "b", "c")})
    with pytest.raises(UserError, match="no suggestion 4"):
        book.decide("approve", [1, 4])
    assert book.entries("en") == CX
    book.decide("approve", [2, 3, 1])
    assert book.entries("en") == [Entry("cx", "a")]
    book.decide("undo", [2, 1, 3])
    assert book.entries("en") == CX and len(book.suggestions()) == 3


def test_an_edit_may_move_an_entry_and_a_bad_one_loses_nothing(book):
    with pytest.raises(UserError):
        book.add_all("en", [Entry("", "client")], instead_of=("en", "cx"))
    assert book.entries("en") == CX
    book.add_all("fr", [Entry("CLT", "client")], instead_of=("en", "cx"))
    assert (book.languages(), book.entry("fr", "Clt")) == (["fr"], Entry("clt", "client"))


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("CX", ["cx", "a cx"]),
        ("école", ["ekol"]),
        ("*", ["str"]),
        ("[^", ["str"]),
        ("%", []),
        ("?", []),
    ],
)
def test_a_search_takes_any_case_and_no_wildcards(book, search, found):
    book.add_all("en", [Entry("a cx", "one"), Entry("ekol", "École"), Entry("str", "[^*]")])
    page = listing.read_page(book, "entries", search, "", 1)
    assert [row["sms"] for row in page.rows] == found
