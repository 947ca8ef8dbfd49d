"""A sample of `make test-mutants-full`, on Ibex."""

import json
import sys

import pytest

from support import BUILD, ROOT

sys.path.append(str(ROOT / "tests/rtl/mutants"))
import measure  # noqa: E402


@pytest.mark.parametrize("title, failure", [
    ("cs_registers:1291 mhpmcounter_incr[0]: lost in every 16th cycle", "pmu/cycle-clock/all/cpu0"),
    ("id_stage:1093 instr_perf_count_id_o: without ~ebrk_insn",
     "pmu/ebreak-not-retired/instret/cpu0"),
    ("cs_registers:1274 mcountinhibit_d: bit 3 stuck at 0", "pmu/mcountinhibit-bits/all/cpu0"),
    ("counter:40 counter_load[31:0]: bit 0 stuck at 0", "pmu/halves-apart/cycle/cpu0"),
    ("cs_registers:1332 counterh_we_i: lost in every 16th cycle", "pmu/write-read/cycle/cpu0"),
    ("cs_registers:1299 mhpmcounter_incr[8]: lost after csr_access_i", "event/NumBranches/cpu0")])
def test_the_default_plan_catches_a_mutant(title, failure):
    listed = json.loads((BUILD / "rtl/mutated/pythondata_cpu_ibex/mutants.json").read_text())
    number, = (each["number"] for each in listed if each["title"] == f"ibex {title}")
    assert failure in measure.run("ibex", number, ()).failures
