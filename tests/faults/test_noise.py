"""Noise neither accuses a healthy PMU, nor hides a fault, nor leaves everything unchecked."""

import json

import pytest
from fault_cases import cases
from healthy import LEVELS, MODELS, replay_of, replayed, varied
from support import ROOT, assert_healthy, write_json

QUIET, LIGHT, MODERATE, HEAVY = 0, 1, 2, 3

# The shares of a quiet run's passes that must remain. Light and moderate noise spare most runs of
# a kernel, so nearly all remain. Heavy noise reaches nearly every run: it may cost the events that
# must be exact, but few checks, since most of those count nothing or allow for a handler.
FLOORS = {LIGHT: {"checks": 0.95, "events": 0.8},
          MODERATE: {"checks": 0.95, "events": 0.8},
          HEAVY: {"checks": 0.85, "events": 0.5}}

# The replay adds its handlers to every event, even to those that no real handler would move.
# These floors are for ten runs together, since one burst can cost a run several events.
REPLAY_FLOORS = {LIGHT: 0.8, MODERATE: 0.8, HEAVY: 0.1}

# Left to `make test-noise-full`: another model covers the same code in less time.
SLOW = {"model-monaka", "model-monaka-el2", "model-sparc64-vi", "model-t2", "model-t2-plus"}


def first_of_each_class():
    chosen = {}
    for index, case in enumerate(cases(once=True)):
        if "Unseen" not in case.fault and case.target not in SLOW | {"model-t3"}:
            chosen.setdefault((case.family, case.fault["Class"]), (index, case))
    return [pytest.param(*entry, id=str(entry[1])) for entry in chosen.values()]


# One run of model-m4 says too little, so `make test-slow` takes several together.
@pytest.mark.parametrize("seed, target", [
    pair for pair in enumerate(sorted(set(MODELS) - SLOW), 1) if pair[1] != "model-m4"])
def test_a_healthy_model_draws_no_failure(seed, target):
    level = LEVELS[seed % len(LEVELS)]
    assert_healthy(varied(target, level, seed), varied(target, QUIET, seed), **FLOORS[level])


@pytest.mark.parametrize("target", ["model-zen", "model-p5"])
def test_noise_replayed_over_a_healthy_log_draws_no_failure(target):
    quiet = set(replay_of(target).quiet.ids("pass"))
    exact = set()
    for level in LEVELS:
        runs = [replayed(target, level, 10 * level + seed) for seed in range(10)]
        assert [run.ids("fail") for run in runs] == [[]] * len(runs)
        kept = sum(len(quiet & set(run.ids("pass"))) for run in runs)
        assert kept >= REPLAY_FLOORS[level] * len(quiet) * len(runs) > 0
        exact |= {len(run.exact()) for run in runs}
    assert len(exact) > 1


def assert_holds_under_heavy_noise(target, glob, seeds):
    """Returns the runs, which between them keep the floor's share of the quiet run's passes."""
    quiet = varied(target, QUIET, 0, "--only", glob).ids("pass")
    runs = {seed: varied(target, HEAVY, seed, "--only", glob) for seed in range(1, seeds + 1)}
    assert [seed for seed, run in runs.items() if run.ids("fail")] == []
    passes = sum(len(run.ids("pass")) for run in runs.values())
    assert passes >= FLOORS[HEAVY]["checks"] * len(quiet) * seeds > 0
    return runs.values()


def test_a_handler_that_is_short_enough_for_the_dwt_does_not_spoil_its_sum():
    runs = assert_holds_under_heavy_noise("model-m4", "pmu/dwt-instruction-*", 80)

    # A burst can spoil every kernel of a run, which then has nothing to judge.
    assert {run.status for run in runs} <= {0, 4}


@pytest.mark.parametrize("target, check", [("model-sifive", "event-change"),
                                           ("model-zen", "ring-1-filter")])
def test_a_check_that_a_rare_handler_could_spoil_holds_over_many_seeds(target, check):
    assert_holds_under_heavy_noise(target, f"pmu/{check}/*", 120)


def test_heavy_noise_leaves_exact_events_unchecked():
    calm, loud = (varied("model-zen", level, 1, "--only", "event/*") for level in (LIGHT, HEAVY))
    lost = calm.exact() - loud.exact()
    assert lost and {loud.event(name)["verdict"] for name in lost} == {"unchecked"}


@pytest.mark.parametrize("seed, case", first_of_each_class())
def test_a_fault_is_caught_under_moderate_noise(seed, case):
    noise = ["--set", f"noise={MODERATE}", "--set", f"seed={seed + 1}"]
    assert case.complaint(case.run(True, *noise)) is None


@pytest.mark.parametrize("target, defect, event", [
    ("model-zen", "gains event=0xc2", "ex_ret_brn"),
    ("model-sifive", "drops event=0x200", "INTEGER_LOAD_RETIRED"),
    ("model-m55", "gains event=0x6", "LD_RETIRED")])
def test_a_fault_that_doubles_or_loses_its_noise_keeps_failing(target, defect, event, tmp_path):
    """From one count in 4,096 to one in two, with the image's own sampling."""
    text = (ROOT / f"qemu/targets/{target}.json").read_text()

    def fails(amount, level):
        faulty = json.loads(text.replace("{fault}", f"{defect} amount={amount}"))
        run = varied(write_json(tmp_path / "faulty.json", faulty), level, 5, "--only", event)
        return run.event(event)["verdict"] == "fail"

    noisy, quiet = ([fails(amount, level) for amount in (4096, 512, 128, 32, 8, 2)]
                    for level in (MODERATE, QUIET))
    assert noisy == sorted(noisy) and quiet == sorted(quiet) and noisy[-1]
    assert all(without for with_noise, without in zip(noisy, quiet) if with_noise)


def test_noise_does_not_pass_a_counter_whose_reads_cost_counts():
    verdicts = {varied("model-skylake", 2, seed, "--fault", "c1-read-costs", "--only",
                       "pmu/repeated-reads/c1/*").by_id["pmu/repeated-reads/c1/cpu0"]["verdict"]
                for seed in range(1, 13)}
    assert "fail" in verdicts and "pass" not in verdicts
