"""The examples in examples/labs/, run as far as they can be without their servers."""

import os
import re
import shutil
import subprocess
import sys

import pexpect.fdpexpect
import pytest
import yaml
from junitparser import JUnitXml

from support import PMUVET, ROOT, default_report, pmuvet, report, verdicts

EXAMPLES = ROOT / "examples/labs"


def example(name):
    return yaml.safe_load((EXAMPLES / name).read_text())


@pytest.fixture
def run_in_job(tmp_path):
    """Runs a command in an empty folder, with pmuvet on the PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/pmuvet").symlink_to(PMUVET)

    def run(command, **variables):
        path = f"{tmp_path}/bin:{os.environ['PATH']}"
        return subprocess.run(command, cwd=tmp_path, env={**os.environ, "PATH": path, **variables},
                              capture_output=True, text=True, timeout=600)
    return run


def monitored(log, monitor):
    """LAVA's test action: pexpect on a stream, which here comes in pieces that split the lines."""
    with open(log, "rb") as file:
        console = pexpect.fdpexpect.fdspawn(file, encoding="utf-8", maxread=37)
        console.delayafterread = None
        console.expect(monitor["start"])
        while console.expect([monitor["end"], monitor["pattern"]]):
            found = console.match.groupdict()
            yield found["test_case_id"], monitor["fixupdict"].get(found["result"], found["result"])


def test_the_lava_monitor_finds_each_check_of_a_real_log(tmp_path):
    log = tmp_path / "run.log"
    run = report("run", "qemu-aarch64", "--strict", "--log", log)
    wanted = {name: verdict.replace("unchecked", "unknown")
              for name, verdict in verdicts(run).items() if name.startswith("pmu/")}
    monitor = example("lava-job.yaml")["actions"][-1]["test"]["monitors"][0]
    log.write_bytes(log.read_bytes().replace(b"\n", b"\r\n"))

    assert set(monitored(log, monitor)) == set(wanted.items())
    assert {"pass", "fail", "skip"} <= set(wanted.values())
    assert len({re.sub(r"\W+", "_", name.lower()) for name in wanted}) == len(wanted)


@pytest.mark.slow
def test_the_lava_job_fits_lavas_schema():
    from lava_common.schemas import validate

    job = example("lava-job.yaml")
    validate(job)
    with pytest.raises(Exception, match="extra keys"):
        validate({**job, "unknown": 1})


@pytest.mark.slow
def test_labgrid_runs_the_image_in_qemu(tmp_path, run_in_job):
    shutil.copytree(EXAMPLES / "labgrid", tmp_path / "labgrid")
    image = tmp_path / "Image"
    pmuvet("pack", "aarch64", "--only", "INST_RETIRED", "--only", "pmu/counts/*", "-o", image)
    run = run_in_job([sys.executable, "-m", "pytest", "--lg-env", "labgrid/qemu.yaml", "labgrid"],
                     LG_IMAGE=str(image))
    assert run.returncode == 0, run.stdout
    assert report("check", tmp_path / "pmuvet.log").exact() == {"INST_RETIRED"}
    assert JUnitXml.fromfile(tmp_path / "pmuvet.xml").tests == 8


def shell(script):
    return ["bash", "-e", "-c", script]


def test_the_gitlab_jobs_give_the_whole_report(tmp_path, run_in_job):
    jobs = example("gitlab-ci.yaml")
    total = jobs["shard"]["parallel"]
    for index in range(1, total + 1):
        assert run_in_job(shell(*jobs["shard"]["script"]), **jobs["variables"],
                          CI_NODE_INDEX=str(index), CI_NODE_TOTAL=str(total)).returncode == 0
    assert run_in_job(shell(*jobs["report"]["script"])).returncode == 0
    junit = JUnitXml.fromfile(tmp_path / jobs["report"]["artifacts"]["reports"]["junit"])
    assert junit.tests == len(default_report("qemu-aarch64").by_id)

    (tmp_path / "shard-2.log").unlink()
    assert run_in_job(shell(*jobs["report"]["script"])).returncode == 3


def test_the_github_jobs_write_a_summary(tmp_path, run_in_job):
    workflow = example("github-actions.yaml")
    shard, merge = workflow["jobs"]["shard"], workflow["jobs"]["report"]
    for number in shard["strategy"]["matrix"]["shard"]:
        assert run_in_job(shell(shard["steps"][0]["run"]), **workflow["env"],
                          SHARD=str(number)).returncode == 0
    for step in merge["steps"]:
        if "run" in step:
            assert run_in_job(shell(step["run"]), GITHUB_STEP_SUMMARY="summary").returncode == 0
        elif "download" in step["uses"]:
            (tmp_path / step["with"]["path"]).mkdir()
            for log in tmp_path.glob(step["with"]["pattern"]):
                shutil.copy(log, tmp_path / step["with"]["path"])
    passed = default_report("qemu-aarch64")["summary"]["pass"]
    assert f"PASSED: {passed} pass, 0 fail" in (tmp_path / "summary").read_text()
