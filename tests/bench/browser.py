"""How long Chromium takes over an HTML report."""

import time
from collections.abc import Iterator
from pathlib import Path

from cost import used_by
from rows import Row, at_most
from support import PMUVET

SECONDS_MAX = 2
TRIES = 3

# It calls back once the page has been drawn.
DRAWN = "requestAnimationFrame(() => setTimeout(arguments[0]));"
FILTER = """
    const box = document.querySelector("input[type=search]");
    box.value = "cache";
    box.dispatchEvent(new Event("input", {bubbles: true}));"""


def page_seconds(path: Path) -> tuple[float, float]:
    """To open it and to filter it, in elapsed time. Other work only adds to that."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.arguments.extend(["--headless", "--no-sandbox", "--disable-dev-shm-usage"])
    times = []
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as browser:
        for _ in range(TRIES):
            browser.get("about:blank")
            start = time.monotonic()
            browser.get(path.as_uri())
            browser.execute_async_script(DRAWN)
            opened = time.monotonic()
            browser.execute_async_script(FILTER + DRAWN)
            times.append((opened - start, time.monotonic() - opened))
    return min(opening for opening, _ in times), min(filtering for _, filtering in times)


def page_rows(log: Path, report: Path, *options: str) -> Iterator[Row]:
    """The run may fail, since the counts of stand-ins mean nothing."""
    used = used_by([PMUVET, "check", log, "-o", report, *options], (0, 1))
    yield at_most("  check makes its page", used.seconds, 10, "s",
                  f"{used.peak_bytes / 1e6:.0f} MB")
    opening, filtering = page_seconds(report)
    yield at_most("  the page opens", opening, SECONDS_MAX, "s",
                  f"{report.stat().st_size / 1e6:.1f} MB")
    yield at_most("  and filters", filtering, SECONDS_MAX, "s")
