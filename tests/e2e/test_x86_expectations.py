"""x86's expectations, on logs of cores that no model has."""

import pytest
from support import report
from synthetic import KERNELS, counts, framed, line

FIXED = 1 << 62


def result(cpu, table, code, name, slopes):
    """Of one event on an imagined core."""
    records = [f"fact cpu {cpu}", f"fact table {table}", "step inventory",
               *(f"counter {number} c{number} 48 0xff live" for number in range(2)), "step events"]
    for number, (kernel, (signature, cycles)) in enumerate(KERNELS.items()):
        records += [f"kernel {number} {kernel} {signature}", f"pace {number} 0 {line(cycles)}"]
    log = framed(*records, f"event {code} listed {name}", *counts(**slopes), image="x86_64 x86")
    return report("check", "-", input=log).event(name)


@pytest.mark.parametrize("code", [hex(FIXED | 3), "0x1a4"])
@pytest.mark.parametrize("width, verdict", [(1, "fail"), (2.5, "pass"), (8, "pass")])
def test_slots_are_not_the_cycles(code, width, verdict):
    slots = {kernel: width * cycles for kernel, (_, cycles) in KERNELS.items()}
    assert result("GenuineIntel-6-7E-5", "common", code, "SLOTS", slots)["verdict"] == verdict


@pytest.mark.parametrize("code", ["0x7ec4", "0xc0c4"])
@pytest.mark.parametrize("factor, verdict", [(1, "pass"), (2, "fail")])
def test_crestmont_s_near_branches_are_exact(code, factor, verdict):
    slopes = dict.fromkeys(["alu", "decoy", "load", "store"], factor)
    assert result("GenuineIntel-6-AF-3", "sierraforest", code, "BR", slopes)["verdict"] == verdict
