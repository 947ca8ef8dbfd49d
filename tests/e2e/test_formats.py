"""Each format of report, read by the programs that users read it with."""

import html.parser
import os
import resource
import subprocess
import sys

import junitparser
import pytest

from page_rows import results_of_page
from support import BUILD, PMUVET, pmuvet, report, write_json
from synthetic import AWKWARD, MIXED, counts, log_text, mine

PASSING = log_text("check pmu/width/c0/cpu0 pass bits 32 32")
LOGS = {0: PASSING, 1: MIXED, 3: PASSING[:-40], 4: log_text("nopmu it has none")}


def written(name, text, *options):
    return pmuvet("check", "-", "--format", name, *options, input=text).stdout


def junit_cases(text):
    suite, = junitparser.JUnitXml.fromstring(text.encode())
    stated = suite.tests, suite.failures, suite.errors, suite.skipped
    suite.update_statistics()
    assert stated == (suite.tests, suite.failures, suite.errors, suite.skipped)
    return {case.name: case for case in suite}


def kinds(cases):
    return {name: [type(result).__name__ for result in case.result] for name, case in cases.items()}


def test_junit_has_a_case_for_each_result():
    cases = junit_cases(written("junit", MIXED))
    wanted = {"pass": [], "fail": ["Failure"], "skip": ["Skipped"], "unchecked": ["Skipped"]}
    run = report("check", "-", input=MIXED)
    assert kinds(cases) == {name: wanted[result["verdict"]] for name, result in run.by_id.items()}
    assert "expected 8 a pass, measured 9" in cases["event/WRONG/cpu0"].result[0].text
    assert cases[f"event/{AWKWARD}/cpu0"].result[0].message == "does not count loads"


@pytest.mark.parametrize("status, name", [(3, "log/whole"), (4, "log/judged")])
def test_junit_shows_a_run_without_a_verdict_as_an_error(status, name):
    assert kinds(junit_cases(written("junit", LOGS[status])))[name] == ["Error"]


def test_with_a_baseline_only_regressions_are_failed_cases(tmp_path):
    (tmp_path / "old.log").write_text(log_text("check pmu/a/c0/cpu0 fail bits 32 31",
                                               "check pmu/b/c0/cpu0 pass bits 32 32"))
    new = log_text("check pmu/a/c0/cpu0 fail bits 32 31", "check pmu/c/c0/cpu0 fail bits 32 31")
    assert kinds(junit_cases(written("junit", new, "--baseline", tmp_path / "old.log"))) == {
        "pmu/a/c0/cpu0": ["Skipped"], "pmu/b/c0/cpu0": ["Failure"], "pmu/c/c0/cpu0": ["Failure"]}


def test_the_text_names_the_core_only_if_there_are_several():
    assert "  RIGHT/cpu0  loads" in written("text", MIXED, "-v")
    assert "  RIGHT  loads" in written("text", MIXED, "-v", "--only", "*/cpu0")


def test_ktap_is_flat_with_its_plan_first():
    assert [line for line in written("ktap", PASSING).splitlines() if line[0] != "#"] == [
        "KTAP version 1", "1..1", "ok 1 pmu/width/c0/cpu0"]


@pytest.mark.slow
@pytest.mark.parametrize("status, passed, failed, skipped", [
    (0, 1, 0, 0), (1, 3, 3, 2), (3, 0, 1, 0), (4, 0, 1, 0)])
def test_kunits_parser_accepts_the_ktap(status, passed, failed, skipped):
    kunit = BUILD / "linux/tools/testing/kunit/kunit.py"
    run = subprocess.run([sys.executable, "-B", kunit, "parse"], capture_output=True, text=True,
                         input=written("ktap", LOGS[status]))
    tally = run.stdout.strip().splitlines()[-1]
    wanted = {"passed": passed, "failed": failed, "skipped": skipped}
    assert tally.endswith(f"Ran {passed + failed + skipped} tests: " + ", ".join(
        f"{name}: {count}" for name, count in wanted.items() if count))
    assert "[ERROR]" not in run.stdout and run.returncode == (status != 0)


class Markup(html.parser.HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_markdown_keeps_text_as_text():
    page = Markup(subprocess.run(["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e",
                                  "strikethrough"], input=written("markdown", MIXED), text=True,
                                 capture_output=True, check=True).stdout)
    assert set(page.tags) <= set(
        "h1 h2 h3 p strong blockquote pre code table thead tbody tr th td".split())
    assert {f"FAIL event/{AWKWARD}/cpu0", AWKWARD, "event/RIGHT/cpu0"} <= set(page.texts)


def test_the_page_holds_the_json_report_and_nothing_from_outside():
    text = written("html", MIXED)
    page = Markup(text)
    assert page.tags == "html head meta meta meta title style body pre script script".split()
    embedded, = (part for part in page.texts if part.startswith('{"format"'))
    assert results_of_page(embedded) == report("check", "-", input=MIXED).by_id
    assert "url(" not in text and "@import" not in text


@pytest.mark.parametrize("name", ["text", "json", "ktap", "junit", "markdown", "html", "csv"])
def test_control_characters_and_stray_bytes_reach_no_format(name):
    odd = "A%1b[2J%07%0a%0d%ff%c2%9bB"
    text = log_text(f"fact target {odd}", f"check pmu/{odd}/c0/cpu0 fail {odd} 32 31 {odd}",
                    f"event 0x1 listed {odd}", f"refused {odd}", f"error {odd}")
    run = subprocess.run([PMUVET, "check", "-", "-v", "--format", name], input=text.encode(),
                         capture_output=True)
    assert run.returncode == 1 and b"x1b" in run.stdout
    assert all(line.isprintable() for line in run.stdout.decode().split("\n"))


def test_each_output_takes_its_format_from_its_extension(tmp_path):
    formats = {"a.json": "json", "a.ktap": "ktap", "a.tap": "ktap", "a.XML": "junit",
               "a.txt": "text", "a.md": "markdown", "a.html": "html", "a": "text",
               "a.csv": "csv"}
    run = pmuvet("check", "-", "-o-", *(f"-o{name}" for name in formats), input=MIXED, cwd=tmp_path)
    assert (run.returncode, run.stdout) == (1, written("text", MIXED))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        name: written(kind, MIXED) for name, kind in formats.items()}


def test_format_overrides_the_extension_of_a_single_output(tmp_path):
    pmuvet("check", "-", "--format", "ktap", "-o", tmp_path / "a.txt", input=PASSING)
    assert (tmp_path / "a.txt").read_text().startswith("KTAP")


@pytest.mark.parametrize("outputs, cause", [
    (["no/a.json"], "No such file"), (["."], "directory"), (["a.md", "a.md"], "twice")])
def test_a_bad_output_is_refused_before_the_run(tmp_path, outputs, cause):
    run = pmuvet("run", "qemu-a53", "--exec", "touch ran", *(f"-o{name}" for name in outputs),
                 cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr and not list(tmp_path.iterdir())


def test_a_file_that_cannot_be_finished_leaves_the_old_one_and_the_others(tmp_path):
    (tmp_path / "a.html").write_text("old")
    run = pmuvet("check", "-", "-o", "a.html", "-o", "a.ktap", input=PASSING, cwd=tmp_path,
                 preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)))
    assert run.returncode == 2 and "a.html: File too large" in run.stderr
    assert sorted(os.listdir(tmp_path)) == ["a.html", "a.ktap"]
    assert (tmp_path / "a.html").read_text() == "old"


@pytest.mark.parametrize("words, mark", [
    ("check - -o /dev/stdout", "PASSED: 1 pass"),
    ("check - -o /dev/stderr 2>&1", "PASSED: 1 pass"),
    ("check - -o /dev/fd/3 3>&1", "PASSED: 1 pass"),
    ("run qemu-aarch64 --only 'pmu/width/c0/*' --log /dev/stdout", "@pmu 0 0 start")])
def test_a_file_behind_a_descriptor_keeps_its_other_lines(tmp_path, words, mark):
    (tmp_path / "run.log").write_text(PASSING)
    subprocess.run(["sh", "-ec", f'exec <run.log >job; echo before; "$0" {words}; echo after',
                    PMUVET], cwd=tmp_path, check=True)
    text = (tmp_path / "job").read_text()
    assert text.startswith("before\n") and text.endswith("after\n") and mark in text


@pytest.mark.parametrize("words", ["check -", "check - --format html", "targets", "--help",
                                   "--version", "pack aarch64 -o -"])
def test_a_full_disk_or_a_closed_pipe_is_an_error(words):
    reader, writer = os.pipe()
    os.close(reader)
    for output, cause in ("/dev/full", "No space left"), (writer, "Broken pipe"):
        with open(output, "w") as file:
            run = subprocess.run([PMUVET, *words.split()], input=PASSING, text=True, stdout=file,
                                 stderr=subprocess.PIPE)
        assert run.returncode == 2 and f"standard output: {cause}" in run.stderr


@pytest.mark.parametrize("form", ["{core}", '"{core}"', "'{core}'", '"$(printf %s "{core}")"'])
def test_a_value_stays_one_word_of_text_in_exec(tmp_path, form):
    value = "a$(touch${IFS}ran)`touch${IFS}ran`';\"{image}" + ("" if "$(" in form else " * b")
    write_json(tmp_path / "mine.json",
               {"image": "aarch64", "command": ["true"], "parameters": {"core": value}})
    pmuvet("run", "mine.json", "--exec", f"printf '%s|' {form} >seen", cwd=tmp_path)
    assert (tmp_path / "seen").read_text() == value + "|" and not (tmp_path / "ran").exists()


@pytest.mark.parametrize("command", ["no-such-simulator {image}", "{image}"])
def test_an_exec_command_that_cannot_start_is_wrong_use(tmp_path, command):
    (tmp_path / "run.log").write_text("earlier")
    run = pmuvet("run", "--image", "aarch64", "--exec", command, "--log", tmp_path / "run.log")
    assert (run.returncode, run.stdout) == (2, "") and "cannot start the command" in run.stderr
    assert (tmp_path / "run.log").read_text() == "earlier"


def test_a_known_deviation_is_no_pass_and_no_failure(tmp_path):
    path = write_json(tmp_path / "errata.json", {
        "Id": "one-more", "Summary": "s", "Reference": "r", "Applies": {"part": "0x123"},
        "Deviations": [{"Result": "MINE", "What": "load", "Excess": 1}]})
    text = log_text(*mine("loads", *counts(load=9, chase=4)))
    assert "ok 1 event/MINE/cpu0 # SKIP known (one-more)" in written("ktap", text, "--errata", path)


@pytest.mark.parametrize("name", ["text", "markdown", "ktap"])
def test_a_narrowed_run_does_not_look_like_the_whole_suite(name):
    text = log_text("fact narrowed yes", "check pmu/width/c0/cpu0 pass bits 32 32")
    assert "narrowed yes" in written(name, text)
    assert "narrowed yes" in written(name, MIXED, "--skip", "WRONG")
    assert "narrowed" not in written(name, MIXED)


def test_a_report_names_the_globs_that_check_was_given():
    run = report("check", "-", "--only", "pmu/*", input=MIXED)
    assert {core["facts"]["checked"] for core in run["cores"]} == {"--only 'pmu/*'"}
