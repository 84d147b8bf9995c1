"""Both languages and themes, phones, keyboards, paper, and no JavaScript."""

import re

import pytest
from playwright.sync_api import expect

from support import reference
from support.pages import accessibility_faults, overflows


@pytest.mark.parametrize(
    ("path", "widths"), [("", {"light": 360, "dark": 1280}), ("en/", {"light": 1280, "dark": 360})]
)
def test_axe_finds_nothing(visit, path, widths):
    page = visit(path, reduced_motion="reduce")
    page.evaluate(
        "document.querySelectorAll('details:not(nav *, .download *)').forEach((d) => d.open = true)"
    )
    page.get_by_test_id("scrub").fill("7")
    page.locator("#luck").scroll_into_view_if_needed()
    expect(page.get_by_test_id("download-draws")).to_be_visible()
    page.get_by_test_id("luck-toggle").click()
    for theme, width in widths.items():
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 640})
        assert accessibility_faults(page) == []
        assert not overflows(page)


def test_the_keyboard_reaches_the_sliders_and_the_theme(visit):
    page = visit(python=False)
    page.locator("[data-theme-switch]").press("Enter")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    for _ in range(5):  # the menu of sections, the race, the data set and its link, then T
        page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile(r"\?theme=dark&T=5&n=24$"))

    page.get_by_test_id("score").scroll_into_view_if_needed()
    page.locator(".contents summary").click()
    page.keyboard.press("Tab")
    place = page.evaluate("scrollY")
    page.keyboard.press("Escape")
    expect(page.locator(".contents summary")).to_be_focused()
    assert page.evaluate("scrollY") == place


@pytest.mark.parametrize(
    ("path", "figure", "answer"),
    [
        ("", reference.percent(reference.HARD, "tr"), "Yanıt"),
        ("en/", reference.percent(reference.HARD), "Answer"),
    ],
)
def test_the_text_reads_without_javascript(visit, path, figure, answer):
    page = visit(path, state=None, java_script_enabled=False)
    assert figure in page.locator("main").inner_text()
    assert page.locator("math").count() >= 3
    expect(page.locator("#stage")).to_be_hidden()
    page.locator("#questions").get_by_text(answer, exact=True).first.click()
    expect(page.locator("#questions details p").first).to_be_visible()


def test_paper_capitals_and_unset_links(visit):
    page = visit(color_scheme="dark", python=False)
    heading = page.locator("#panel h2")
    heading.evaluate("(h) => h.style.textTransform = 'uppercase'")
    assert heading.inner_text() == "EĞİTİM PANELİ"
    expect(
        page.locator('[data-testid="onward"], :is(.top, main) :is(a[href=""], a[href="#"])')
    ).to_have_count(0)
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.get_by_test_id("T")).to_be_hidden()
    expect(page.get_by_test_id("map-soft")).to_be_visible()
    expect(page.locator("#glossary details > :not(summary)").first).to_be_visible()
    expect(page.locator("#questions details p").first).to_be_hidden()
    assert page.get_by_test_id("accuracy-chart").bounding_box()["height"] < 400
