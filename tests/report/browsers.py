"""Headless browsers, and what the pages must do in them at any width."""

import os
import shutil
from contextlib import contextmanager

import pytest
from selenium import webdriver

CHROMIUM_FLAGS = """
    --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --window-size=1400,1000
"""
# Each text's size on the screen, which in a drawing is scaled with it.
SMALL_TEXTS = """
    const size = (each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
    const hasText = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    const shown = [...document.querySelectorAll("main *")].filter((each) => hasText(each) && each.checkVisibility());
    return shown.filter((each) => size(each) < 11.5).map((each) => each.outerHTML.slice(0, 80))"""
CUT_OFF = """
    const boxes = [document.documentElement, ...document.querySelectorAll("main *:not(.spoken, input, .wider)")];
    const clips = (each) => each === boxes[0] || getComputedStyle(each).overflowX !== "visible";
    const cut = boxes.filter((each) => clips(each) && each.scrollWidth > each.clientWidth + 1);
    return cut.map((each) => each.outerHTML.slice(0, 80))"""


def _program(*names):
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    assert os.environ.get("CI") != "true", f"CI must have {names[0]}"
    pytest.skip(f"needs {names[0]} on PATH")


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    for flag in CHROMIUM_FLAGS.split() + (["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


def find(inside, selector):
    return inside.find_elements("css selector", selector)


def text_of(inside, selector):
    return " ".join(" ".join(each.get_attribute("textContent") for each in find(inside, selector)).split())


def press(browser, button):
    browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", button)
    button.click()


@contextmanager
def screen(browser, width):
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    try:
        yield
    finally:
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def check_layout(browser):
    """With everything unfolded, no text is tiny, and nothing is cut off without a cue."""
    browser.execute_async_script("""
        document.querySelectorAll("details").forEach((each) => (each.open = true));
        requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(arguments[0])))""")
    assert browser.execute_script(SMALL_TEXTS) == []
    assert browser.execute_script(CUT_OFF) == []
