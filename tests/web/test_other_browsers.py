"""A game in Firefox, and in both forms in WebKitGTK: play, reload, the big screen, save, open and print."""

import pytest
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.support.wait import WebDriverWait

from bistand_sheet import Game
from tests import pdfs
from tests.browser import FIREFOX, GECKODRIVER, WEBKIT_DRIVER, firefox, webkit
from tests.conftest import need
from tests.web.visitor import PATIENCE_MS

pytestmark = pytest.mark.slow


@pytest.fixture
def driver(name, folder):
    is_there, browser = (FIREFOX and GECKODRIVER, firefox) if name == "Firefox" else (WEBKIT_DRIVER, webkit)
    need(is_there, f"{name} and its driver")
    with browser(downloads=folder) as started:
        if name == "Firefox":
            started.set_window_size(1366, 768)
        yield started


@pytest.mark.parametrize(("name", "form"), [("Firefox", "one_file"), ("WebKitGTK", "one_file"), ("WebKitGTK", "site")])
def test_a_game(driver, name, form, request, folder, cli):
    wait = WebDriverWait(
        driver, PATIENCE_MS / 1000, 0.1, (NoSuchElementException, StaleElementReferenceException)
    ).until

    def find(selector):
        return wait(lambda _: driver.find_element("css selector", selector), f"there is no {selector}")

    def text_of(selector):
        return driver.execute_script("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def says(selector, text):
        wait(lambda _: text in text_of(selector), f"{selector} does not say {text!r}")

    def is_whole(file):
        return file.stat().st_size and not [*folder.glob("*.part"), *folder.glob("*.wkdownload")]

    def downloaded(selector, pattern):
        find("#strip:not([data-busy])")
        find(selector).click()
        return wait(lambda _: next(filter(is_whole, folder.glob(pattern)), None), f"no {pattern} came")

    address = request.getfixturevalue(form)
    driver.get(f"{address}#bistand/?lang=nb")
    find("[data-stage=playing] [name=player-0]").send_keys("Trine")
    assert driver.find_elements("css selector", "[data-trouble]:not([hidden])") == []
    find("#start button.primary").click()
    find("button[form=focus][value=Mali]").click()
    says("#play", "Mali")
    find("[data-country=Somalia][data-category=helse]").click()
    find("#play [value=Trine]").click()
    says("#answer", "Trine får")
    driver.refresh()
    says("[data-stage=playing] #strip", "3 trekk")

    banker = driver.current_window_handle
    find("a[href='/tv']").click()
    driver.switch_to.window(wait(lambda _: set(driver.window_handles) - {banker}).pop())
    if (name, form) == ("WebKitGTK", "one_file"):
        says("#splash", "Bruk nettstedet")
        driver.get("about:blank")
        driver.get(f"{address}#bistand/?lang=nb")
        find("[data-stage=elsewhere] #play-here").click()
        says("#splash", "Lukk den")
    else:
        says("#answer", "Trine får")
    driver.close()
    driver.switch_to.window(banker)

    workbook = downloaded("#save", "*.xlsx")
    cli(["play", "India", "utdanning", "Trine", "-f", str(workbook)])
    cli(["finish", "-f", str(workbook)])
    find("#strip:not([data-busy])")
    find("#chooser").send_keys(str(workbook))
    says(".diploma", "Trine")
    assert [entry.country for entry in Game.open(workbook).state().log if entry.country] == ["Somalia", "India"]
    assert "Diplom tildeles Trine" in pdfs.text(downloaded("a[href^='/print/result/']", "*.pdf"))
