"""What a reader sees first: one screen, colour, and what each format says about its run."""

import csv
import io
import os
import pty
import re
import subprocess
from datetime import datetime, timezone

import pytest

from frozen import freeze
from support import DATE, PMUVET, pmuvet, report
from synthetic import AWKWARD, MIXED, escaped, event, log_text

FORMATS = ["text", "json", "ktap", "junit", "markdown", "html", "csv"]
PASSING = log_text("fact board Acme%20Nine", "check pmu/width/c0/cpu0 pass bits 32 32")
QUICK = ("--only", "pmu/counts/c0/*")


def rows_of(log, *options):
    text = pmuvet("check", "-", "--format", "csv", *options, input=log).stdout
    return list(csv.DictReader(io.StringIO(text)))


def on_a_terminal(log, **variables):
    leader, follower = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    subprocess.run([PMUVET, "check", "-"], input=log.encode(), stdout=follower, timeout=60,
                   env=environment | {"TERM": "xterm"} | variables)
    os.close(follower)
    shown = b""
    with open(leader, "rb", buffering=0) as terminal, pytest.raises(OSError):
        while piece := terminal.read(4096):
            shown += piece
    return shown.decode().replace("\r\n", "\n")


@pytest.mark.parametrize("name", ["qemu-aarch64", "qemu-riscv64-sbi-smp", "model-monaka",
                                  "model-skylake", "kvm-arm64", "qemu-a15", "qemu-sifive-u"])
def test_a_healthy_run_fits_24_rows_of_80_columns(name):
    log, = freeze.load()[name].logs.values()
    run = pmuvet("check", "-", "--label", "B0", input=log)
    lines = run.stdout.splitlines()
    assert run.returncode == 0 and lines[-1].startswith("PASSED: ")
    assert sum(max(1, -(-len(line) // 80)) for line in lines) <= 24


def test_the_overview_counts_each_verdict_and_gives_the_next_step():
    text = pmuvet("check", "-", input=MIXED).stdout
    assert "\nEvents   1 pass (1 exact), 2 fail, 1 unchecked\n         passed: RIGHT\n" in text
    assert "\nChecks   2 pass, 1 fail, 1 skip\n" in text
    assert "\nNext     pmuvet explain pmu/width/c1/cpu1\n" in text


def test_the_overview_counts_noise_in_any_kernel_as_one_reason():
    noisy = "64:600+300? 160:1500+400? 256:2300+600?"
    log = log_text(*event("LOADS", 0x1c0, "loads", load=noisy, chase=4),
                   *event("STORES", 0x1c1, "stores", store=noisy))
    assert " 2 not judged: too noisy to tell\n" in pmuvet("check", "-", input=log).stdout


def test_verbose_gives_what_the_overview_only_counts():
    brief, whole = (pmuvet("check", "-", *more, input=MIXED).stdout for more in ([], ["-v"]))
    for part in "\nPlatform", "\nEvents that passed\n", "\nSkipped\n", "\npass      pmu/width/c0/":
        assert part in whole and part not in brief
    assert brief.splitlines()[-1] == whole.splitlines()[-1]


@pytest.mark.parametrize("log, mark", [(PASSING, "\x1b[1;32mPASSED\x1b[0m: "),
                                       (MIXED, "\x1b[1;31mFAILED\x1b[0m: "),
                                       (PASSING[:-40], "\x1b[1;33mINCOMPLETE, try again\x1b[0m: ")],
                         ids=["passed", "failed", "damaged"])
def test_a_terminal_gets_the_same_words_in_colour(log, mark):
    plain = pmuvet("check", "-", input=log, env=os.environ | {"TERM": "xterm"}).stdout
    shown = on_a_terminal(log)
    assert mark in shown and re.sub("\x1b\\[[\\d;]+m", "", shown) == plain
    assert on_a_terminal(log, NO_COLOR="") == shown
    assert on_a_terminal(log, NO_COLOR="1") == on_a_terminal(log, TERM="dumb") == plain


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_names_the_board_image_table_date_and_label(name):
    text = pmuvet("check", "-", "--format", name, "--label", "stepping B0", input=PASSING).stdout
    assert all(word in text for word in ("Acme Nine", "aarch64", "mine", DATE, "stepping B0"))


def test_each_format_does_so_for_several_targets(tmp_path):
    names = [f"report.{end}" for end in ("txt", "json", "ktap", "xml", "md", "html", "csv")]
    pmuvet("run", "qemu-a53", "qemu-a15", *QUICK, "--label", "nightly",
           *(f"-o{name}" for name in names), cwd=tmp_path)
    for name in names:
        text = (tmp_path / name).read_text()
        assert all(word in text for word in ("qemu-a15", "aarch32", "cortex-a53", DATE, "nightly"))


def test_the_log_keeps_the_label_and_check_can_replace_it(tmp_path):
    log, label = tmp_path / "log", "A0, 85 \N{DEGREE SIGN}C %41"
    assert report("run", "qemu-a53", *QUICK, "--label", label, "--log", log)["label"] == label
    assert report("check", log)["label"] == label
    compared = report("check", log, "--label", "B0", "--baseline", log)
    assert compared["baseline"]["facts"] == [{"name": "label", "before": label, "after": "B0"}]


def test_without_a_target_the_board_is_the_model_of_its_device_tree():
    command = "qemu-system-riscv64 -M virt -icount shift=0 -nographic -bios {image}"
    run = report("run", "--image", "riscv64", "--exec", command, "--only", "pmu/counts/cycle/*")
    assert run["board"] == "riscv-virtio,qemu"


def test_the_date_is_the_present_unless_the_environment_fixes_it():
    before = datetime.now(timezone.utc).replace(microsecond=0)
    date = report("check", "-", input=PASSING, env=os.environ | {"SOURCE_DATE_EPOCH": ""})["date"]
    assert abs(datetime.fromisoformat(date.replace("Z", "+00:00")) - before).total_seconds() < 3600
    for wrong in "today", "-1", "9" * 15:
        run = pmuvet("check", "-", input=PASSING, env=os.environ | {"SOURCE_DATE_EPOCH": wrong})
        assert run.returncode == 2 and "SOURCE_DATE_EPOCH is a number" in run.stderr


def test_csv_has_a_row_for_each_result():
    rows = {row["id"]: row for row in rows_of(MIXED)}
    whole = report("check", "-", input=MIXED)
    assert {name: (row["verdict"], row["reason"]) for name, row in rows.items()
            if not name.startswith("log/")} == {
        name: (result["verdict"], result["reason"]) for name, result in whole.by_id.items()}
    wrong = rows["event/WRONG/cpu0"]
    assert (wrong["what"], wrong["expected"], wrong["measured"]) == ("load", "8", "9")
    assert rows[f"event/{AWKWARD}/cpu0"]["name"] == AWKWARD


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-A1", "@A1", "1.10"])
def test_csv_keeps_a_users_text_as_text(text):
    log = log_text(f"fact target {escaped(text)}", f"check pmu/a/c0/cpu0 skip {escaped(text)}")
    row = rows_of(log, f"--label={text}")[0]
    assert row["board"] == row["reason"] == row["label"] == f"'{text}"


@pytest.mark.parametrize("log, name", [(PASSING[:-40], "log/whole"),
                                       (log_text("nopmu it has none"), "log/judged")],
                         ids=["damaged", "no-pmu"])
def test_csv_shows_a_run_without_a_verdict(log, name):
    assert (name, "error") in [(row["id"], row["verdict"]) for row in rows_of(log)]


def test_csv_marks_the_changes_from_a_baseline(tmp_path):
    (tmp_path / "old").write_text(log_text(*(f"check pmu/{name}/c0/cpu0 pass bits 32 32"
                                             for name in "abc")))
    rows = rows_of(log_text("check pmu/a/c0/cpu0 pass bits 32 32",
                            "check pmu/b/c0/cpu0 fail bits 32 31"), "--baseline", tmp_path / "old")
    assert {row["id"][4]: (row["verdict"], row["change"]) for row in rows} == {
        "a": ("pass", ""), "b": ("fail", "regression"), "c": ("absent", "regression")}


@pytest.mark.parametrize("samples, shown", [
    ("64:400+3 160:1175+3 256:1950+3",
     "8.07292, but as few as 400 in 64 passes, which should give 512\n"),
    ("64:520 160:1388 256:2057", "8.00521, from 520 in 64 passes, 1388 in 160 passes, 2057 in"),
    (9, "9\n"), (7, "7\n")])
def test_a_failure_whose_slope_looks_right_shows_the_counts_that_break_it(samples, shown):
    log = log_text(*event("LOADS", 0x1c0, "loads", load=samples, chase=4))
    run = pmuvet("check", "-", input=log)
    assert run.returncode == 1
    assert f"expected 8 a pass, measured {shown}" in run.stdout
