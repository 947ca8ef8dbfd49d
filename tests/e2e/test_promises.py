"""A core's own manual may rule out choices that the architecture allows."""

import json

import pytest

from support import ROOT, pmuvet, report
from synthetic import escaped, framed, judge

WIDTHS = ["check pmu/width/c0/cpu0 pass bits 32 32 32 bits",
          "check pmu/width/c1/cpu0 pass bits 31 31 31 bits",
          "check pmu/width/c2/cpu0 skip absent"]


def target(folder, **keys):
    described = json.loads((ROOT / "qemu/targets/qemu-riscv32.json").read_text())
    (folder / "mine.json").write_text(json.dumps({**described, **keys}))
    return folder / "mine.json"


@pytest.mark.parametrize("choice, status", [("writable 0x*", 0), ("writable 0x1", 1)])
def test_a_targets_promise_travels_in_the_log(tmp_path, choice, status):
    run = report("run", target(tmp_path, promises={"pmu/mcountinhibit-bits/*": choice}),
                 "--only", "pmu/mcountinhibit-bits/*", "--log", tmp_path / "log")
    assert run.status == report("check", tmp_path / "log").status == status


def test_another_choice_fails_and_so_does_none():
    run = judge("fact promise:pmu/width/%2a 32 bits", *WIDTHS)
    assert run.ids("fail") == ["pmu/width/c1/cpu0", "pmu/width/c2/cpu0"]


def test_a_broken_promise_is_its_own_cause_unless_the_check_fails_too():
    run = judge("fact promise:pmu/width/%2a 32 bits", *WIDTHS[:2],
                "check pmu/width/c2/cpu0 fail bits 32 30 30 bits")
    assert [(cause["kinds"], cause["shown_by"]) for cause in run["causes"]] == [
        (["width"], ["pmu/width/c2/cpu0"]), (["promise"], ["pmu/width/c1/cpu0"])]
    assert "another legal choice than its target promises" in run["causes"][1]["text"]


@pytest.mark.parametrize("glob, options, status", [
    ("witdh/*", "", 4), ("witdh/*", "--cores boot", 4), ("witdh/*", "--counter c0", 4),
    ("witdh*", "--skip MINE", 4), ("witdh/*", "--only pmu/width/*", 0),
    ("width/c9/*", "--cores boot", 4), ("width/c9/*", "--only pmu/width/*", 4),
    ("*/c9/*", "--only pmu/width/*", 4), ("width/hpm*", "--skip pmu/wrap/*", 4),
    ("width/c9/*", "--counter c0", 0), ("width/c9/*", "--skip pmu/*/c9/*", 0),
    ("width/c0/*", "--counter c1", 0), ("width/c0*", "--skip pmu/width/c0/*", 0),
    ("width/*/cpu5", "--only pmu/width/*", 4), ("width/*/cpu5", "--cores boot", 0),
    ("mcountinhibit-bits/*", "--only pmu/*/c0/*", 0), ("wr*", "--skip pmu/wrap/*", 0)])
def test_a_promise_about_no_result_is_missed_if_the_scope_would_hold_one(glob, options, status):
    """`check` takes no --counter, so that comes from the log."""
    planned = options.startswith("--counter")
    run = judge(*[f"scope counter={options[-2:]}"] * planned,
                f"fact promise:pmu/{escaped(glob).replace('/', '%2f')} 32 bits", *WIDTHS,
                options=[] if planned else options.split())
    assert run.status == status
    assert [line.startswith("the target's promise") for line in run["missed"]] == [True][:status]


@pytest.mark.parametrize("glob", [
    "pmu/widht/*", "pmu/widht*", "pmu/width", "pmu/width/hpm3", "pmu/width/*/core0",
    "pmu/width/*/cpux", "pmu/mcountinhibit-bits/hpm3/*"])
def test_a_promise_about_no_check_is_refused_before_the_run(tmp_path, glob):
    run = pmuvet("run", target(tmp_path, promises={glob: "64 bits*"}), "--cores", "boot",
                 "--log", tmp_path / "log")
    assert run.returncode == 2 and f"{glob} matches no check" in run.stderr
    assert not (tmp_path / "log").exists()


def test_a_promise_outside_the_scope_is_neither_refused_nor_missed(tmp_path):
    globs = ["pmu/width/hpm*", "pmu/WID?H/*", "pmu/wi*/cycle/cpu12", "pmu/width/?ycle/cpu?"]
    promises = {"pmu/mcountinhibit-bits/all/*": "writable *", **dict.fromkeys(globs, "1 bit")}
    assert report("run", target(tmp_path, promises=promises), "--counter", "hpm3",
                  "--only", "pmu/mcountinhibit-bits/*").status == 0


@pytest.mark.parametrize("keys", [
    {"promises": ["pmu/width/*"]}, {"promises": {"width": "64 bits"}},
    {"promises": {"pmu/width/*": ""}}, {"promises": {"pmu/width/*": None}},
    {"slow_memory": "far"}, {"slow_memory": "0x40000002"}])
def test_a_mistake_in_the_target_is_wrong_use(tmp_path, keys):
    run = pmuvet("run", target(tmp_path, **keys))
    assert run.returncode == 2 and next(iter(keys)) in run.stderr


@pytest.mark.parametrize("name, capabilities, missed", [
    ("hpm4", 0x0d, True), ("cycle", 0x0d, True), ("cycle", 0x8e, False)])
def test_a_required_check_is_missed_on_a_counter_that_should_have_it(name, capabilities, missed):
    """The second cannot be stopped. The third is fixed, so the check need not be meant for it."""
    log = framed("step inventory", "counter 3 hpm3 64 0x8f live",
                 f"counter 4 {name} 64 {capabilities:#x} live",
                 "check pmu/holds-while-stopped/hpm3/cpu0 pass counted 0 0",
                 f"check pmu/width/{name}/cpu0 pass bits 64 64", "step events")
    run = report("check", "-", "--require", "pmu/holds-*", input=log)
    assert run.ids("unchecked") == [f"pmu/holds-while-stopped/{name}/cpu0"] * missed
    assert (run.status, report("check", "-", input=log).status) == (4 * missed, 0)
