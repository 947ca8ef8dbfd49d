"""Noise neither accuses a healthy PMU nor hides a fault."""

import pytest
from fault_cases import cases
from healthy import LEVELS, MODELS, replayed, varied

MODERATE, HEAVY = 2, 3


# Left to `make test-noise-full`: another model covers the same code in less time.
SLOW = {"model-monaka", "model-monaka-el2", "model-sparc64-vi", "model-t2", "model-t2-plus"}


def first_of_each_class():
    chosen = {}
    for index, case in enumerate(cases(once=True)):
        if "Unseen" not in case.fault and case.target not in SLOW | {"model-t3"}:
            chosen.setdefault((case.family, case.fault["Class"]), (index, case))
    return [pytest.param(*entry, id=str(entry[1])) for entry in chosen.values()]


@pytest.mark.parametrize("seed, target", list(enumerate(sorted(set(MODELS) - SLOW), 1)))
def test_a_healthy_model_draws_no_failure(seed, target):
    result = varied(target, LEVELS[seed % len(LEVELS)], seed)
    assert result.ids("fail") == [] and result.ids("pass")


@pytest.mark.parametrize("target", ["model-zen", "model-p5"])
def test_noise_replayed_over_a_healthy_log_draws_no_failure(target):
    runs = [replayed(target, LEVELS[seed % len(LEVELS)], seed) for seed in range(30)]
    assert [name for run in runs for name in run.ids("fail")] == []
    assert len({len(run.exact()) for run in runs}) > 1


def test_a_handler_that_is_short_enough_for_the_dwt_does_not_spoil_its_sum():
    for seed in range(1, 81):
        assert varied("model-m4", HEAVY, seed, "--only", "pmu/dwt-instruction-*").status == 0


@pytest.mark.parametrize("target, check", [("model-sifive", "event-change"),
                                           ("model-zen", "ring-1-filter")])
def test_a_check_that_a_rare_handler_could_spoil_holds_over_many_seeds(target, check):
    for seed in range(1, 401):
        assert varied(target, HEAVY, seed, "--only", f"pmu/{check}/*").ids("fail") == [], seed


def test_heavy_noise_leaves_exact_events_unchecked():
    calm, loud = (varied("model-zen", level, 1, "--only", "event/*") for level in (1, HEAVY))
    lost = calm.exact() - loud.exact()
    assert lost and {loud.event(name)["verdict"] for name in lost} == {"unchecked"}


@pytest.mark.parametrize("seed, case", first_of_each_class())
def test_a_fault_is_caught_under_moderate_noise(seed, case):
    noise = ["--set", f"noise={MODERATE}", "--set", f"seed={seed + 1}"]
    assert case.complaint(case.run(True, *noise)) is None
