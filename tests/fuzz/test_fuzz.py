"""Runs each harness for FUZZ_SECONDS. What it learns and what it finds stay in build/fuzz/."""

import os
import re
import subprocess

import pytest

import seeds
from support import BUILD


@pytest.mark.parametrize("name", os.environ["FUZZERS"].split())
def test_fuzzing_finds_nothing(name, tmp_path):
    kept = BUILD / "fuzz" / name
    (kept / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(getattr(seeds, name)(tmp_path)):
        (kept / f"corpus/seed-{number}").write_bytes(seed)

    run = subprocess.run([BUILD / f"fuzz-{name}", f"-max_total_time={os.environ['FUZZ_SECONDS']}",
                          "-timeout=20", "-detect_leaks=0", f"-artifact_prefix={kept}/",
                          kept / "corpus"],
                         cwd=tmp_path, capture_output=True, text=True, errors="replace")
    if run.returncode:
        pytest.fail(run.stderr[-6000:], pytrace=False)
    print(name, re.search(r"^#\d+\s+DONE .*", run.stderr, re.M)[0])
