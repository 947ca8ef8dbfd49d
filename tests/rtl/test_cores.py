"""The suite on real RTL. `make test-rtl` runs this."""

import json
import re
from itertools import product

import pytest

from support import BUILD, ROOT, assert_checks_judged, default_report, report

BUDGETS = {"rtl-ibex": 3.35e6, "rtl-ibex-wb": 3.6e6, "rtl-cv32e40p": 3.45e6,
           "rtl-cv32e40x": 3.4e6, "rtl-cva6": 5.4e6}
WRITE_BACK_FAULTS = {"ibex-minstret-high-after-bubble", "ibex-minstret-high-after-write",
                     "ibex-waiting-branch-recounted"}


def errata_shown(run):
    return {use["id"] for use in run["errata"]}


@pytest.mark.parametrize("target", BUDGETS)
def test_a_default_run_passes_within_its_cycles(target):
    run = default_report(target)
    assert run.ids("fail") == []
    assert (run.status, run["evidence"], run["stale_errata"]) == (0, "rtl", [])
    assert_checks_judged(run)
    assert {counter["life"] for counter in run["cores"][0]["counters"]} == {"live"}
    assert int(re.search(r"(\d+) cycles simulated", run.stderr)[1]) <= BUDGETS[target]


@pytest.mark.parametrize("target", ["rtl-ibex", "rtl-ibex-wb", "rtl-cv32e40p"])
def test_every_counter_is_tested_without_the_cores_table(target):
    run = report("run", target, "--cpu", "common")
    assert (run.status, run.ids("fail")) == (0, [])
    assert len(run.ids("pass", "pmu/counts/")) == len(run["cores"][0]["counters"])


def test_twenty_events_are_exact_over_the_three_cores():
    assert sum(len(default_report(f"rtl-{core}").exact())
               for core in ("ibex", "cv32e40p", "cva6")) >= 20


@pytest.mark.parametrize("event", ["ML1_ICACHE_MISS", "ML1_DCACHE_MISS", "MITLB_MISS", "MDTLB_MISS",
                                   "MMIS_PREDICT"])
def test_cva6_passes_its_misses(event):
    result = default_report("rtl-cva6").event(event)
    assert result["verdict"] == "pass" and "follows" in result["reason"]


@pytest.mark.parametrize("options", [[], ["--set", "latency=3"], ["--full", "--only", "event/*"]])
def test_the_control_needs_no_erratum(options):
    run = report("run", "rtl-cv32e40p", "--strict", *options)
    assert (run.ids("fail"), run.status) == ([], 0)


def test_only_the_write_back_stage_has_its_faults():
    # With a wait for memory, a bubble may follow the write and hide its own fault.
    prompt = report("run", "rtl-ibex-wb", "--set", "latency=0", "--only", "pmu/write-then-read/*")
    assert errata_shown(default_report("rtl-ibex-wb")) | errata_shown(prompt) >= WRITE_BACK_FAULTS
    assert errata_shown(default_report("rtl-ibex")) == {"ibex-misaligned-counted-once"}


@pytest.mark.parametrize("latency", range(4))
def test_the_errata_describe_minstret_at_each_latency(latency):
    run = report("run", "rtl-ibex-wb", "--set", f"latency={latency}", "--only", "pmu/*/instret/*")
    assert (run.status, len(run.ids("known"))) == (0, 5)


def test_a_simulator_of_the_users_own_only_resembles_until_its_version_is_stated():
    command = ("run", "rtl-ibex-wb", "--only", "pmu/read-after-stall/instret/*",
               "--exec", f"{BUILD}/rtl/./ibex-wb {{image}} 1 100000000")
    unknown, stated = report(*command), report(*command, "--fact", "ibex=2025.01.10")
    assert (unknown.status, stated.status) == (1, 0)
    assert unknown["results"][0]["resembles"] == stated["results"][0]["errata"] == [
        "ibex-minstret-high-after-bubble"]


def test_a_table_with_two_events_swapped_fails():
    run = report("run", "rtl-cv32e40p", "--raw", "0x20=stores", "--raw", "0x40=loads",
                 "--raw", "0x60=loads + stores", "--only", "RAW_*")
    assert run.ids("fail") == ["event/RAW_0x20/cpu0", "event/RAW_0x40/cpu0"]
    assert run.exact() == {"RAW_0x60"}


def test_the_recounted_branch_shrinks_to_an_access_and_a_branch(tmp_path):
    run = report("run", "rtl-ibex-wb", "--strict", "--random", 30, "--seed", 5, "--only",
                 "NumBranches", "--log", tmp_path / "log")
    result = run.event("NumBranches")
    access, branch = (line.removeprefix("c.")[0] for line in result["sequence"][-2:])
    assert len(result["sequence"]) <= 3 and access in "ls" and branch == "b"

    first, last = result["sequence_details"]["cycles"]
    stamps = re.findall(r"^\[(\d+)\] @pmu \d+ 0 (?:kernel \d+ sequence |count )",
                        (tmp_path / "log").read_text(), re.M)
    assert stamps.index(str(first)) + 1 == stamps.index(str(last))


@pytest.mark.parametrize("target", ["rtl-ibex", "rtl-cv32e40p", "rtl-cv32e40x", "rtl-cva6"])
def test_the_cycle_counter_keeps_step_with_the_bench(target):
    assert "pmu/cycle-clock/all/cpu0" in default_report(target).ids("pass")


def test_interrupts_and_bit_manipulation_are_counted_exactly():
    run = default_report("rtl-cv32e40x")
    assert {"INTR_TAKEN", "INSTR", "DATA_READ"} <= run.exact()
    assert "forms_bits" in [each["kernel"] for each in run.event("INSTR")["measurements"]]


@pytest.mark.parametrize("target, events", [
    ("rtl-ibex", "NumCyclesLSU NumCyclesIF"),
    ("rtl-cv32e40p", "LD_STALL JMP_STALL APU_TYPE APU_DEP"),
    ("rtl-cv32e40x",
     "IF_INVALID ID_INVALID EX_INVALID WB_INVALID LD_STALL JMP_STALL WB_DATA_STALL")])
def test_stalls_and_bubbles_are_counted_exactly(target, events):
    assert set(events.split()) <= default_report(target).exact()


def test_each_kind_of_instruction_meets_each_as_its_neighbour(tmp_path):
    report("run", "rtl-ibex", "--only", "NumJumps", "--log", tmp_path / "log")
    kernels = [re.sub(r":\w+", "", recipe).split(",") for recipe in
               re.findall(r" neighbours_\d .*forms=(\S+)", (tmp_path / "log").read_text())]
    kinds, = json.loads((ROOT / "events/forms/riscv.json").read_text())["Neighbours"]
    assert {pair for forms in kernels for pair in zip(forms, forms[1:])} == set(
        product(kinds["Forms"], repeat=2))


def test_an_instruction_that_traps_may_wait_for_a_load_as_any_other_does():
    run = report("run", "rtl-cv32e40p", "--only", "LD_STALL", "--sequence", "lw-zero,illegal")
    assert (run.status, run.exact()) == (0, {"LD_STALL"})
