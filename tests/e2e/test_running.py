"""Starting, watching and ending a run; packing; and the command line."""

import gzip
import os
import pty
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest

import sizes
from support import BUILD, PMUVET, pmuvet, report
from synthetic import MIXED, log_text

QEMU = "qemu-system-aarch64 -M virt -cpu max -icount shift=0 -nographic -nic none"
COMMANDS = ["targets", "run", "pack", "check", "events list", "events encode"]

# Its console goes quiet as the check `width` begins, and it never powers off.
HUNG = (f"{QEMU} -no-shutdown -kernel {{image}} | "
        "{ sed -u '/step pmu.[w]idth/q'; touch hung; cat >/dev/null; }")


def assert_ended_cleanly(folder, status, output):
    assert status == 3 and 'in the step "pmu/width"' in output
    assert "step pmu/width" in (folder / "run.log").read_text().splitlines()[-1]
    assert not [path for path in Path("/proc").glob("[0-9]*/cwd")
                if os.path.realpath(path) == str(folder.resolve())]


def start_hung(folder, *options):
    return subprocess.Popen([PMUVET, "run", "qemu-aarch64", "--exec", HUNG, "--log", "run.log",
                             *options], cwd=folder, stdout=subprocess.PIPE, text=True)


def test_a_hung_target_ends_at_the_timeout(tmp_path):
    run = start_hung(tmp_path, "--timeout", "4")
    output = run.communicate(timeout=30)[0]
    assert "timed out after 4 s" in output
    assert_ended_cleanly(tmp_path, run.returncode, output)


def test_once_the_run_is_over_a_signal_ends_the_program_as_usual():
    with subprocess.Popen([PMUVET, "run", "qemu-aarch64", "--format", "json"],
                          stdout=subprocess.PIPE) as run:
        run.stdout.read(1)
        run.terminate()
        assert run.wait(30) == -signal.SIGTERM


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_ends_it_too(tmp_path, number):
    run = start_hung(tmp_path, "--timeout", "30")
    while not (tmp_path / "hung").exists() and run.poll() is None:
        time.sleep(0.05)
    time.sleep(0.3)
    run.send_signal(number)
    output = run.communicate(timeout=30)[0]
    assert "interrupted" in output
    assert_ended_cleanly(tmp_path, run.returncode, output)


def test_a_command_that_dies_is_named():
    run = pmuvet("run", "--image", "aarch64", "--exec", "exit 7 # {image}")
    assert run.returncode == 3 and "status 7" in run.stdout


def test_progress_shows_on_a_terminal():
    ours, theirs = pty.openpty()
    subprocess.run([PMUVET, "run", "qemu-aarch64"], stdout=subprocess.DEVNULL, stderr=theirs)
    os.close(theirs)
    assert b" records, at " in os.read(ours, 65536)
    os.close(ours)


def boot(image, *options):
    return report("check", "-", input=subprocess.run(
        [*QEMU.split(), "-kernel", image, *options], stdin=subprocess.DEVNULL,
        capture_output=True, text=True, timeout=60, check=True).stdout)


def test_the_built_image_needs_no_host_and_takes_boot_arguments():
    run = boot(BUILD / "images/aarch64.bin", "-append", "pmuvet.only=SW_INCR pmuvet.only=*/width/*")
    assert run.exact() == {"SW_INCR"} and run["evidence"] == "unknown"
    assert {name.split("/")[1] for name in run.by_id} == {"SW_INCR", "width"}


def test_the_built_image_is_small():
    assert sizes.image_bytes() <= sizes.IMAGE_BYTES_MAX


def test_pack_replaces_the_plan(tmp_path):
    pmuvet("pack", "aarch64", "--only", "SW_INCR", "-o", tmp_path / "first")
    pmuvet("pack", tmp_path / "first", "--only", "INST_RETIRED", "-o", tmp_path / "second")
    assert list(boot(tmp_path / "second").by_id) == ["event/INST_RETIRED/cpu0"]


def plan_checksum(data: bytes) -> int:
    whole = len(data) // 4
    total = len(data)
    for word in (*struct.unpack_from(f"<{whole}I", data), *data[4 * whole:]):
        total = (total + word) * 1025 % 2**32
        total ^= total >> 6
    return total


def without_plan(file: bytes) -> bytes:
    """The plan notes the file's format, and the header the size. The plan must be whole."""
    body, plan = file.split(b"pmuvet-plan-here")
    size, checksum = struct.unpack_from("<II", plan)
    assert plan_checksum(plan[8:size]) == checksum and not any(plan[size:])
    return body[:16] + body[24:]


def test_the_three_file_formats_hold_the_same_image(tmp_path):
    for name, *options in (["a.bin"], ["a.elf", "--address", "0x80000000"],
                           ["a.hex", "--address", "0x1000", "--word", "8"]):
        assert pmuvet("pack", "riscv32", "-o", tmp_path / name, *options).returncode == 0
    subprocess.run(["riscv64-linux-gnu-objcopy", "-O", "binary", "a.elf", "elf.bin"],
                   cwd=tmp_path, check=True)
    flat = without_plan((tmp_path / "a.bin").read_bytes())
    address, *words = (tmp_path / "a.hex").read_text().split()
    assert without_plan((tmp_path / "elf.bin").read_bytes()) == flat
    assert address == "@200"
    assert without_plan(b"".join(bytes.fromhex(word)[::-1] for word in words)) == flat


def test_counter_mode_and_lengths_reach_the_image():
    run = report("run", "qemu-aarch64", "--only", "INST_RETIRED", "--counter", "c3",
                 "--mode", "el0", "--lengths", "5,9,20")
    first = run.event("INST_RETIRED")["measurements"][0]
    assert run.exact() == {"INST_RETIRED"} and first["counters"] == ["c3"]
    assert [count["passes"] for count in first["counts"]] == [5, 9, 20]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    run = pmuvet(*command.split(), "--help")
    assert run.returncode == 0 and f"Example:\n  pmuvet {command}" in run.stdout


@pytest.mark.parametrize("words, cause", [
    ("run", "name a target"), ("run qemu-nothing", "qemu-nothing"), ("rnu", "rnu"),
    ("run qemu-a53 --lengths 1,2", "lengths"), ("run qemu-a53 --timeout soon", "soon"),
    ("run qemu-a53 --cpu nothing", "nothing"), ("run qemu-a53 --only NOTHING", "NOTHING"),
    ("run qemu-a53 --counter c9", "--counter"), ("run qemu-a53 --mode el3", "--mode"),
    ("run qemu-a53 --format yaml", "yaml"), ("check no.log", "no.log"), ("pack aarch64", "-o"),
    ("run qemu-a53 --raw 11=cycles", "0x11 or 0xb"), ("run qemu-a53 --only pmu/wdith/*", "wdith"),
    ("pack aarch64 -o /dev/null --only SW_INCR --only INST_RETIRD", "INST_RETIRD"),
])
def test_wrong_use_exits_2_and_names_the_cause(words, cause):
    run = pmuvet(*words.split())
    assert (run.returncode, run.stdout) == (2, "") and cause in run.stderr


@pytest.mark.parametrize("words", [
    "check mine.json -o ./mine.json", "pack aarch64 --events mine.json -o mine.json",
    "run qemu-a53 --events mine.json -o mine.json", "run qemu-a53 --events . --log mine.json",
    "events list --events mine.json --image aarch64 -o mine.json",
])
def test_an_input_is_never_written_over(tmp_path, words):
    table = '{"EventName": "MINE", "EventCode": "0x8"}'
    (tmp_path / "mine.json").write_text(table)
    run = pmuvet(*words.split(), cwd=tmp_path)
    assert run.returncode == 2 and "in use" in run.stderr
    assert (tmp_path / "mine.json").read_text() == table


@pytest.mark.parametrize("command", ["run", "discover"])
@pytest.mark.parametrize("words, cause", [
    ("--log new -o ./new", "in use as --log"), ("--events t.json -o t.json", "in use as --events"),
    ("-o absent/", "No such file"), ("-o old.log", "holds the log")])
def test_a_bad_output_is_refused_before_the_run(tmp_path, command, words, cause):
    (tmp_path / "t.json").write_text('{"EventName": "MINE", "EventCode": "0x8"}')
    (tmp_path / "old.log").write_text(log_text())
    run = pmuvet(command, "--image", "aarch64", "--exec", ">started", *words.split(), cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"t.json", "old.log"}


@pytest.mark.parametrize("words", ["check -", "discover -", "pack aarch64", "events list"])
@pytest.mark.parametrize("store", [bytes, gzip.compress])
def test_no_output_replaces_a_log(tmp_path, words, store):
    saved = store(b"boot text\n" * 9999 + log_text().encode())
    (tmp_path / "kept").write_bytes(saved)
    run = pmuvet(*words.split(), "-o", tmp_path / "kept", input=MIXED)
    assert run.returncode == 2 and (tmp_path / "kept").read_bytes() == saved


@pytest.mark.parametrize("words", ["check -", "pack aarch64"])
def test_an_earlier_output_is_replaced(tmp_path, words):
    for _ in range(2):
        assert pmuvet(*words.split(), "-o", tmp_path / "out", input=MIXED).returncode in (0, 1)


def test_a_log_that_cannot_be_judged_is_kept(tmp_path):
    (tmp_path / "given").write_text(log_text())
    run = pmuvet("run", "--image", "aarch64", "--only", "pmu/none", "--exec", "cat given",
                 cwd=tmp_path, env={**os.environ, "TMPDIR": str(tmp_path)})
    (kept,) = tmp_path.glob("*.log")
    assert run.returncode == 2 and f"The log is in {kept}" in run.stderr
    assert kept.read_text() == log_text()
