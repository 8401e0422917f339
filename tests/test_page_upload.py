"""Translating a whole file on the page."""

import os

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
    button(page, "Translate and download").click()


def fetch(page):
    with page.expect_download() as download:
        send(page)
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
    else:
        choose(page, "survey.csv", UNCLEAR)
    assert "please call me" in (table := fetch(page)[1]) and "thanks a lot" in table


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
