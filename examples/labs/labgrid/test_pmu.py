"""Runs pmuvet on a labgrid target that boots its image. docs/labs.md gives the commands."""

import subprocess
from pathlib import Path

import pexpect

END = r"@pmu \d+ \d+ end \d+ \*[0-9a-f]{8}"
TIMEOUT = 600


def test_pmu(target):
    power = target.get_driver("PowerProtocol")
    console = target.get_driver("ConsoleProtocol")
    power.cycle()

    # A run that hangs is judged too: the report names the step.
    index, before, _, after = console.expect([END, pexpect.TIMEOUT], timeout=TIMEOUT)
    Path("pmuvet.log").write_bytes(before + after if index == 0 else before)
    power.off()

    verdict = subprocess.run(["pmuvet", "check", "pmuvet.log", "-o", "-", "-o", "pmuvet.xml"])
    assert verdict.returncode == 0
