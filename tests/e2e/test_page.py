"""The HTML report in Chromium. Selenium is imported late, as only the slow tests install it."""

import time

import pytest

from many_cores import as_cores
from support import pmuvet, report
from synthetic import AWKWARD, MIXED, UNLIKE, event, log_text

pytestmark = pytest.mark.slow

# WebDriver's codes for keys.
TAB, ENTER, END, RIGHT, DOWN = "\ue004", "\ue007", "\ue010", "\ue014", "\ue015"

TESTED = "tested 3 of 4 events, 2 of 4 counters, 2 of 2 cores"


class Page:
    def __init__(self, browser, folder, log, *options):
        pmuvet("check", "-", "-o", folder / "report.html", *options, input=log)
        self.browser = browser
        start = time.monotonic()
        browser.get((folder / "report.html").as_uri())
        self.seconds = time.monotonic() - start

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        return [element.text for element in self.all(selector)]

    def type(self, *keys):
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)

    def wait_for(self, title):
        for _ in range(100):
            if self.browser.execute_script(
                    "return document.querySelector('#detail h3').textContent").endswith(title):
                return
            time.sleep(0.05)
        pytest.fail(f"the detail of {title} is not shown")


@pytest.fixture(scope="module")
def chromium():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    # The sandbox does not start for root, or in most containers.
    for argument in "headless", "no-sandbox", "disable-dev-shm-usage", "window-size=1300,900":
        options.add_argument(f"--{argument}")
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        driver.set_network_conditions(offline=True, latency=0, throughput=0)
        yield driver


@pytest.fixture
def browser(chromium):
    yield chromium
    assert chromium.get_log("browser") == []
    assert chromium.execute_script("return performance.getEntriesByType('resource')") == []


@pytest.fixture
def page(browser, tmp_path):
    return Page(browser, tmp_path, MIXED)


def test_the_summary_and_the_coverage(page):
    assert page.texts("#outcome") == [f"FAILED\n{TESTED}"] and not page.all("#plain")
    assert page.texts(".tile > b") == ["3", "3", "0", "1", "1"]
    assert page.texts("#coverage .card:first-child .bar > b") == list("10002010")


def test_noise_in_any_kernel_is_one_reason(browser, tmp_path):
    noisy = "64:600+300? 160:1500+400? 256:2300+600?"
    page = Page(browser, tmp_path, log_text(*event("LOADS", 0x1c0, "loads", load=noisy, chase=4),
                                            *event("STORES", 0x1c1, "stores", store=noisy)))
    assert page.texts("#coverage td")[1:] == ["too noisy to tell", "2"]


def test_a_core_with_a_failure_has_the_first_grid_and_another_is_drawn_when_opened(page):
    assert page.texts(".core summary b") == ["Core 1", "Core 0"]
    assert [cell.get_attribute("aria-label") for cell in page.all(".cell")] == [
        "pmu/width/c0/cpu1: pass", "pmu/width/c1/cpu1: fail"]
    page.browser.execute_async_script("""
        const card = document.querySelector(".core + .core");
        card.addEventListener("toggle", () => arguments[0]());
        card.open = true;""")
    assert len(page.all(".core + .core .cell")) == 1


def test_the_page_rebuilds_every_result_of_unlike_cores(browser, tmp_path):
    Page(browser, tmp_path, UNLIKE)
    results = browser.execute_script(
        "return ROWS.flatMap(row => row.cores.map(core => resultOn(row, core)))")
    assert {result["id"]: result for result in results} == report("check", "-", input=UNLIKE).by_id


def test_bad_cores_stand_out_and_each_core_can_be_reached(browser, tmp_path):
    page = Page(browser, tmp_path, UNLIKE)
    assert page.texts("#by-core .fail small") == ["cpu7", "cpu12"]
    assert page.texts(".core summary b") == ["Cores 7, 12", "Cores 0-6, 8-11, 13-19"]
    assert page.texts("#list b") == ["pmu/width/c0/cpu7", "pmu/width/c0/cpu12", "event/LOADS/cpu*",
                                     "pmu/width/c0/cpu*", "pmu/wrap/c0/cpu*"]
    assert page.texts("#tally") == ["60 of 60"]
    page.all("#by-core .fail")[1].send_keys(ENTER)
    assert page.texts("#list b") == ["pmu/width/c0/cpu12"]
    browser.execute_script("location.hash = 'result=pmu/wrap/c0/cpu17'")
    page.wait_for("pmu/wrap/c0/cpu17")
    assert "<img src=x" in page.texts("#detail")[0] and not page.all("img")
    page.all("#detail select")[0].send_keys("5")
    page.wait_for("pmu/wrap/c0/cpu5")


def test_only_a_menu_grows_with_cores_that_agree(browser, tmp_path):
    log = log_text(*(f"check pmu/p{number}/c0/cpu0 pass bits 32 32" for number in range(20)))
    few, many = (len(Page(browser, tmp_path, as_cores([log] * cores)).all(":not(option)"))
                 for cores in (2, 144))
    assert few == many


def test_a_plot_puts_the_counts_on_the_expected_line_only_if_they_held(page):
    def ends(kernel):
        figure = next(item for item in page.all("figure") if kernel in item.text)
        return [figure.find_element("css selector", f"polyline.{name}").get_attribute("points")
                .split(",")[-2:] for name in ("measured", "expected")]

    page.wait_for("event/WRONG/cpu0")
    assert "9 a pass, expected 8" in page.texts("figure.broken")[0]
    measured, expected = ends("load")
    assert measured[0] == expected[0] and float(measured[1]) < float(expected[1])
    measured, expected = ends("chase")
    assert measured == expected


def test_search_and_filters(page):
    page.type("/", "width c0")
    assert page.texts("#list b") == ["pmu/width/c0/cpu*"]
    page.all("select[aria-label=core]")[0].send_keys("1")
    assert page.texts("#tally") == ["1 of 8"] and page.texts("#list b") == ["pmu/width/c0/cpu1"]
    page.all(".bar")[0].send_keys(ENTER)
    assert page.texts("#list b") == ["event/RIGHT/cpu0"]


def test_the_keyboard_reaches_a_cell_and_its_detail(page):
    page.all(".core summary")[0].send_keys(TAB)
    page.type(RIGHT, ENTER)
    page.wait_for("pmu/width/c1/cpu1")
    assert page.browser.switch_to.active_element.get_attribute("id") == "list"


def test_text_stays_text(page):
    page.type("/", ENTER, DOWN)
    page.wait_for(f"event/{AWKWARD}/cpu0")
    assert len(page.all("script")) == 2 and not page.all("img")


@pytest.mark.parametrize("log, words", [
    (MIXED + MIXED[:-40], "run 2: the run has no end record"),
    (MIXED[:-40], "To run what is missing"),
    ("", "no pmuvet record"), (log_text("nopmu it has none"), "it has none")],
    ids=["last-run", "damaged", "empty", "no-pmu"])
def test_trouble_stands_at_the_top(browser, tmp_path, log, words):
    assert words in Page(browser, tmp_path, log).texts("#summary [role=alert]")[0]


def test_a_baseline_shows_what_vanished(browser, tmp_path):
    (tmp_path / "old.log").write_text(log_text("check pmu/gone/c0/cpu0 pass bits 1 1"))
    page = Page(browser, tmp_path, MIXED, "--baseline", tmp_path / "old.log")
    assert page.texts("#outcome") == [f"REGRESSED\n{TESTED}"]
    assert any("pmu/gone/" in row and "vanished" in row for row in page.texts("#baseline tr"))


def test_an_outcome_without_regressions_does_not_hide_the_failures(browser, tmp_path):
    (tmp_path / "old.log").write_text(MIXED)
    page = Page(browser, tmp_path, MIXED, "--baseline", tmp_path / "old.log")
    assert page.texts("#outcome") == [f"NO REGRESSION\nwith 3 failing as before\n{TESTED}"]


def test_thousands_of_events(browser, tmp_path):
    page = Page(browser, tmp_path, log_text(*(line for number in range(5000) for line in event(
        f"EVENT_{number}", 0x1000 + number, "loads", load=8, chase=4))))
    assert page.seconds < 20 and len(page.all("#list > *")) <= 400
    page.type("/", "event_4321")
    page.wait_for("event/EVENT_4321/cpu0")
    page.all(".tile")[0].click()
    page.type(END)
    page.wait_for("event/EVENT_4999/cpu0")


def test_the_list_of_several_targets_leads_to_each_and_back(browser, tmp_path):
    pmuvet("run", "qemu-aarch64", "qemu-riscv64", "--only", "event/*", "-o", tmp_path / "all.html")
    browser.get((tmp_path / "all.html").as_uri())
    assert not browser.find_elements("id", "plain")
    browser.find_element("link text", "qemu-riscv64").click()
    assert "qemu-riscv64" in browser.find_element("tag name", "h1").text
    browser.find_element("link text", "All targets").click()
    assert browser.find_element("tag name", "h1").text == "2 targets"
