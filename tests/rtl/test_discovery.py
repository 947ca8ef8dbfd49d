"""`pmuvet discover` on real RTL, with no table or expectation, against the cores' manuals."""

import pytest

from discovery import discover, withheld
from support import report

IBEX = {
    "fixed:2": "instructions",
    # Waits, which come to whole cycles where the memory answers at once.
    "fixed:3": "loads + stores + unaligned_loads + unaligned_stores + access_waits",
    # The manual counts a misaligned access twice: see ibex-misaligned-counted-once.
    "fixed:5": "loads",
    "fixed:6": "stores",
    "fixed:7": "jumps + indirect_jumps + instruction_barriers",
    "fixed:8": "branches",
    "fixed:9": "taken",
    "fixed:10": "compressed",
    "fixed:11": "2 * multiplies + high_multiplies",
    "fixed:12": "36 * divides - 35 * divides_by_zero",
}

CV32E40P = {"fixed:2": "instructions", 0x1: "cycles", 0x2: "instructions", 0x20: "loads",
            0x40: "stores", 0x80: "jumps + indirect_jumps", 0x100: "branches", 0x200: "taken",
            0x400: "compressed"}


@pytest.mark.parametrize("target, sums, trends, exact", [
    ("rtl-ibex", IBEX, {}, 10),
    ("rtl-cv32e40p", CV32E40P, {0x4: "load_uses", 0x8: "jump_uses"}, 7),
], ids=["ibex", "cv32e40p"])
def test_the_table_agrees_with_the_manual_and_goes_back_in(target, sums, trends, exact, tmp_path):
    table = tmp_path / "found.json"
    survey = discover(target, "-o", table, program=withheld(tmp_path))
    assert (survey.status, survey.identified()) == (0, sums)
    assert {code: " or ".join(entry["fits"]) for code, entry in survey.by_code.items()
            if entry["kind"] == "trend"} == trends
    run = report("run", target, "--events", table, "--only", "event/*")
    assert run.status == 0 and len(run.exact()) >= exact
