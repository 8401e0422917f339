"""The phrasebook's page as plain forms. test_review_browser.py has what its script adds."""

import html
import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hybridnorm.phrasebook import database
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.phrasebook.load import load_phrases
from hybridnorm.server import create_app


class Operator:
    def __init__(self, app, secret):
        self.client = app.test_client()
        page = self.client.post("/review/sign-in", data={"secret": secret}, follow_redirects=True)
        self.token = re.search(r'name="token" value="(.+?)"', page.text)[1]

    def post(self, path, **fields):
        data, headers = {"token": self.token, **fields}, {"Accept": "text/html"}
        return self.client.post(f"/review{path}", data=data, headers=headers, follow_redirects=True)

    def accept(self, question, **fields):
        """Answers yes to a page of warnings."""
        address = re.search(r'id="question".*? action="/review(.*?)"', question.text)[1]
        return self.post(html.unescape(address), accepted=warnings(question), **fields)

    def rows(self, **query):
        return rows(self.client.get("/review", query_string=query))

    def translate(self, text):
        return self.client.post("/api/normalize", json={"text": text}).json["text"]


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"(?s)<.*?>", "", markup)).split())


def rows(page):
    return list(map(text_of, re.findall(r'(?s)<label class="pair">(.*?)<small', page.text)))


def warnings(page):
    return list(map(html.unescape, re.findall(r'name="accepted" value="(.*?)"', page.text)))


@pytest.fixture
def book(tmp_path):
    return Phrasebook(tmp_path / "phrasebook.db")


@pytest.fixture
def operator(book, secret):
    return Operator(create_app(book.path, secret, phrases={"qzj": "order"}), secret)


def test_every_entry_is_in_reach_by_page_search_and_language(book, operator):
    book.add_all("en", [Entry(f"w{n:03}", f"word {n}") for n in range(120)])
    book.add("fr", "w007", "mot")
    pages = [operator.rows(page=number) for number in (1, 2, 3)]
    assert list(map(len, pages)) == [50, 50, 21] and len(set(sum(pages, []))) == 121
    assert [operator.rows(page=odd) for odd in (10**30, -1, "x")] == [pages[2], pages[0], pages[0]]
    assert operator.rows(q="W007") == ["w007 → word 7", "w007 → mot"]
    assert operator.rows(q="w007", lang="fr") == operator.rows(q="MOT") == ["w007 → mot"]
    assert operator.rows(q="' OR 1 --") == []


def test_of_two_approved_readings_only_one_is_shown_in_force(book, operator):
    book.suggest_all("en", {("zqx", "a"): 1, ("zqx", "b"): 1, ("zqy", "c"): 1, ("zqz", "d"): 1})
    book.decide("approve", [1, 2, 3])
    book.decide("reject", [4])
    book.remove(("en", "zqy"))
    assert operator.rows(show="entries") == ["zqx → b"]
    assert operator.rows(show="decided") == [
        "zqz → d Rejected",
        "zqy → c Approved, then removed",
        "zqx → b In force",
        "zqx → a Approved, then replaced",
    ]


@pytest.mark.parametrize(
    ("sms", "warning"),
    [
        ("zqx", "“zqx” → “new” replaces “zqx” → “customer”."),
        ("qzj", "“qzj” → “new” replaces “qzj” → “order”."),
        ("IT", "“it” is a standard word."),
        ("see you", "“see you” is made of standard words."),
    ],
)
def test_a_risky_approval_waits_for_consent(book, operator, sms, warning):
    book.add("en", "zqx", "customer")
    book.suggest("en", sms, "new")
    question = operator.post("/1/approve", accepted="something else")
    assert warnings(question)[0].startswith(warning) and book.suggestions("approved") == []
    assert "Approved “" in operator.accept(question).text
    assert operator.translate(sms).lower() == "new"


def test_keeping_a_standard_word_or_adding_to_another_language_needs_no_consent(book, operator):
    book.suggest("en", "it", "")
    book.suggest("xx", "it", "new")
    assert "Approved 2 suggestions." in operator.post("/approve", id=[1, 2]).text


def test_several_are_decided_at_once_and_rivals_among_them_are_named(book, operator):
    book.suggest_all("en", {("zqx", "a"): 1, ("zqx", "b"): 1, ("zqy", "c"): 1})
    question = operator.post("/approve", id=[1, 2])
    assert warnings(question) == ["“zqx” → “b” replaces “zqx” → “a”."]
    operator.accept(question, id=[1, 2])
    assert (book.entries("en"), operator.rows()) == ([Entry("zqx", "b")], ["zqy → c"])
    assert "Put 2 suggestions back" in operator.post("/undo", id=[1, 2]).text
    assert book.entries("en") == []
    assert "select at least one" in operator.post("/reject").text


@pytest.mark.parametrize("action", ["approve", "reject"])
def test_a_repeated_request_counts_once(book, operator, secret, action):
    book.suggest_all("en", {("zqx", "a"): 1, ("zqy", "b"): 1})
    twins = [Operator(operator.client.application, secret) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda twin: twin.post(f"/1/{action}"), twins))
    pages += [operator.post("/1/undo"), operator.post("/1/undo")]
    assert [page.status_code for page in pages] == [200] * 6
    assert (book.entries("en"), len(book.suggestions())) == ([], 2)


def test_a_decision_that_somebody_else_made_first_is_not_overturned(book, operator):
    book.suggest("en", "zqx", "a")
    book.decide("reject", [1])
    assert "has been rejected since" in operator.post("/1/approve").text


def test_an_action_returns_to_the_same_search_page_and_row(book, operator):
    book.suggest_all("en", {(f"zqx{n}", "word"): 1 for n in range(60)})
    page = operator.client.get("/review?q=zqx&lang=en&page=2")
    address = html.unescape(re.findall(r'formaction="(/review/\d+/reject.*?)"', page.text)[2])
    response = operator.client.post(address, data={"token": operator.token})
    assert response.location == "/review?show=waiting&q=zqx&lang=en&page=2#row-3"


def test_an_entry_is_added_edited_and_removed(book, operator):
    added = operator.post("/entry", lang="en", sms="ZQX", standard="customer")
    assert "Added “zqx” → “customer”." in added.text and operator.translate("zqx") == "customer"
    operator.post("/entry?entry=en+zqx", lang="en", sms="zqx", standard="client", use="prose")
    assert book.entries("en") == [Entry("zqx", "client", "prose")]
    assert "checked" in operator.client.get("/review/entry?entry=en+zqx").text
    operator.post("/entry?entry=en+zqx", lang="en", sms="zqx svc", standard="")
    question = operator.post("/remove?entry=en+zqx+svc")
    assert book.entries("en") == [Entry("zqx svc", "", "keep")]
    assert "Removed the entry for “zqx svc”." in operator.accept(question).text
    assert book.entries("en") == []


def test_adding_over_an_entry_or_a_standard_word_waits_for_consent(book, operator):
    book.add_all("en", [Entry("zqx", "customer"), Entry("it", "", "keep")])
    for path, sms in [("/entry", "zqx"), ("/entry?entry=en+it", "it")]:
        fields = {"lang": "en", "sms": sms, "standard": "new"}
        question = operator.post(path, **fields)
        assert len(warnings(question)) == 1 and book.entry("en", sms).standard != "new"
        operator.accept(question, **fields)
        assert book.entry("en", sms).standard == "new"


def test_an_entry_that_cannot_be_saved_comes_back_as_it_was_typed(book, operator, monkeypatch):
    page = operator.post("/entry", lang="fr", sms="a b c d e f g h i", standard="lettres")
    assert page.status_code == 400 and "9 words" in page.text and 'value="lettres"' in page.text
    book.add("en", "zqx", "customer")
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    with closing(sqlite3.connect(book.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        page = operator.post("/entry", lang="en", sms="zqy", standard="order")
    assert page.status_code == 503 and 'value="order"' in page.text
    assert book.path.name not in page.text


def test_an_export_reads_back_the_same_and_holds_no_formula(book, operator, tmp_path):
    book.add_all("fr", [Entry("a 2m1", 'à demain, "toi"'), Entry("zqx", "=1+1")])
    book.add_all("fr", [Entry("plz", "", "keep"), Entry("mdr", "ha", "prose")])
    (tmp_path / "out.csv").write_bytes(operator.client.get("/review/export?lang=fr").data)
    assert load_phrases(tmp_path / "out.csv", "fr") == book.entries("fr")
    assert ",=1+1" not in (tmp_path / "out.csv").read_text("utf-8")


def test_text_stays_text_and_the_longest_fits_the_cookie(book, operator, recwarn):
    longest = "".join(chr(0x20000 + n * 37) for n in range(500))
    book.suggest_all("en", {("<b>x", '"><img src=x>'): 1, ("zqx", longest): 1})
    pages = [operator.post("/1/approve"), operator.post("/remove", entry="en <b>x")]
    pages += [
        operator.client.get(path) for path in ("/review?q=<b>x", "/review/entry?entry=en <b>x")
    ]
    for page in pages:
        assert "&lt;img src=x" in page.text and not re.search("<img src=x|<b>x", page.text)
    assert "Approved “zqx”" in operator.post("/2/approve").text
    assert not [warning for warning in recwarn if "cookie" in str(warning.message)]


def test_nothing_opens_without_signing_in(book, operator):
    book.add("en", "zqx", "customer")
    stranger = operator.client.application.test_client()
    for path in ("", "/export?lang=en", "/entry?entry=en+zqx"):
        assert "customer" not in stranger.get(f"/review{path}").text
    for path in ("/entry", "/remove", "/approve"):
        assert stranger.post(f"/review{path}", data={"token": operator.token}).status_code == 403
