"""Finding things on a page."""

from pathlib import Path

from selenium.webdriver import Chrome
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait
from test_program import remelt


def find(browser: Chrome, selector: str) -> WebElement:
    """Waits until there is one."""
    return WebDriverWait(browser, 120, 0.05).until(
        lambda _: browser.find_element(By.CSS_SELECTOR, selector), selector
    )


def texts(browser: Chrome, selector: str) -> list[str]:
    found = browser.find_elements(By.CSS_SELECTOR, selector)
    return [element.get_attribute("textContent") for element in found]


def plot(title: str) -> str:
    return f'.plot[aria-label^="{title}"]'


def open_report(browser: Chrome, line: str, code: int = 0) -> None:
    """Runs a command in the current folder, and waits until its report is drawn."""
    remelt(f"{line} --report report.html", code=code)
    browser.get(Path("report.html").resolve().as_uri())
    find(browser, "[data-drawn]")
