"""One whole game in Firefox and in WebKitGTK."""

import pytest
from selenium.common import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import visibility_of_element_located
from selenium.webdriver.support.wait import WebDriverWait

from bistand_sheet import Game
from tests.browser import FIREFOX, FLAWS, GECKODRIVER, WEBKIT_DRIVER, firefox, webkit
from tests.conftest import need

pytestmark = pytest.mark.slow

NOTE_ERRORS = "window.errors = []; addEventListener('error', (event) => errors.push(event.message))"


@pytest.fixture(params=["Firefox", "WebKitGTK"])
def driver(request):
    is_there, browser = (FIREFOX and GECKODRIVER, firefox) if request.param == "Firefox" else (WEBKIT_DRIVER, webkit)
    need(is_there, f"{request.param} and its driver")
    with browser() as started:
        yield started


def test_a_game_from_an_empty_folder_to_the_winner(link, driver):
    wait = WebDriverWait(driver, 30, 0.05, (NoSuchElementException, StaleElementReferenceException))

    def find(selector):
        return wait.until(visibility_of_element_located((By.CSS_SELECTOR, selector)), f"there is no {selector}")

    def click(*selectors):
        for selector in selectors:
            find(selector).click()
            find("#board:not([aria-busy=true]), #board:has(dialog[open])")
            assert driver.execute_script(f"return ({FLAWS})()") == []

    def read(selector, text):
        wait.until(lambda driver: text in find(selector).text, f"{selector} does not say {text!r}")

    driver.get(f"{link}&lang=en")
    find("[name=player-0]").send_keys("Trine", Keys.ENTER)
    driver.execute_script(NOTE_ERRORS)
    driver.switch_to.active_element.send_keys("Alf")
    find("#countries").clear()
    find("#countries").send_keys("Somalia, Peru")
    find("[name=certificates]").send_keys("8")
    click("[name=starter][value='0']", "[name=dice][value=real]", "#language", "#language", "#start .primary")
    read("dialog", "Somalia · Peru")
    click("#reply [value=yes]")

    for field in driver.find_elements(By.CSS_SELECTOR, "#dice input"):
        field.send_keys("12" if "Somalia" in field.get_attribute("name") else "2")
    click("#tab-prices", "#unsaved", "#dice button", "[name=focus][value=Peru]", "[name=focus][value=Somalia]")
    read("#answer", "Trine starts.")

    click("#helse-Somalia", ".player[value=Trine]")
    read("#answer", "Trine gets 5 certificates")
    click("#answer form button")
    read("#answer", "Trine must give back 5 certificates")
    click("#helse-Somalia", ".player[value=Alf]", "#tab-loans")
    find("#loan-Trine .number").send_keys("4000")
    click("#loan-Trine .primary", "#helse-Somalia", ".player[value=Trine]")
    read("dialog", "Begin the end phase?")
    click("#reply [value=yes]", "#tab-end", "#end-Trine [formaction$=clear-debt]", "#end-Alf .primary")
    click("#end-Trine .primary", "#reply [value=yes]")
    read(".diploma h2", "Trine wins with 13 points.")

    assert driver.execute_script("return errors") == []
    state = Game.open().state()
    assert {name: player.points for name, player in state.players.items()} == {"Trine": 13, "Alf": 5}
    assert [entry.value for entry in state.log if entry.value] == [4000, 6000]
