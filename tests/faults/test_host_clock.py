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


@pytest.mark.parametrize("name", ["qemu-aarch64", "qemu-riscv64"])
def test_nothing_fails_without_icount(name, busy_host, tmp_path):
    target = json.loads((ROOT / f"qemu/targets/{name}.json").read_text())
    place = target["command"].index("-icount")
    del target["command"][place:place + 2]
    target["parameters"].pop("icount", None)
    path = write_json(tmp_path / f"{name}.json", target)
    for _ in range(RUNS):
        run = report("run", path)
        assert run.ids("fail") == [] and run.ids("pass")
