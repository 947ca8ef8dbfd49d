"""Models with several cores, each of which has a PMU of its own."""

import re

import pytest

from support import pmuvet, report, verdicts

THREE = ["run", "model-a53", "--set", "smp=3"]


def test_a_private_count_passes_on_every_core():
    run = report("run", "model-monaka", "--set", "smp=2", "--set", "el3=off", "--only",
                 "pmu/own-instructions-only/c0/*")
    assert verdicts(run) == {f"pmu/own-instructions-only/c0/cpu{core}": "pass" for core in (0, 1)}


@pytest.mark.parametrize("place, cores", [("/cpu1", [1]), ("/cpu0", [0]), ("", range(3))])
def test_a_faulty_core_among_sound_ones_survives_the_compact_log(tmp_path, place, cores):
    pmuvet(*THREE, "--fault", f"c3-no-flag{place}", "--only", "pmu/overflow-flag/c3/*", "--records",
           "compact", "--log", tmp_path / "run.log")
    assert (tmp_path / "run.log").read_text() != pmuvet("log", tmp_path / "run.log").stdout
    run = report("check", tmp_path / "run.log")
    assert run.status == 1 and verdicts(run) == {
        f"pmu/overflow-flag/c3/cpu{core}": "fail" if core in cores else "pass" for core in range(3)}


@pytest.mark.parametrize("noise, kinds", [(0, 1), (3, 2)])
def test_each_core_has_its_own_noise(tmp_path, noise, kinds):
    pmuvet(*THREE, "--cores", "1-2", "--set", f"noise={noise}", "--only", "INST_RETIRED", "--short",
           "--log", tmp_path / "run.log")
    log = (tmp_path / "run.log").read_text()
    counts = [tuple(re.findall(rf"@pmu \d+ {core} count (.*) \*", log)) for core in (1, 2)]
    assert all(counts) and len(set(counts)) == kinds


@pytest.mark.parametrize("place, message", [
    ("/cpu3", "names cpu3, but model-a53 runs only 3"), ("/2", "NAME/cpuN"), ("/cpu", "NAME/cpuN")])
def test_a_fault_needs_a_core_that_exists(place, message):
    run = pmuvet(*THREE, "--fault", f"c3-no-flag{place}")
    assert run.returncode == 2 and message in run.stderr
