"""The page while the server is slow, hangs or fails."""

import pytest
from browsing import assert_accessible, button, expect, translate

API = "**/api/normalize"


@pytest.fixture
def page(visit):
    page = visit()
    translate(page, "pls", "please")
    return page


def type_and_hang(page, text):
    held = []
    page.route(API, lambda route: held.append(route), times=1)
    with page.expect_request(API):
        page.locator("#text").fill(text)
    return held


def test_an_old_translation_is_shown_as_waiting_and_cannot_be_copied(page):
    held = type_and_hang(page, "tmrw")
    expect(button(page, "Copy")).to_be_disabled()
    expect(page.locator("#waiting")).to_have_text("Translating…")
    expect(page.locator("#summary")).to_be_hidden()
    expect(page.locator("#output")).to_have_css("user-select", "none")
    assert_accessible(page)
    held[0].continue_()
    expect(page.locator("#output")).to_have_text("tomorrow")
    expect(button(page, "Copy")).to_be_enabled()
    expect(page.locator("#waiting")).to_be_empty()


def test_copy_is_off_from_the_first_key(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.locator("#text").press("x")
    assert button(page, "Copy").is_disabled()


def test_a_request_that_hangs_times_out_and_is_sent_again(page):
    page.clock.install(time=0)
    type_and_hang(page, "tmrw")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 11)
    expect(page.locator("#problem")).to_have_text("The server is not answering. Trying again…")
    expect(page.locator("#output")).to_be_empty()
    page.clock.resume()
    expect(page.locator("#output")).to_have_text("tomorrow")
    expect(page.locator("#problem")).to_be_empty()


def test_a_slow_request_is_dropped_for_a_newer_one(page):
    type_and_hang(page, "thx")
    with page.expect_event("requestfailed") as dropped:
        translate(page, "tmrw", "tomorrow")
    assert dropped.value.post_data_json["text"] == "thx"
    expect(page.locator("#problem")).to_be_empty()


def test_a_lost_connection_is_named_and_the_page_recovers_by_itself(page):
    page.context.set_offline(True)
    translate(page, "tmrw", "")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    expect(button(page, "Copy")).to_be_disabled()
    page.context.set_offline(False)
    expect(page.locator("#output")).to_have_text("tomorrow")


@pytest.mark.parametrize("status", [200, 502])
def test_a_proxys_own_page_counts_as_a_passing_failure(page, status):
    page.route(API, lambda route: route.fulfill(status=status, body="<h1>Wait</h1>"), times=1)
    translate(page, "tmrw", "tomorrow")


def test_a_refused_message_is_not_sent_again(page):
    page.locator("#text").fill("a " * 50_001)
    expect(page.locator("#problem")).to_contain_text("at most 100,000 characters")
    expect(page.locator("#problem")).not_to_contain_text("Trying again")
