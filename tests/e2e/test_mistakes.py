"""A newcomer's ordinary mistakes get a message that leads on."""

import json
import lzma

import pytest

from support import ROOT, pmuvet, report

QUICK = ("run", "model-p6", "--only", "pmu/counts/c0/*")


@pytest.mark.parametrize("setting", [
    "noise=4", "noise=-1", "noise=heavy", "noise=", "noise=1.5", "noise=1,seed=2", "seed=-1",
    "seed=abc", f"seed={2 ** 64}"])
def test_a_bad_noise_or_seed_is_wrong_use(setting):
    name, value = setting.split("=", 1)
    run = pmuvet(*QUICK, "--set", setting)
    assert (run.returncode, run.stdout) == (2, "")
    assert f"the {name} is a whole number" in run.stderr and f'not "{value}"' in run.stderr


def test_a_padded_seed_is_decimal():
    run = report(*QUICK, "--set", "seed=018")
    assert (run.status, run["facts"]["seed"]) == (0, "18")


def test_the_list_of_faults_says_which_are_not_caught():
    faults = json.loads((ROOT / "qemu/faults/cortex-m.json").read_text())
    unseen = {fault["Name"]: fault.get("Unseen") for fault in faults}
    listed = {line.split()[1]: line.partition("NOT CAUGHT: ")[2] or None
              for line in pmuvet("faults", "model-m4").stdout.splitlines()}
    assert any(listed.values()) and listed.items() <= unseen.items()


def test_the_report_says_in_which_mode_it_counted():
    assert "counted-in ring3" in pmuvet(*QUICK, "--mode", "ring3").stdout


@pytest.mark.parametrize("words, advice", [
    ("lint sheet.csv", "pmuvet events lint"),
    ("run board.bin", "--exec"),
    ("events list sheet.csv", "--events"),
    ("events list --cpu skylake", "--events"),
    ("pack x86_64 -o disc.iso", "grub-cd.sh")])
def test_a_refusal_names_the_way_on(words, advice, tmp_path):
    run = pmuvet(*words.split(), cwd=tmp_path)
    assert run.returncode == 2 and advice in run.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["run", "events lint"])
def test_help_takes_a_command(command):
    assert pmuvet("help", *command.split()).stdout.startswith(f"Usage: pmuvet {command} ")


def test_a_file_that_is_no_log_is_told_what_a_log_is(tmp_path):
    (tmp_path / "log.xz").write_bytes(lzma.compress(b"console"))
    run = pmuvet("check", tmp_path / "log.xz")
    assert run.returncode == 3 and "unpack any other archive" in run.stdout


@pytest.mark.parametrize("rows, standard", [
    ("INST_RETIRED,0x08\nMINE,0x03", ["L1D_CACHE_REFILL"]),
    ("INST_RETIRED,0x08\nMINE,0x08", [])])
def test_lint_holds_a_sheet_to_its_own_architecture_alone(rows, standard, tmp_path):
    (tmp_path / "sheet.csv").write_text(f"Name,Code\n{rows}\n")
    run = pmuvet("events", "lint", tmp_path / "sheet.csv", "--format", "json")
    assert [finding["message"].split()[-1] for finding in json.loads(run.stdout)["findings"]
            if finding["kind"] == "standard-code"] == standard


def test_another_images_log_is_not_resumed(tmp_path):
    log = tmp_path / "cut.log"
    pmuvet(*QUICK, "--log", log)
    log.write_text(log.read_text().rpartition("@pmu")[0])
    run = pmuvet("run", "qemu-aarch64", "--resume", log)
    assert run.returncode == 2 and "the image i386, not of aarch64" in run.stderr
