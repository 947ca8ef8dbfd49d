"""Without -icount, QEMU's cycles follow the host's clock, and a busy host makes them erratic."""

import json
import os
import subprocess

import pytest
from support import ROOT, default_report, report, write_json

RUNS = int(os.environ.get("PMUVET_BUSY_RUNS", 2))

# On RISC-V, QEMU then counts the host's clock in place of instructions.
WRONG_WITHOUT_ICOUNT = {"qemu-aarch64": set(),
                        "qemu-riscv64": {"event/INSTRUCTIONS/cpu0", "event/HPM_INSTRUCTIONS/cpu0"}}


@pytest.fixture
def busy_host():
    loops = [subprocess.Popen(["sh", "-c", "while :; do :; done"]) for _ in range(os.cpu_count())]
    yield
    for loop in loops:
        loop.kill()
        loop.wait()


@pytest.mark.parametrize("name", WRONG_WITHOUT_ICOUNT)
def test_only_real_defects_fail_without_icount(name, busy_host, tmp_path):
    target = json.loads((ROOT / f"qemu/targets/{name}.json").read_text())
    place = target["command"].index("-icount")
    del target["command"][place:place + 2]
    target["parameters"].pop("icount", None)
    path = write_json(tmp_path / f"{name}.json", target)
    defects = set(default_report(name).ids("known")) | WRONG_WITHOUT_ICOUNT[name]
    for _ in range(RUNS):
        run = report("run", path)
        assert set(run.ids("fail")) - defects == set() and run.ids("pass")
