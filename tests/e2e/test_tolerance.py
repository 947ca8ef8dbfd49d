"""How far two measurements may differ: not at all on steady RTL, and twofold under a prefetcher."""

import re

import pytest

from support import report
from synthetic import KERNELS, LENGTHS, counts, event, framed, judge, line, log_text, mine


def wavering(slope, spread):
    return " ".join(f"{passes}:{round(slope * passes) + 7}+{spread}" for passes in LENGTHS)


@pytest.mark.parametrize("evidence, share, spread, wanted", [
    ("rtl", 1, 1, "pass"), ("rtl", 15 / 16, 1, "fail"), ("rtl", 17 / 16, 0, "fail"),
    ("rtl", 15 / 16, 9, "unchecked"), ("hardware", 15 / 16, 0, "pass")])
def test_two_counts_of_the_cycles_are_equal_where_nothing_varies(evidence, share, spread, wanted):
    slopes = {name: wavering(share * cycles, spread) for name, (_, cycles) in KERNELS.items()}
    run = judge(f"fact evidence {evidence}", *mine("cycles", *counts(**slopes)))
    assert run.event("MINE")["verdict"] == wanted


ONE_LOST = "64:519+1 160:1286+1 256:2055"


@pytest.mark.parametrize("evidence, loads, wanted", [
    ("rtl", line(8), ("pass", 0)), ("rtl", ONE_LOST, ("fail", 1)),
    ("rtl", wavering(8, 1), ("unchecked", 4)), ("hardware", wavering(8, 1), ("pass", 0))])
def test_an_exact_count_may_not_vary_on_rtl_whose_cycles_do_not(evidence, loads, wanted):
    run = judge(f"fact evidence {evidence}", *event("SOUND", 0x1c1, "stores", store=8),
                *mine("loads", *counts(load=loads, chase=4)))
    assert (run.event("MINE")["verdict"], run.status) == wanted


def test_counts_that_vary_on_one_counter_are_missed_though_another_is_right():
    run = judge("fact evidence rtl", *event("SOUND", 0x1c1, "stores", store=8),
                *mine("loads", *counts("0", load=8, chase=4),
                      *counts("1", load=wavering(8, 1), chase=4)))
    assert "its counts vary in the kernel load" in run.event("MINE")["reason"] and run.status == 4


@pytest.mark.parametrize("quantity, status", [("l1d_misses", 0), ("loads", 4)])
def test_only_misses_may_vary_on_rtl_in_a_kernel_whose_cycles_were_not_taken(quantity, status):
    slopes = {"load": 8 * (quantity == "loads"), "chase": wavering(4, 2)}
    log = log_text("fact evidence rtl", *event("SOUND", 0x1c1, "stores", store=8),
                   *mine(quantity, *counts(**slopes)))
    kept = [body for body in re.findall(r"@pmu \d+ 0 (.*) \*", log)[1:-1]
            if not body.startswith("pace 4 ")]
    assert report("check", "-", input=framed(*kept)).status == status


def test_counts_may_vary_on_rtl_whose_cycles_vary_too():
    log = log_text("fact evidence rtl", *mine("loads", *counts(load=wavering(8, 1), chase=4)))
    slower = [f"pace 4 31 {wavering(200, 5)}" if body.startswith("pace 4 ") else body
              for body in re.findall(r"@pmu \d+ 0 (.*) \*", log)[1:-1]]
    assert report("check", "-", input=framed(*slower)).status == 0


@pytest.mark.parametrize("own, spread, wanted", [(8, 0, "fail"), (8, 3, "unchecked"),
                                                 (12, 3, "fail")])
def test_a_prefetcher_may_double_the_misses_of_one_run(own, spread, wanted):
    whole = event("WHOLE", 0x1c1, "l1d_misses", chase=4, load=wavering(0, spread))
    run = judge(*whole, *mine("event(0x1c1)", *counts(chase=own)))
    assert (run.event("WHOLE")["verdict"], run.event("MINE")["verdict"]) == ("pass", wanted)


def test_a_short_plan_tries_the_cycle_counter_on_each_dense_class():
    run = report("run", "qemu-riscv32", "--short", "--only", "CYCLES")
    assert {"csr_read_dense", "load_dense", "fence_dense"} <= {
        each["kernel"] for each in run.event("CYCLES")["measurements"]}


def test_a_single_round_on_rtl_passes_but_is_not_called_repeated():
    def repeats(evidence):
        run = report("run", "qemu-aarch64", "--short", "--evidence", evidence, "--only", "SW_INCR")
        return {count["repeated"] for name in run.exact()
                for each in run.event(name)["measurements"] for count in each["counts"]}

    assert (repeats("rtl"), repeats("emulator")) == ({True, False}, {True})
