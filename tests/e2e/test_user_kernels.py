"""`make KERNELS=DIR` puts a user's kernels into an image, where they judge events."""

import dataclasses
import json
import shutil
import subprocess

import pytest

from calibration import aarch64
from calibration.catalogue import ROOT, read_catalogue
from calibration.compare import disagreements, measure
from support import BUILD, pmuvet

EXAMPLE = ROOT / "examples/kernels"
IMAGE = dataclasses.replace(aarch64.IMAGES[0], targets=("qemu-aarch64",))


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """A folder of its own. It starts with the ordinary program, which `make` then leaves alone."""
    folder = tmp_path_factory.mktemp("build")
    shutil.copy(ROOT / "build/pmuvet", folder)
    for data in ("events", "qemu"):
        (folder / data).symlink_to(ROOT / data)
    return folder


def make(build, kernels):
    return subprocess.run(["make", "-j2", "-C", ROOT, f"BUILD={build}", f"KERNELS={kernels}",
                           f"--old-file={build}/pmuvet", f"{build}/images/aarch64.bin"],
                          capture_output=True, text=True)


def built(build, kernels):
    made = make(build, kernels)
    assert made.returncode == 0, made.stderr
    return read_catalogue(build, IMAGE)


def judge_instructions(build):
    run = subprocess.run([build / "pmuvet", "run", "qemu-aarch64", "--only", "INST_RETIRED",
                          "--image", build / "images/aarch64.bin", "--format", "json"],
                         capture_output=True, text=True)
    (result,) = json.loads(run.stdout)["results"]
    return result


def calibrate(build, catalogue, folder):
    return disagreements(catalogue.signatures, measure(build, IMAGE, catalogue, folder), "arm64")


@pytest.mark.slow
def test_the_example_judges_an_event(build, tmp_path):
    catalogue = built(build, EXAMPLE)
    result = judge_instructions(build)
    assert (result["verdict"], result["strength"]) == ("pass", "exact")
    assert "checksum" in json.dumps(result)
    assert not [line for line in calibrate(build, catalogue, tmp_path) if "checksum" in line]


@pytest.mark.slow
def test_a_wrong_signature_fails_the_event_and_the_calibration(build, tmp_path):
    source = (EXAMPLE / "aarch64/checksum.S").read_text()
    (tmp_path / "aarch64").mkdir()
    (tmp_path / "aarch64/wrong.S").write_text(source.replace("instructions=9", "instructions=8"))
    catalogue = built(build, tmp_path)
    result = judge_instructions(build)
    assert result["verdict"] == "fail"
    assert [seen["kernel"] for seen in result["observations"]] == ["checksum"]
    assert "checksum: instructions is 9, not 8" in calibrate(build, catalogue, tmp_path)


@pytest.mark.slow
def test_a_plain_build_drops_them_again(build):
    assert "checksum" in built(build, EXAMPLE).signatures
    assert "checksum" not in built(build, "").signatures


def test_a_missing_folder_is_named(build, tmp_path):
    made = make(build, tmp_path / "absent")
    assert made.returncode != 0 and "absent: no such folder" in made.stderr


def test_a_folder_without_kernels_is_refused(build):
    made = make(build, EXAMPLE / "aarch64")
    assert made.returncode != 0 and "no .S or .c file" in made.stderr


def test_a_misspelt_quantity_is_refused(build, tmp_path):
    source = (EXAMPLE / "aarch64/checksum.S").read_text()
    (tmp_path / "aarch64").mkdir()
    (tmp_path / "aarch64/slip.S").write_text(source.replace(" loads=2", " user_sums=1 load=2"))
    made = make(build, tmp_path)
    assert made.returncode != 0 and 'checksum: there is no quantity "load"' in made.stderr


def test_a_sign_that_a_record_cannot_hold_is_refused(tmp_path):
    image = (BUILD / "objects/riscv32.bin").read_bytes()
    (tmp_path / "odd.bin").write_bytes(image.replace(b"alu for=all", b"alu for@all"))
    run = pmuvet("pack", tmp_path / "odd.bin", "-o", tmp_path / "packed.bin")
    assert run.returncode == 2 and "kernel alu: a signature may not hold the sign @" in run.stderr
