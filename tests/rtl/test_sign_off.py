"""Runs that are too long for CI. `make test-rtl-full` makes them."""

import os
import re

import pytest

from bench_trees import ram, start, tree
from support import BUILD, report

pytestmark = pytest.mark.skipif(not os.environ.get("PMUVET_LONGER"), reason="make test-rtl-full")

# In ten runs, so that they can share the processors.
SEEDS = range(1, 11)
KERNELS = 1000

# For each ISA, the model that takes each seed.
MODELS = (["sifive"] * 4 + ["sifive-rv32"] * 3 + ["sifive-sbi"] * 3,
          ["a53"] * 8 + ["monaka", "monaka-el2"])

DATA_IND_TIMING = 0x2
DUMMY_INSTR_EN = 0x4


def on_ibex(simulator, folder, *options, cpuctrl=0):
    dtb = tree(folder, ram(0x80000000, 1 << 24), start(f"csr-writes = <0x7c0 {cpuctrl}>;"))
    return report("run", "--image", "riscv32", "--dtb", dtb, "--cpu", "lowrisc/ibex", "--evidence",
                  "rtl", "--short", "--lengths", "1,4,7", *options,
                  "--exec", f"{BUILD}/rtl/{simulator} {{image}} 0 30000000")


def exact_in_all_kernels(target, seed, *options):
    """The events that are, on a target that must fail nothing. Short loops take the least time."""
    run = report("run", target, "--strict", "--only", "event/*", "--random", KERNELS,
                 "--seed", seed, "--short", "--lengths", "1,2,3", *options, timeout=3600)
    assert (run.status, run.ids("fail")) == (0, [])
    kernels = {f"random_{number + 1}" for number in range(KERNELS)}
    return {name for name in run.exact()
            if kernels <= {each["kernel"] for each in run.event(name)["measurements"]}}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_healthy_core_counts_random_kernels_exactly(seed):
    simulator = f"{BUILD}/rtl/cv32e40p-tuned {{image}} 0 200000000"
    assert len(exact_in_all_kernels("rtl-cv32e40p", seed, "--counter", "cycle,instret,hpm3",
                                    "--exec", simulator)) == 10


@pytest.mark.parametrize("model, seed", [pair for models in MODELS for pair in zip(models, SEEDS)])
def test_a_healthy_model_counts_random_kernels_exactly(model, seed):
    assert len(exact_in_all_kernels(f"model-{model}", seed)) >= 10


# The shortest failing kernel of seed 303 shrinks to a dead end of seven instructions.
@pytest.mark.parametrize("seed", [*SEEDS, 303])
def test_the_recounted_branch_is_found_and_shrunk_on_any_seed(seed):
    result = report("run", "rtl-ibex-wb", "--strict", "--random", 200, "--seed", seed,
                    "--only", "NumBranches").event("NumBranches")
    assert result["verdict"] == "fail" and len(result["sequence"]) <= 3


def test_the_predictor_retires_a_jump_behind_a_trap(tmp_path):
    options = ("--only", "pmu/ecall-not-retired/*")
    assert on_ibex("ibex", tmp_path, *options).status == 0
    assert on_ibex("ibex-predictor", tmp_path, *options).status == 1


@pytest.mark.parametrize("event, shadowed", [("NumInstrRet", "c.j"), ("NumBranches", "c.bnez")])
def test_what_the_predictor_retires_behind_a_trap_is_shrunk(event, shadowed, tmp_path):
    result = on_ibex("ibex-predictor", tmp_path, "--only", event).event(event)
    assert [line.split()[0] for line in result["sequence"][:2]] == ["c.ebreak", shadowed]
    assert result["sequence_details"]["shortest"]


def test_cv32e40x_counts_the_hazard_of_a_jump_that_a_fence_discards():
    run = report("run", "rtl-cv32e40x", "--raw", "0x4000=jump_uses", "--only", "RAW_*",
                 "--sequence", "fence.i,jalr")
    result = run.event("RAW_0x4000")
    assert [line.split()[0] for line in result["sequence"]] == ["fence.i", "auipc", "jalr"]
    assert result["sequence_details"]["shortest"]


def test_data_independent_timing_counts_every_branch_as_taken(tmp_path):
    options = ("--only", "NumBranchesTaken", "--sequence", "beq")
    run = on_ibex("ibex-secure", tmp_path, *options, cpuctrl=DATA_IND_TIMING)
    assert run.event("NumBranchesTaken")["sequence"] == ["beq a0, zero, .+12"]
    assert on_ibex("ibex-secure", tmp_path, *options).status == 0


def test_dummy_instructions_retire(tmp_path):
    options = ("--only", "pmu/read-is-no-write/*")
    assert on_ibex("ibex-secure", tmp_path, *options).status == 0
    assert on_ibex("ibex-secure", tmp_path, *options, cpuctrl=DUMMY_INSTR_EN).status == 1


def test_ibexs_selectors_are_three_bits_lower_than_its_manual_says(tmp_path):
    on_ibex("ibex", tmp_path, "--only", "pmu/read-is-no-write/*", "--log", tmp_path / "log")
    assert re.findall(r"state mhpmevent(\d+) (\w+)", (tmp_path / "log").read_text()) == [
        (str(number), hex(1 << number >> 3)) for number in range(3, 13)]


def test_cv32e40p_counts_no_write_back_of_a_lone_addition():
    run = report("run", "rtl-cv32e40p", "--raw", "0x8000=fp_adds", "--only", "RAW_*",
                 "--sequence", "fadd.s")
    assert [line.split()[0] for line in run.event("RAW_0x8000")["sequence"]] == ["fadd.s"]
