"""Translating a whole file on the page."""

import os
import signal
import subprocess
import sys

import pytest
from browsing import PHONE, assert_accessible, button, expect

UNCLEAR = "id,question,<b>answer</b>\n007,pls call me,thx a lot\n"


@pytest.fixture
def page(visit):
    page = visit()
    page.get_by_text("Translate a whole file").click()
    return page


@pytest.fixture
def choose(tmp_path):
    def choose(page, name, content):
        (tmp_path / name).write_text(content, "utf-8")
        page.locator("[type=file]").set_input_files(tmp_path / name)

    return choose


def send(page):
    page.locator("#upload .primary").click()


def fetch(page):
    with page.expect_download() as download:
        send(page)
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def fetch_without_scripts(page):
    send(page)
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    return download.value.suggested_filename, download.value.path().read_text("utf-8")


def test_the_report_gives_columns_counts_and_words_that_start_a_suggestion(page, choose):
    page.set_viewport_size(PHONE)
    choose(page, "chat.csv", "id,msg\n007,pls pls 👍\n8,thx for the zqxjv\n9,hello\n")
    rows = (
        "007,pls pls 👍,please please 👍\n8,thx for the zqxjv,thanks for the zqxjv\n9,hello,hello"
    )
    assert fetch(page) == ("chat_normalized.csv", f"id,msg,msg_normalized\n{rows}\n")
    expect(page.locator("#upload .notice")).to_contain_text("2 of 3 messages in column 'msg'")
    expect(page.locator("#changes li")).to_have_text(["pls → please ×2", "thx → thanks ×1"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_accessible(page)
    button(page.locator("#unknown"), "zqxjv ×1").click()
    expect(page.locator("dialog [name=sms]")).to_have_value("zqxjv")
    expect(page.locator("dialog select")).to_have_value("en")


def test_a_chat_export_keeps_its_senders(page, choose):
    chat = "12/31/24, 9:41 PM - Wen Yu: {}\n12/31/24, 9:42 PM - Dat: ok\n"
    choose(page, "chat.txt", chat.format("pls call"))
    assert fetch(page) == ("chat_normalized.txt", chat.format("please call"))
    expect(page.locator("#upload .notice")).to_contain_text("in a WhatsApp chat")


@pytest.mark.parametrize("scripts", [True, False])
def test_unclear_columns_are_offered_to_pick(visit, choose, scripts):
    page = visit(java_script_enabled=scripts)
    page.get_by_text("Translate a whole file").click()
    choose(page, "survey.csv", UNCLEAR)
    send(page)
    page.get_by_role("checkbox", name="question").check()
    page.get_by_role("checkbox", name="<b>answer</b>").check()
    if scripts:
        assert_accessible(page)
        _, table = fetch(page)
    else:
        choose(page, "survey.csv", UNCLEAR)
        _, table = fetch_without_scripts(page)
    assert "please call me" in table and "thanks a lot" in table


def test_without_scripts_the_report_holds_the_file_and_its_words_start_a_suggestion(visit, choose):
    page = visit("/?style=minimal", java_script_enabled=False, viewport=PHONE)
    page.get_by_text("Translate a whole file").click()
    # Browsers refuse some addresses of over 2 MB.
    code = "7" * 100_000
    choose(page, "chat.csv", "id,msg\n" + f"{code},pls fix <b>zqxjv</b>\n" * 30)
    rows = f"{code},pls fix <b>zqxjv</b>,please fix <b>zqxjv</b>\n" * 30
    assert fetch_without_scripts(page) == ("chat_normalized.csv", f"id,msg,msg_normalized\n{rows}")
    expect(page.get_by_text("Changed 30 of 30 messages in column 'msg'.")).to_be_in_viewport()
    expect(button(page, "pls → please ×30")).to_be_visible()
    expect(page.locator("#detected")).to_be_empty()
    with page.context.expect_page() as opened:
        button(page, "zqxjv ×30").click()
    tab = opened.value
    expect(tab.locator("details [name=sms]")).to_have_value("zqxjv")
    expect(tab.locator("details [name=standard]")).to_be_focused()
    tab.keyboard.type("parcel\n")
    expect(tab.get_by_text("waiting for review")).to_be_visible()


def test_a_column_is_not_kept_for_the_next_file(page, choose):
    page.locator("#column").fill("question")
    choose(page, "survey.csv", UNCLEAR)
    assert "question_normalized" in fetch(page)[1]
    choose(page, "second.csv", UNCLEAR)
    expect(page.locator("#report")).to_be_hidden()
    send(page)
    page.get_by_role("checkbox", name="question").check()
    choose(page, "notes.txt", "pls\n")
    assert fetch(page) == ("notes_normalized.txt", "please\n")


def test_the_language_follows_the_translators_until_it_is_set_here(page):
    own = page.locator("#upload [name=lang]")
    page.get_by_label("Language", exact=True).select_option("id")
    expect(own).to_have_value("id")
    own.select_option("fr")
    page.get_by_role("radio", name="Prose").check()
    page.get_by_label("Language", exact=True).select_option("en")
    expect(page.locator("#upload [name=style]")).to_have_value("prose")
    expect(own).to_have_value("fr")


def test_a_file_that_changed_on_disk_is_named_as_the_cause(page, choose, tmp_path):
    choose(page, "notes.txt", "pls\n")
    # The browser notes a file's time when it first looks at it.
    fetch(page)
    (tmp_path / "notes.txt").write_text("thx\n")
    os.utime(tmp_path / "notes.txt", (1e9, 1e9))
    send(page)
    expect(page.locator("#upload .error")).to_contain_text("notes.txt has been changed or moved")
    choose(page, "notes.txt", "thx\n")
    assert fetch(page)[1] == "thanks\n"


def test_a_malformed_file_is_called_by_its_own_name(page, choose):
    choose(page, "book.xlsx", "not a workbook")
    send(page)
    expect(page.locator("#upload .error")).to_contain_text("book.xlsx")


def test_progress_is_shown_and_cancelling_frees_the_server(page, choose):
    choose(page, "long.txt", "pls call me tmrw\n" * 500_000)
    # The server takes two files at once, so a third needs the others to have stopped.
    for _ in range(3):
        send(page)
        expect(page.locator("#upload .notice")).to_have_text("Translating long.txt…")
        page.wait_for_function("() => document.querySelector('progress').value > 0")
        assert page.locator("progress").evaluate("bar => bar.value") < 1
        button(page.locator("#upload"), "Cancel").click()
        expect(page.locator("#upload .notice")).to_have_text("Cancelled.")
        expect(page.locator("progress")).to_be_hidden()


def test_cancelling_while_the_file_is_read_sends_nothing(page, choose):
    choose(page, "notes.txt", "pls\n")
    sent = []
    page.on("request", lambda request: sent.append(request.url))
    page.evaluate(
        "for (const at of ['.primary', '#progress button']) upload.querySelector(at).click()"
    )
    expect(page.locator("#upload .primary")).to_be_enabled()
    expect(page.locator("#upload .notice")).to_have_text("Cancelled.")
    assert not sent


@pytest.mark.skipif(os.name != "posix", reason="staged with Unix signals")
@pytest.mark.parametrize("end", ["SIGKILL", "SIGINT", "SIGSTOP"])
def test_the_page_says_so_when_the_server_dies_or_hangs(visit, choose, tmp_path, end):
    command = [sys.executable, "-m", "hybridnorm", "serve", "--port", "0"]
    command += ["--db", tmp_path / "phrasebook.db"]
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = visit(server=server.stdout.readline().split()[-1])
            page.get_by_text("Translate a whole file").click()
            choose(page, "long.txt", "ur l8\n" * 1_500_000)
            send(page)
            expect(page.locator("#upload .notice")).to_have_text("Translating long.txt…")
            server.send_signal(getattr(signal, end))
            expect(page.locator("#upload .error")).to_contain_text("The server")
            expect(page.locator("#upload .primary")).to_be_enabled()
        finally:
            server.kill()


def test_an_answer_that_a_proxy_holds_back_is_waited_for(page, choose):
    held = []
    page.route("**/file", lambda route: held.append(route))
    choose(page, "notes.txt", "pls\n")
    page.clock.install()
    with page.expect_request("**/file"):
        send(page)
    with page.expect_response("**/health"):
        page.clock.fast_forward(9000)
    with page.expect_download():
        held[0].continue_()


def test_a_table_without_a_header_keeps_its_first_message(page, choose):
    choose(page, "rows.csv", "pls call me tmrw,1\nthx for the gift,2\nsee u at the station,3\n")
    send(page)
    page.get_by_role("checkbox", name="pls call me tmrw").check()
    assert fetch(page)[1].splitlines()[0] == "pls call me tmrw,1,please call me tomorrow"
    expect(page.locator("#upload .notice")).to_contain_text("Changed 3 of 3 messages")


def test_the_report_counts_other_languages_and_unknown_words_but_no_senders(page, choose):
    page.locator("#upload [name=lang]").select_option("auto")
    said = [
        "pls send the zqxjv and the other zqxjv to me",
        "Привет, как дела",
        "thx for that, qzjwk",
    ]
    senders = ["Qzjwk", "Ivan", "Ann"]
    lines = (
        f"12/31/24, 9:41 PM - {who}: {text}\n" for who, text in zip(senders, said, strict=True)
    )
    choose(page, "chat.txt", "".join(lines))
    fetch(page)
    expect(page.locator("#upload .notice")).to_contain_text(
        "Changed 2 of 3 messages in a WhatsApp chat. "
        "Left as typed, in no language that was recognised: 1."
    )
    expect(page.locator("#unknown li")).to_have_text(["zqxjv ×2"])
