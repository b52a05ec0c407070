"""Using the workbench as a person does: by the labels on the open page."""

from pathlib import Path

from pages import find, texts
from selenium.webdriver import Chrome, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

OPEN = ".page:not([inert])"


class Workbench:
    def __init__(self, browser: Chrome, server: str, page: str) -> None:
        self.browser = browser
        browser.get("about:blank")
        browser.get(f"{server}/#{page}")
        self.find("form")

    def find(self, selector: str) -> WebElement:
        return find(self.browser, f"{OPEN} {selector}")

    def texts(self, selector: str) -> list[str]:
        return texts(self.browser, f"{OPEN} {selector}")

    def until(self, condition) -> None:
        WebDriverWait(self.browser, 120, 0.05).until(lambda _: condition())

    def go(self, title: str) -> None:
        self.browser.find_element(By.LINK_TEXT, title).send_keys(Keys.ENTER)
        find(self.browser, f"{OPEN}[aria-label='{title}'] form")

    def field(self, label: str) -> WebElement:
        """The last with this label, so not a table's column of the same name."""
        path = f".//label[text()[1]='{label}']"
        form = self.find("form")
        self.until(lambda: form.find_elements(By.XPATH, path))
        found = form.find_elements(By.XPATH, path)[-1]
        for fold in found.find_elements(By.XPATH, "ancestor::details[not(@open)]/summary"):
            fold.send_keys(Keys.ENTER)
        return self.browser.find_element(By.ID, found.get_attribute("for"))

    def type(self, label: str, *keys: str) -> None:
        self.field(label).send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, *keys)

    def pick(self, label: str, text: str) -> None:
        """By keyboard, since the driver's click on an option sends no input event."""
        menu = self.field(label)
        self.until(lambda: text in menu.get_attribute("textContent"))
        menu.send_keys(text)
        assert text in Select(menu).first_selected_option.text

    def give(self, label: str, path: str | Path) -> None:
        self.field(label).send_keys(str(Path(path).resolve()))

    def paste(self, cells: str) -> None:
        self.browser.execute_script(
            """const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", arguments[1]);
            arguments[0].dispatchEvent(new ClipboardEvent("paste", {clipboardData}));""",
            self.find(".drop input[placeholder]"),
            cells,
        )

    def drop(self, name: str, text: str) -> None:
        self.browser.execute_script(
            """const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([arguments[2]], arguments[1]));
            arguments[0].dispatchEvent(new DragEvent("drop", {dataTransfer}));""",
            self.find(".drop"),
            name,
            text,
        )

    def start(self) -> None:
        self.find(".primary").send_keys(Keys.ENTER)

    def state(self) -> str:
        """Once nothing runs."""
        busy = "[data-state=running], [data-state=waiting], [aria-busy=true]"
        return self.find(f".output[data-state]:not({busy})").get_attribute("data-state")

    def answer(self) -> str:
        """Of a result that is current and drawn."""
        assert self.state() == "current", self.texts(".fault:not(:empty), [role=status]")
        return self.find("[data-drawn] h1").text

    def fault(self, label: str) -> str:
        """What stands beside this field after a failure."""
        assert self.state() == "failed"
        field = self.field(label)
        assert field.get_attribute("aria-invalid") == "true", self.texts(".fault, [role=status]")
        return self.find(f"#{field.get_attribute('aria-describedby').split()[0]}").text

    def download(self, name: str) -> str:
        link = self.find(f".downloads a[download='{name}']")
        assert link.is_displayed()
        folder = {"behavior": "allow", "downloadPath": str(Path.cwd())}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", folder)
        Path(name).unlink(missing_ok=True)
        link.send_keys(Keys.ENTER)
        self.until(lambda: Path(name).exists() and Path(name).stat().st_size)
        return Path(name).read_text("utf-8-sig", errors="replace")
