"""No way of planning a run accuses a healthy PMU."""

import pytest
from healthy import MODELS
from support import report

MODES = {"model-a53": "el0 el1", "model-monaka": "el0 el1", "model-sifive": "u s m",
         "model-sifive-sbi": "u s", "model-skylake": "ring3 ring0", "model-t3": "user kernel"}


@pytest.mark.parametrize("target, options", [
    *((target, "--short") for target in MODELS),
    *((target, f"--mode {mode}") for target, modes in MODES.items() for mode in modes.split()),
    ("model-sifive-sbi", "--full --only *CYCLES*"),
    ("model-monaka", "--full --only SVE_XPIPE_* --only L2D_CACHE_REFILL_PERCYC")])
def test_a_healthy_model_fails_no_event(target, options):
    words = options.split() + ["--only", "event/*"] * ("--only" not in options)
    run = report("run", target, *words)
    assert run.ids("fail") == [] and run.ids("pass")
