"""Doubling a fault, or removing noise, never turns a `fail` into anything else."""

import math
import random

import pytest

from support import report
from synthetic import KERNELS, LENGTHS, counts, judge, log_text

CASES = 120
LOADS = {"load": 8, "chase": 4}
ACCESSES = {"load": 8, "store": 8, "chase": 4}
FEWEST_ACCESSES = {name: rate // 4 for name, rate in ACCESSES.items()}
PARTNER = ["event 0x6 advertised LD_RETIRED", *counts(**LOADS)]

# For each strength: the records that open the event, and its healthy counts in a pass.
EVENTS = {
    "exact": (["event 0x1c0 listed MINE", "expect loads"], LOADS),
    "bound": (["event 0x4 advertised MINE"], FEWEST_ACCESSES),
    "relation": (["event 0x1c0 listed MINE", "expect event(0x6)"], LOADS),
    "time": (["event 0x1c0 listed MINE", "expect cycles"],
             {name: cycles for name, (_, cycles) in KERNELS.items()}),
}

# What one run of so many cycles adds to a count, or takes from it.
NOISES = {
    "waver": lambda dice, count, cycles: dice.randrange(2),
    "spikes": lambda dice, count, cycles: dice.randrange(400) * (dice.random() < 0.1),
    "falls": lambda dice, count, cycles: -min(count // 100, 3) * (dice.random() < 0.1),
    "scatter": lambda dice, count, cycles: round(dice.gauss(0, count / 200)),
    "handlers": lambda dice, count, cycles: max(
        0, round(20 * dice.gauss(cycles / 800, math.sqrt(cycles / 800)))),
}


def sample(passes, values):
    least, spread = min(values), max(values) - min(values)
    return f"{passes}:{least}" + f"+{spread}{'?' * (values.count(least) < 2)}" * bool(spread)


def measured(healthy, error, noise, seed):
    """A seed draws the same noise whatever the error, which is a share of each count."""
    dice = random.Random(seed)
    series = {}
    for name, (_, cycles) in KERNELS.items():
        samples = []
        for passes in LENGTHS:
            count = healthy.get(name, 0) * passes
            wrong = count + 7 + int(count * error)
            draws = [noise(dice, count, cycles * passes) if noise else 0 for _ in range(8)]
            samples.append(sample(passes, [max(wrong + draw, 0) for draw in draws]))
        series[name] = " ".join(samples)
    return counts(**series)


def verdicts(strength, cases):
    """One log holds every case, each as an event of its own."""
    (opening, *expect), healthy = EVENTS[strength]
    records = [line for number, case in enumerate(cases)
               for line in (f"{opening}{number}", *expect, *measured(healthy, *case))]
    run = report("check", "-", input=log_text(*PARTNER, *records))
    return [run.event(f"MINE{number}")["verdict"] for number in range(len(cases))]


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("strength", EVENTS)
def test_a_failure_stays_with_twice_the_fault_or_no_noise(strength, noise):
    dice = random.Random(f"{strength} {noise}")
    errors = [2 ** dice.uniform(-10, 4) if seed % 2 else -0.5 * 2 ** dice.uniform(-9, 0)
              for seed in range(CASES)]
    cases = [(error, NOISES[noise], seed) for seed, error in enumerate(errors)]
    noisy, doubled, quiet = (verdicts(strength, variant) for variant in (
        cases, [(2 * error, *rest) for error, *rest in cases],
        [(error, None, 0) for error in errors]))
    failed = [index for index, verdict in enumerate(noisy) if verdict == "fail"]
    assert 0 < len(failed) < CASES
    assert [errors[index] for index in failed if doubled[index] != "fail"] == []
    assert [errors[index] for index in failed if quiet[index] != "fail"] == []


@pytest.mark.parametrize("noise", NOISES)
@pytest.mark.parametrize("strength", EVENTS)
def test_noise_neither_makes_a_failure_nor_hides_a_gross_fault(strength, noise):
    gross = -0.95 if strength == "bound" else 9
    found = verdicts(strength, [(error, NOISES[noise], seed)
                                for error in (0, gross) for seed in range(20)])
    assert "fail" not in found[:20] and set(found[20:]) == {"fail"}


@pytest.mark.parametrize("spread", [0, 1, 2, 5, 10])
def test_three_refills_for_each_access_fails_though_both_counts_vary(spread):
    def varying(rates):
        return counts(**{name: " ".join(sample(passes, [rate * passes, rate * passes + spread])
                                        for passes in LENGTHS) for name, rate in rates.items()})

    run = judge("event 0x3 advertised L1D_CACHE_REFILL", *varying({"chase": 12}),
                "event 0x4 advertised L1D_CACHE", *varying(ACCESSES))
    assert (run.ids("fail"), run.status) == (["event/L1D_CACHE_REFILL/cpu0"], 1)


def test_handlers_that_strike_a_short_kernel_evenly_make_no_failure():
    """One comes each 800 cycles, so the repeats of `alu` differ by one and the others' by more."""
    run = judge("event 0x1c0 listed MINE", "expect loads", *counts(
        alu="64:1+1 160:2+1 256:5+1", decoy="64:55+9? 160:139+12? 256:222+15?",
        load="64:513+4? 160:1282+5? 256:2052+6?", store="64:1+4? 160:3+5? 256:4+6?",
        chase="64:271+6? 160:679+8? 256:1086+9?"))
    assert (run.ids("fail"), run.status) == ([], 4)


@pytest.mark.parametrize("others, verdict", [("handlers", "unchecked"), ("waver", "fail")])
def test_a_kernel_with_no_pace_may_be_slow_enough_for_handlers_to_swamp(others, verdict):
    """Ten times too many, with little spread: a burst of handlers, if other kernels show any."""
    opening, healthy = EVENTS["exact"]
    run = judge("kernel 9 slow instructions=10 loads=2 base=0", *opening,
                *measured(healthy, 0, NOISES[others], 1),
                "count 9 0,1 64:1290+60? 160:3210+90? 256:5130+120?")
    assert run.event("MINE")["verdict"] == verdict


@pytest.mark.parametrize("load, stray, verdict", [
    ("+25?", 25, "unchecked"), ("", 25, "fail"), ("+25?", 500, "fail")])
def test_repeats_that_agree_on_a_few_disturbances_prove_nothing(load, stray, verdict):
    run = judge(*PARTNER, *EVENTS["relation"][0], *counts(
        load=f"64:512 160:1280 256:2048{load}", chase=4, alu=f"64:0 160:{stray} 256:{2 * stray}"))
    assert run.event("MINE")["verdict"] == verdict


@pytest.mark.parametrize("load, stray, verdict", [
    ("+1", 1, "unchecked"), ("", 1, "fail"), ("+1", 2, "fail")])
def test_one_count_too_many_fails_only_an_event_that_never_varies(load, stray, verdict):
    run = judge(*EVENTS["exact"][0], *counts(
        load=f"64:512 160:1280 256:2048{load}", chase=4, alu=f"64:0 160:0 256:{stray}"))
    assert run.event("MINE")["verdict"] == verdict


@pytest.mark.parametrize("load, stray, verdict", [
    ("+2", 5, "unchecked"), ("", 5, "fail"), ("+2", 20, "fail")])
def test_a_few_interrupts_may_hide_in_a_spread_of_one(load, stray, verdict):
    run = judge(*EVENTS["exact"][0], *counts(
        load=f"64:512 160:1280 256:2048{load}", chase=4, alu=f"64:0+1 160:2+1 256:{stray}+1"))
    assert run.event("MINE")["verdict"] == verdict


@pytest.mark.parametrize("swamped, verdict", [(6, "unchecked"), (60, "fail")])
def test_a_burst_may_swamp_a_kernel_on_a_core_that_cannot_count_cycles(swamped, verdict):
    def series(rate, spread):
        return " ".join(f"{passes}:{rate * passes}+{spread}?" for passes in LENGTHS)

    text = log_text(*EVENTS["exact"][0], *counts(
        load=series(8, 40), chase=series(4, 40), store=series(0, 40), alu=series(0, 40),
        decoy=series(swamped, 120)), paced=False)
    assert report("check", "-", input=text).event("MINE")["verdict"] == verdict


@pytest.mark.parametrize("swamped, verdict", [(1 / 20, "unchecked"), (1 / 2, "fail")])
def test_a_burst_may_bring_nine_times_the_usual_handlers(swamped, verdict):
    """Other kernels' repeats differ by a 400th of their cycles, so a burst explains a 20th."""
    def series(name, rate):
        cycles = KERNELS[name][1]
        return " ".join(f"{passes}:{int(rate * passes)}+{1 + cycles * passes // 400}?"
                        for passes in LENGTHS)

    rates = {**dict.fromkeys(KERNELS, 0), **LOADS, "decoy": swamped * KERNELS["decoy"][1]}
    run = judge(*EVENTS["exact"][0], *counts(**{name: series(name, rate)
                                                for name, rate in rates.items()}))
    assert run.event("MINE")["verdict"] == verdict
