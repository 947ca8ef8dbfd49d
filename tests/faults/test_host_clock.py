"""Without -icount, QEMU's cycles follow the host's clock, and a busy host makes them erratic."""

import json
import os
import subprocess

import pytest
from support import ROOT, report, write_json

RUNS = int(os.environ.get("PMUVET_BUSY_RUNS", 2))


@pytest.fixture
def busy_host():
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(os.cpu_count())]
    yield
    for loop in loops:
        loop.kill()
        loop.wait()


def test_nothing_fails_without_icount(busy_host, tmp_path):
    """Arm alone: on RISC-V, QEMU then counts the host's clock in place of instructions."""
    target = json.loads((ROOT / "qemu/targets/qemu-aarch64.json").read_text())
    place = target["command"].index("-icount")
    del target["command"][place:place + 2]
    del target["parameters"]["icount"]
    path = write_json(tmp_path / "free.json", target)
    for _ in range(RUNS):
        run = report("run", path)
        assert run.ids("fail") == [] and run.ids("pass")
