"""A headless Chromium for pages on this machine's disk. It can look up no host."""

import os
import pathlib
import shutil
import sys
from typing import Any, List, NoReturn


def skip(reason: str) -> NoReturn:
    print(f"{reason}: run tools/scripts/packages.sh browser")
    sys.exit(77)


try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.remote.webelement import WebElement
except ImportError:
    skip("Python's selenium is not installed")


class Browser:
    def __init__(self) -> None:
        program = shutil.which("chromedriver") or skip("chromedriver is not on PATH")
        options = webdriver.ChromeOptions()
        for flag in ["headless", "disable-gpu", "disable-dev-shm-usage", "disable-background-networking",
                     "host-resolver-rules=MAP * ~NOTFOUND", "remote-debugging-pipe"]:
            options.add_argument(f"--{flag}")
        if os.getuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium has no sandbox for root
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        self.driver: Any = webdriver.Chrome(service=Service(program), options=options)

    def close(self) -> None:
        self.driver.quit()

    def open(self, page: pathlib.Path, fragment: str = "", width: int = 1280, scheme: str = "light",
             scripts: bool = True) -> None:
        emulate = self.driver.execute_cdp_cmd
        self.driver.get("about:blank")
        emulate("Emulation.setDeviceMetricsOverride",
                {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False})
        emulate("Emulation.setEmulatedMedia",
                {"features": [{"name": "prefers-color-scheme", "value": scheme}]})
        emulate("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get(page.resolve().as_uri() + fragment)

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def find(self, selector: str, text: str = "") -> WebElement:
        """The first element that matches and holds the text."""
        found = self.run("return [...document.querySelectorAll(arguments[0])]"
                         ".find((node) => node.textContent.includes(arguments[1]))", selector, text)
        assert isinstance(found, WebElement), f"there is no '{selector}' with '{text}'"
        return found

    def texts(self, selector: str) -> List[str]:
        """What each visible match says, with single spaces."""
        found = self.run("return [...document.querySelectorAll(arguments[0])]"
                         ".filter((node) => node.checkVisibility()).map((node) => node.innerText)", selector)
        return [" ".join(text.split()) for text in found]

    def press(self, *keys: str) -> None:
        """Types into whatever has the focus."""
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def settle(self) -> None:
        """Waits until the page has handled its events and has been drawn."""
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def complaints(self) -> List[str]:
        """The errors and policy violations since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]
