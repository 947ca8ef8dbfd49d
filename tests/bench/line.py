"""What goes over a serial line: the logs of one core, of a further one, and of 144."""

import re
import time
from collections.abc import Iterator
from pathlib import Path

import sizes
from cost import used_by
from many_cores import as_cores
from rows import Row, at_most
from support import PMUVET, pmuvet

CORES = 144
BYTES_IN_A_MINUTE = 115_200 * 60 / 10


def core_bytes(log: str, core: int) -> int:
    return sizes.on_the_line("".join(re.findall(rf"@pmu \d+ {core} .*\n", log)))


def log(folder: Path) -> Iterator[Row]:
    yield at_most("MONAKA's log, all events present", sizes.whole_monaka_log_bytes(folder), 80_000,
                  "bytes")
    pmuvet("run", "qemu-aarch64-smp", "--records", "compact", "--log", folder / "smp.log")
    yield at_most("a further core of QEMU", core_bytes((folder / "smp.log").read_text(), 3), 3_000,
                  "bytes")


def noise(folder: Path) -> Iterator[Row]:
    """A model has one core, so two runs stand for two, and the host makes their log compact."""
    runs = [sizes.whole_monaka_log(folder, "--set", "noise=1", "--set", f"seed={seed}")
            for seed in (3, 4)]
    text = pmuvet("log", "-", "--records", "compact", input=as_cores(runs)).stdout
    first, further = core_bytes(text, 0), core_bytes(text, 1)
    yield at_most("a further MONAKA core, noise 1", further, 15_000, "bytes")
    yield at_most(f"{CORES} such cores, extrapolated",
                  (first + (CORES - 1) * further) / BYTES_IN_A_MINUTE, 4, "minutes")


def page_seconds(path: Path) -> tuple[float, float]:
    """To open it, and to filter it."""
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    options.arguments.extend(["--headless", "--no-sandbox", "--disable-dev-shm-usage"])
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as browser:
        start = time.monotonic()
        browser.get(path.as_uri())
        opened = time.monotonic()
        browser.execute_async_script("""
            const box = document.querySelector("input[type=search]");
            box.value = "overflow";
            box.dispatchEvent(new Event("input", {bubbles: true}));
            requestAnimationFrame(() => setTimeout(arguments[0]));""")
        return opened - start, time.monotonic() - opened


def cores(folder: Path) -> Iterator[Row]:
    """A sample of the plan: with so many cores, QEMU takes ten minutes over MONAKA's whole."""
    path = folder / "cores.log"
    run = pmuvet("run", "qemu-aarch64-smp", "--set", f"smp={CORES}", "--only", "pmu/w*", "--only",
                 "INST_RETIRED", "--records", "compact", "--log", path)
    # QEMU's cores share one count of instructions. With so many, pmu/wrap is beyond that erratum.
    if run.returncode != 1:
        run.check_returncode()
    size, plain = map(sizes.on_the_line, (path.read_text(), pmuvet("log", path).stdout))
    yield at_most(f"a sample on {CORES} cores of QEMU", size / BYTES_IN_A_MINUTE, 4, "minutes",
                  f"{size:,} of {plain:,} bytes")


def page(folder: Path) -> Iterator[Row]:
    path, report = folder / "run.log", folder / "report.html"
    pmuvet("run", "model-monaka", "--log", path).check_returncode()
    path.write_text(as_cores([path.read_text()] * CORES))

    used = used_by([PMUVET, "check", path, "-o", report])
    opening, filtering = page_seconds(report)
    yield at_most(f"the page of {CORES} MONAKA cores opens", opening, 2, "s",
                  f"{report.stat().st_size / 1e6:.0f} MB, made in {used.seconds:.0f} s")
    yield at_most("and filters", filtering, 2, "s")
