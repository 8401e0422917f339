"""Nothing on the page wipes the message for good."""

import pytest
from browsing import button, expect, translate


@pytest.fixture
def page(visit):
    """A page with a message, and a choice made in it."""
    page = visit()
    translate(page, "pls call\ntmrw", "please call tomorrow")
    button(page, "tomorrow, changed from tmrw").click()
    button(page, "Undo").click()
    return page


def assert_intact(page):
    expect(page.locator("#text")).to_have_value("pls call\ntmrw")
    expect(page.locator("#output")).to_have_text("please call tmrw")


@pytest.mark.parametrize(
    "buttons", [["Clear"], ["wt did u sy"], ["wt did u sy", "c u 2moro at 4 :)", "Clear"]]
)
def test_what_clear_or_an_example_replaced_can_be_restored(page, buttons):
    expect(button(page, "Restore message")).to_be_hidden()
    for name in buttons:
        button(page, name).click()
    page.reload()
    button(page, "Restore message").click()
    assert_intact(page)
    expect(button(page, "Restore message")).to_be_hidden()


def test_the_undo_key_takes_back_clear(page):
    button(page, "Clear").click()
    page.keyboard.press("ControlOrMeta+z")
    assert_intact(page)


def test_restoring_does_not_wipe_a_newer_message(page):
    button(page, "Clear").click()
    translate(page, "thx", "thanks")
    button(page, "Restore message").click()
    assert_intact(page)
    button(page, "Restore message").click()
    expect(page.locator("#text")).to_have_value("thx")


def test_the_message_outlasts_reload_and_back_but_stays_in_its_tab(page):
    page.reload()
    assert_intact(page)
    page.goto("/review")
    page.go_back()
    assert_intact(page)
    assert "call" not in page.url
    other = page.context.new_page()
    other.goto("/")
    expect(button(other, "Clear")).to_be_disabled()
    expect(other.locator("#text")).to_be_empty()


def test_the_page_works_where_storage_is_forbidden(visit):
    page = visit()
    page.add_init_script("Object.defineProperty(window, 'sessionStorage', {get() { throw 1 }})")
    page.reload()
    translate(page, "pls", "please")


def test_examples_can_be_taken_back_without_javascript(visit):
    page = visit(java_script_enabled=False)
    page.locator("#text").fill('pls "call"\ntmrw')
    for name in ("wt did u sy", "c u 2moro at 4 :)", "Restore message"):
        button(page, name).click()
    expect(page.locator("#text")).to_have_value('pls "call"\ntmrw')
    expect(button(page, "Restore message")).to_be_hidden()
