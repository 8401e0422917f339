import io
import json
import logging
import re
import sqlite3
import tempfile
import threading
import time
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from hybridnorm import Normalizer, UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.server import create_app
from hybridnorm.text.edits import Gloss, Result

SECRET = "a secret that is long enough"
BROWSER = {"Accept": "text/html"}


@pytest.fixture
def db(tmp_path):
    return tmp_path / "phrasebook.db"


@pytest.fixture
def client(db):
    return create_app(db, SECRET).test_client()


def normalized(client, text, **options):
    return client.post("/api/normalize", json={"text": text, **options}).json["text"]


def suggest(client, sms="zqx", standard="customer", **options):
    return client.post("/api/suggest", json={"sms": sms, "standard": standard}, **options)


def sign_in(client):
    page = client.post("/review/sign-in", data={"secret": SECRET}, follow_redirects=True)
    return {"token": re.search(r'name="token" value="(.+?)"', page.text)[1]}


def upload(client, name, content, **fields):
    return client.post("/file", data={"file": (io.BytesIO(content), name), **fields})


EXAMPLES = {
    "wt did u sy": "what did you say",
    "c u 2moro at 4 :)": "see you tomorrow at 4 :)",
    "I want 2 return 2 shirts, pls": "I want to return 2 shirts, please",
    "idk, thats sooo gr8 😍 thx": "I don't know, that's so great 😍 thanks",
    "mer6 bcp, a 2m1": "merci beaucoup, à demain",
    "ki vient ojourdhui": "qui vient aujourd'hui",
    "slt, jsuis en retard dsl": "salut, je suis en retard désolé",
    "karna ujan dri pagi": "karena hujan dari pagi",
    "halo teman2": "halo teman-teman",
    "sy blm bs dtg hr ini": "saya belum bisa datang hari ini",
    "ขอโทด": "ขอโทษ",
    "รักมากกกกก": "รักมาก",
    "ไม่เปนไร": "ไม่เป็นไร",
}


def test_the_examples_on_the_page(client):
    offered = re.findall(r'name="example" value="(.+?)" lang="(.+?)"', client.get("/").text)
    assert {text: normalized(client, text, lang=lang) for text, lang in offered} == EXAMPLES


def test_the_api_gives_the_librarys_answer_and_doubts_only_on_request(client):
    answer = client.post("/api/normalize", json={"text": "wt did u sy"}).json
    assert answer | {"doubts": []} == Normalizer().explain("wt did u sy").to_dict()
    assert answer["text"] == "what did you say"
    asked = client.post("/api/normalize", json={"text": "pls", "doubts": True}).json
    assert set(asked) == {"text", "edits", "doubts", "lang", "glosses"}


def test_a_list_is_answered_in_order(client):
    answer = client.post("/api/normalize", json={"texts": ["pls", "", "tmrw"]}).json
    assert [result["text"] for result in answer["results"]] == ["please", "", "tomorrow"]


@pytest.mark.parametrize("style", ["minimal", "prose"])
@pytest.mark.parametrize(
    "odd", ["\ud83d", "\x00", "\u202e", "e" + "\u0301" * 5000, "👍🏽"], ids=len
)
def test_odd_characters_come_back_as_they_went(client, odd, style):
    assert f" {odd} tomorrow" in normalized(client, f"pls {odd} tmrw", style=style)


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (b"", 400, "not valid JSON"),
        (b"text=hi", 400, "not valid JSON"),
        (b'{"text": "\xff"}', 400, "not valid JSON"),
        (b"[" * 100_000, 400, "not valid JSON"),
        (b"1" * 100_000, 400, "not valid JSON"),
        (["hi"], 400, "JSON object"),
        ({}, 400, "either"),
        ({"text": "a", "texts": []}, 400, "either"),
        ({"text": None}, 400, '"text" must be a string'),
        ({"text": ["a"]}, 400, 'send a list as "texts"'),
        ({"texts": ["a", 1]}, 400, "item 1"),
        ({"text": "a", "language": "fr"}, 400, "unknown field 'language'"),
        ({"text": "a", "lang": "../xx"}, 400, "choose from en, fr"),
        ({"text": "a", "lang": []}, 400, '"lang" must be'),
        ({"text": "a", "lang": "\ud800"}, 400, "unknown language"),
        ({"text": "a", "style": "loud"}, 400, "style"),
        ({"text": "a", "doubts": "no"}, 400, "true or false"),
        ({"texts": [""] * 1001}, 400, "1,000 texts"),
        ({"texts": ["a" * 50_001] * 2}, 400, "100,000 characters"),
        ({"text": "a" * 2_000_000}, 413, "2 MB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_is_told_its_cause(client, body, status, cause):
    data = body if isinstance(body, bytes) else json.dumps(body)
    response = client.post("/api/normalize", data=data, headers=BROWSER)
    assert response.status_code == status
    assert cause in response.json["error"]


def test_the_longest_text_fits_the_largest_body_however_it_is_escaped(client):
    text = "😀" * 100_000
    assert normalized(client, text) == text
    assert client.post("/", data={"text": text}).status_code == 200


def test_a_wrong_path_or_method_gets_json_too(client):
    assert "/api/normalise" in client.post("/api/normalise").json["error"]
    response = client.get("/api/normalize")
    assert (response.status_code, "POST" in response.allow) == (405, True)
    assert "GET" in response.json["error"]


TEXT = st.text(st.characters() | st.sampled_from("\ud800\udfff\x00\u202e\u0301 \t\nu2'"))
VALUE = TEXT | st.recursive(st.none() | st.booleans() | st.floats() | TEXT, st.lists)
OPTIONS = {"lang": st.sampled_from(["en", "fr", "id"]) | VALUE}
REQUESTS = st.tuples(
    st.just("/api/normalize"),
    st.fixed_dictionaries(
        {"text": VALUE}, optional={**OPTIONS, "style": st.just("prose") | VALUE, "texts": VALUE}
    ),
) | st.tuples(
    st.just("/api/suggest"),
    st.fixed_dictionaries({"sms": VALUE, "standard": VALUE}, optional=OPTIONS),
)


def test_no_request_breaks_the_api(db):
    client = create_app(db, suggestions_per_hour=10**9).test_client()

    @settings(derandomize=True, deadline=None, max_examples=200, database=None)
    @given(REQUESTS)
    def check(request):
        response = client.post(request[0], json=request[1])
        assert response.status_code in (200, 202, 400)
        assert ("error" in response.json) == (response.status_code == 400)

    check()


def test_every_answer_has_the_security_policy(client):
    for path in ("/", "/health", "/review", "/missing"):
        policy = client.get(path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_messages_leave_no_trace_and_reading_creates_no_file(client, db, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    normalized(client, "private pls")
    client.post("/", data={"text": "private pls"})
    sign_in(client)
    assert suggest(client, sms="").status_code == 400
    assert list(db.parent.iterdir()) == []
    assert "private" not in caplog.text + "".join(capfd.readouterr())


def test_the_form_defaults_to_prose_and_shows_text_as_text(client):
    page = client.post("/", data={"text": "wt did u sy"}).text
    assert "What did you say?" in re.sub("<.*?>", "", page)
    page = client.post("/", data={"text": "</textarea><img src=x> pls"}).text
    assert "<img src=x>" not in page and "&lt;img src=x&gt;" in page


def test_a_refused_form_comes_back_filled_in(client):
    form = {"text": "my msg", "sms": "a b c d e f g h i", "standard": "letters"}
    response = client.post("/suggest", data=form, headers=BROWSER)
    assert response.status_code == 400
    assert all(value in response.text for value in form.values())


def test_an_approval_reaches_every_worker_at_once_and_can_be_undone(client, db):
    other = create_app(db, SECRET).test_client()
    assert [suggest(worker).status_code for worker in (client, other)] == [202, 202]
    assert normalized(other, "a zqx") == "a zqx"
    (row,) = Phrasebook(db).suggestions("pending")
    assert row["count"] == 2
    token = sign_in(client)
    assert client.post(f"/review/{row['id']}/approve", data=token).status_code == 303
    assert normalized(other, "a zqx") == "a customer"
    other.set_cookie("hybridnorm", client.get_cookie("hybridnorm").value)
    assert other.post(f"/review/{row['id']}/undo", data=token).status_code == 303
    assert normalized(client, "a zqx") == normalized(other, "a zqx") == "a zqx"


def test_a_rejection_changes_nothing(client, db):
    suggest(client)
    client.post("/review/1/reject", data=sign_in(client))
    assert len(Phrasebook(db).suggestions("rejected")) == 1
    assert normalized(client, "a zqx") == "a zqx"


@pytest.mark.parametrize("number", [99, 10**30])
def test_deciding_on_a_missing_suggestion_is_refused(client, number):
    suggest(client)
    assert client.post(f"/review/{number}/approve", data=sign_in(client)).status_code in (400, 404)


def test_review_is_closed_without_a_secret(db, monkeypatch):
    monkeypatch.delenv("HYBRIDNORM_SECRET", raising=False)
    client = create_app(db).test_client()
    assert "HYBRIDNORM_SECRET" in client.get("/review", headers=BROWSER).text
    assert client.post("/review/sign-in", data={"secret": "None"}).status_code == 403
    monkeypatch.setenv("HYBRIDNORM_SECRET", "short")
    with pytest.raises(UserError, match="16 characters"):
        create_app(db)


def test_a_decision_needs_the_secret_the_token_and_this_site(client, db):
    suggest(client)
    assert "zqx" not in client.get("/review").text
    assert client.post("/review/sign-in", data={"secret": "é" * 20}).status_code == 403
    assert client.post("/review/1/approve", data={"token": ""}).status_code == 403
    token = sign_in(client)
    for data, headers in [
        ({}, {}),
        ({"token": "é"}, {}),
        (token, {"Origin": "http://other.example"}),
        (token, {"Sec-Fetch-Site": "same-site"}),
    ]:
        assert client.post("/review/1/approve", data=data, headers=headers).status_code == 403
    client.post("/review/sign-out", data=token)
    assert client.post("/review/1/approve", data=token).status_code == 403
    assert Phrasebook(db).entries("en") == []


def test_the_cookie_is_strict_and_secure_over_https(client):
    client.post("https://localhost/review/sign-in", data={"secret": SECRET})
    cookie = client.get_cookie("hybridnorm")
    assert (cookie.secure, cookie.http_only, cookie.same_site) == (True, True, "Strict")


def test_only_this_site_may_suggest(client):
    assert suggest(client, headers={"Origin": "http://other.example"}).status_code == 403
    assert suggest(client, headers={"Origin": "http://localhost"}).status_code == 202


@pytest.mark.parametrize(("proxies", "stranger"), [(0, 429), (1, 202)])
def test_suggestions_are_limited_by_client(db, proxies, stranger):
    client = create_app(db, proxies=proxies, suggestions_per_hour=2).test_client()
    answers = [suggest(client, headers={"X-Forwarded-For": "first"}) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [202, 202, 429]
    assert 0 < int(answers[2].headers["Retry-After"]) <= 3601
    assert suggest(client, headers={"X-Forwarded-For": "second"}).status_code == stranger


def test_links_follow_a_proxys_prefix(db):
    client = create_app(db, proxies=1).test_client()
    page = client.get("/", headers={"X-Forwarded-Prefix": "/txt"}).text
    links = re.findall(r'(?:href|src|action|data-api)="(.*?)"', page)
    assert links and all(link.startswith("/txt/") for link in links)


def test_a_third_upload_at_once_is_told_to_wait(client):
    uploads = client.application.extensions["hybridnorm"].uploads
    with uploads:
        assert upload(client, "bad.pdf", b"pls").status_code == 400
        assert upload(client, "chat.txt", b"pls", style="minimal").data == b"please"
        with uploads:
            assert upload(client, "chat.txt", b"pls").status_code == 429


def test_an_unwritable_phrasebook_refuses_suggestions_and_nothing_else(tmp_path):
    (tmp_path / "file").touch()
    client = create_app(tmp_path / "file" / "phrasebook.db").test_client()
    response = suggest(client)
    assert response.status_code == 503 and str(tmp_path) not in response.text
    assert normalized(client, "pls") == "please"


def test_entries_stay_in_force_while_the_phrasebook_is_locked(client, db):
    suggest(client)
    Phrasebook(db).decide("approve", [1], by="test")
    assert normalized(client, "a zqx") == "a customer"
    with closing(sqlite3.connect(db)) as other:
        other.execute("begin exclusive")
        db.touch()
        assert normalized(client, "a zqx") == "a customer"
        assert "customer" in normalized(client, "a zqx", style="prose")


def test_a_foreign_database_stops_the_start(db):
    db.write_text("not a database, but somebody's notes")
    with pytest.raises(UserError, match=db.name):
        create_app(db)


def test_a_file_comes_back_with_a_new_column_and_is_not_kept(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    content = b"id;msg\r\n007;pls call\r\n"
    response = upload(client, "../ข้อความ.CSV", content, column="Msg", style="minimal")
    assert response.data == b"id;msg;msg_normalized\r\n007;pls call;please call\r\n"
    assert response.headers["Content-Disposition"].endswith("%A1_normalized.CSV")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("chat.csv", b"id,msg\n1,pls\n", "msg"),
        ("chat.pdf", b"%PDF", "cannot read chat.pdf"),
        ("chat", b"pls", "cannot read chat"),
        ("chat.xlsx", b"not a workbook", "chat.xlsx"),
        ("c" * 500 + ".\0" + "x" * 500, b"pls", "cannot read"),
        ("", b"", "choose a file"),
        ("big.txt", b"a" * 10_000_001, "10 MB"),
    ],
    ids=lambda value: str(value[:10]),
)
def test_a_bad_upload_is_told_its_cause(client, name, content, cause):
    response = upload(client, name, content, column="body")
    assert response.status_code in (400, 413)
    assert cause in response.json["error"]
    assert tempfile.gettempdir() not in response.text


def test_a_workbook_that_lost_a_byte_is_refused(client):
    saved = io.BytesIO()
    Workbook().save(saved)
    content = saved.getvalue()
    for lost in range(0, len(content), 250):
        response = upload(client, "chat.xlsx", content[:lost] + content[lost + 1 :], column="msg")
        assert response.status_code == 400


def test_an_upload_without_room_on_the_disk_is_refused_plainly(client, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    response = upload(client, "chat.txt", b"pls")
    assert response.status_code == 503 and "nothing was saved" in response.json["error"]


def test_a_visitor_is_told_what_became_of_a_suggestion(client, db):
    def answer(standard):
        response = suggest(client, standard=standard)
        return response.status_code, response.json["status"], response.json["message"]

    waiting = (202, "queued", "Thank you. Your suggestion is waiting for review.")
    assert answer("customer") == answer("client") == answer("client") == waiting
    Phrasebook(db).decide("approve", [1])
    Phrasebook(db).decide("reject", [2])
    assert answer("customer") == (200, "approved", "Thank you. This correction is already in use.")
    assert answer("client")[:2] == (200, "rejected") and "not accepted" in answer("client")[2]
    Phrasebook(db).remove(("en", "zqx"))
    assert answer("customer") == waiting


@pytest.mark.parametrize(
    ("sms", "standard", "message"),
    [
        (" ", "x", "the word or phrase is empty"),
        ("a", "b\nc", "the standard form holds a line break"),
        ("a b c d e f g h i", "x", "has 9 words and marks, and a phrase may have 8"),
    ],
)
def test_a_refused_suggestion_is_explained_in_plain_words(client, sms, standard, message):
    assert message in suggest(client, sms, standard).json["error"]


def test_signing_out_ends_a_copy_of_the_cookie_in_every_worker_and_no_other_sign_in(client, db):
    suggest(client)
    colleague = client.application.test_client()
    sign_in(colleague)
    token = sign_in(client)
    cookie = client.get_cookie("hybridnorm").value
    sign_in(client)
    with closing(sqlite3.connect(db)) as other:
        other.execute("begin exclusive")
        assert client.post("/review/sign-out", data=token).status_code == 303
    for worker in (client.application, create_app(db, SECRET)):
        holder = worker.test_client()
        holder.set_cookie("hybridnorm", cookie)
        assert "zqx" not in holder.get("/review").text
        assert holder.post("/review/1/approve", data=token).status_code == 403
    assert "zqx" in colleague.get("/review").text
    assert sign_in(client) != token and "zqx" in client.get("/review").text


def test_a_sign_in_ends_after_twelve_hours_however_busy(client, monkeypatch):
    suggest(client)
    token, start = sign_in(client), time.time()
    for hours, action, status in [(11, "approve", 303), (13, "undo", 403)]:
        monkeypatch.setattr(time, "time", lambda hours=hours: start + hours * 3600)
        assert client.post(f"/review/1/{action}", data=token).status_code == status


def test_a_sign_out_that_cannot_be_recorded_says_so(tmp_path):
    client = create_app(tmp_path / "missing" / "phrasebook.db", SECRET).test_client()
    response = client.post("/review/sign-out", data=sign_in(client))
    assert response.status_code == 503 and "change the secret" in response.text
    assert 'name="secret"' in client.get("/review").text


@pytest.mark.parametrize(
    ("listening", "options", "host", "status"),
    [
        ("127.0.0.1", {}, "rebound.example:8000", 403),
        ("::1", {}, "localhost.rebound.example", 403),
        ("localhost", {}, "127.0.0.1.rebound.example", 403),
        ("127.0.0.1", {}, "LOCALHOST:8000", 200),
        ("127.0.0.1", {}, "app.localhost", 200),
        ("127.0.0.1", {}, "127.0.0.1:8000", 200),
        ("::1", {}, "[::1]:8000", 200),
        ("0.0.0.0", {}, "texts.example", 200),
        ("127.0.0.1", {"proxies": 1}, "texts.example", 200),
        ("127.0.0.1", {"allowed_hosts": ["Texts.example"]}, "texts.example:8000", 200),
        ("0.0.0.0", {"allowed_hosts": ["texts.example"]}, "rebound.example", 403),
    ],
)
def test_on_loopback_only_local_names_are_answered(db, listening, options, host, status):
    client = create_app(db, **options).test_client()
    environ = {"SERVER_NAME": listening, "HTTP_HOST": host}
    assert client.get("/health", environ_overrides=environ).status_code == status


@pytest.mark.parametrize(
    ("listening", "client_address", "status"),
    [
        ("waitress.invalid", "127.0.0.1", 403),
        ("waitress.invalid", "::1", 403),
        ("waitress.invalid", "192.0.2.1", 200),
        ("texts.example", "127.0.0.1", 200),
    ],
)
def test_without_its_own_address_the_server_goes_by_the_clients(
    client, listening, client_address, status
):
    environ = {"SERVER_NAME": listening, "REMOTE_ADDR": client_address}
    environ["HTTP_HOST"] = "texts.example"
    assert client.get("/health", environ_overrides=environ).status_code == status


def test_a_topic_is_in_the_api_and_on_the_page_without_scripts(client, monkeypatch):
    result = Result("zqx", [], [], "en", [Gloss(0, 3, "zqx", "a pill", "drugs")])
    monkeypatch.setattr(Normalizer, "explain_all", lambda self, texts: [result])
    assert (
        client.post("/api/normalize", json={"text": "zqx"}).json["glosses"][0]["topic"] == "drugs"
    )
    page = client.post("/", data={"text": "zqx"}).text
    assert re.search(r'a pill <small class="topic".*?>drugs<', page)


@pytest.mark.parametrize("fields", [{}, {"report": "yes"}])
@pytest.mark.parametrize("headers", [{}, BROWSER])
@pytest.mark.parametrize(
    ("name", "content", "statuses"),
    [
        ("chat.json", rb'[{"text": "pls \ud83d zqxjv"}]', [200]),
        ("chat.json", rb'[{"a\ud83d": "pls call me", "b": "thx a lot"}]', [200, 400]),
        ("chat.xml", b'<smses><sms body="pls &#55357; zqxjv"/></smses>', [200]),
    ],
)
def test_half_an_emoji_in_an_upload_is_no_error(client, name, content, statuses, headers, fields):
    data = {"file": (io.BytesIO(content), name), "lang": "en", **fields}
    response = client.post("/file", data=data, headers=headers)
    assert response.status_code in statuses and b"failed" not in response.data


def test_a_cancelled_upload_stops_at_the_next_message(client, monkeypatch):
    begun, explain_all = [], Normalizer.explain_all

    def slowly(self, *arguments):
        for result in explain_all(self, *arguments):
            begun.append(result)
            cancelled.wait(60)
            yield result

    cancelled = threading.Event()
    monkeypatch.setattr(Normalizer, "explain_all", slowly)
    response = upload(client, "chat.txt", b"pls call\n" * 400, report="yes")
    while not begun:
        next(response.response)
    response.close()
    cancelled.set()
    uploads = client.application.extensions["hybridnorm"].uploads
    assert uploads.acquire(timeout=60) and uploads.acquire(timeout=60)
    assert len(begun) == 1


@pytest.mark.parametrize("fields", [{"style": "foo"}, {"lang": "foo"}])
def test_a_wrong_option_of_an_upload_is_refused(client, fields):
    assert "unknown" in upload(client, "chat.txt", b"pls", **fields).json["error"]
