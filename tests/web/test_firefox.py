"""The main flows in Firefox, which Mozilla's own Marionette drives."""

import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException, StaleElementException
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from tex import require

PATIENCE = 90  # seconds


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program or "firefox")
    folder = str(tmp_path_factory.mktemp("firefox"))
    browser = Marionette(
        bin=program, headless=True, port=free_port(), workspace=folder, gecko_log=folder
    )
    browser.start_session()
    yield browser
    browser.cleanup()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def test_solving_checking_and_practice(firefox, base):
    def shown(selector, text=""):
        def found(_):
            element = firefox.find_element(By.CSS_SELECTOR, selector)
            return (
                element.is_displayed() and text in element.get_property("textContent") and element
            )

        absent = [NoSuchElementException, StaleElementException]
        return Wait(firefox, PATIENCE, ignored_exceptions=absent).until(found, message=selector)

    firefox.navigate(f"{base}/?lang=en")
    shown("#solve[data-state=ready]", "5 samples")
    shown(".point").send_keys(Keys.ARROW_DOWN)
    shown("#preview", "−3")
    shown("#data").clear()
    shown("#data").send_keys("(1, 2), (3, 5), (5, 5)")
    shown("#solve[data-state=ready]", "3 samples")
    assert shown(".derivation mfrac").rect["height"] > shown(".derivation mn").rect["height"]

    shown("[data-flow=check]").click()
    shown("#check[data-state=ready] [data-key=mean] input").send_keys(
        "3", Keys.TAB, "5", Keys.ENTER
    )
    assert shown("[data-key=mean] .wrong-entry").get_property("textContent").startswith("5")
    shown("#ways [value=write-up]").click()
    shown("#write-up-text").send_keys("mean = (9/3, 12/3) = (3, 4)")
    shown("#write-up .primary").click()
    shown("#statements [data-verdict=correct]")
    shown("#ways [value=steps]").click()

    shown("[data-flow=practice]").click()
    while shown("#practice[data-state=ready] #next").text != "Finish":
        shown("#next").click()
    shown("#next").click()
    shown("#score", "0 of")
    shown("#practice .step")
