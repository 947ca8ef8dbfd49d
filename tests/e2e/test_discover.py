"""`pmuvet discover` on QEMU and on our models, and `seems` in an ordinary run.

Each run below is of a copy of the program with no table or expectation. `make test`, `make
test-slow` and `make test-rtl` repeat all but the last, on QEMU with fewer codes and on the model
with shorter loops.

- `qemu-aarch64`: codes that count, 3 of 2,368; identified, 3; exact passes with the table fed back,
  2.
- `rtl-ibex`: codes that count, 12 of 240; identified, 10; exact passes with the table fed back, 10.
- `rtl-cv32e40p`: codes that count, 15 of 34; identified, 9, and 2 trends; exact passes with the
  table fed back, 8.
- `model-a53`, `shuffle=7`: codes that count, 43 of 256; identified, 18, and 19 trends.
- `model-monaka`, `shuffle=12345`: codes that count, 76 of 256; identified, 32, and 28 trends.

The fits agree with the manuals but for Ibex's loads and stores, which show its known defect: a
misaligned access counts once. On both models, each of the architectural events (0x0, 0x6 to 0xf,
0x11 and 0x21) that the part has is identified, and no code wrongly. MONAKA's events that only one
kernel moves, such as EXC_SVC, stay `unconfirmed`. That run played no part in developing the method.
"""

import json
import os
import re
import statistics
import subprocess

import pytest

from discovery import Survey, discover, withheld
from support import BUILD, PMUVET, pmuvet, report, write_json

QEMU = ("qemu-system-aarch64 -machine virt -cpu max -m 512 -icount shift=0 -display none -nic none "
        "-serial stdio -kernel {image}")

# The Arm ARM's architectural events that an Armv8.0 core can have, less the quantities that it
# lacks, and with the open choices that the Cortex-A53 model makes with seed 0.
ARCHITECTURAL = {
    0x00: "software_increments",
    0x06: "loads + exclusive_loads",
    0x07: "stores + exclusive_stores + block_zeroes - failed_exclusive_stores",
    0x08: "instructions",
    0x09: "exceptions",
    0x0a: "exception_returns",
    0x0b: "context_writes",
    0x0c: "taken + jumps + indirect_jumps + exception_returns",
    0x0d: "branches + jumps",
    0x0f: "unaligned_loads + unaligned_stores",
    0x11: "cycles",
}

# The model's other events that are a plain sum or the cycles, from qemu/model/aarch64/.
OTHERS = {
    0x12: "branches + jumps + indirect_jumps",
    0x1d: "cycles",
    0x7a: "indirect_jumps + exception_returns",
    0xc9: "branches",
}

NAMES = ("CODE_", "FIXED_")


def shuffled(code, seed):
    """Where the model puts the manual's code, by qemu/model/core/variation.c."""
    key = (seed * 0x9e3779b97f4a7c15 % 2**64) >> 40
    return next(byte for byte in range(256)
                if ((byte ^ key) * (key >> 8 | 1) + (key >> 16)) % 256 == code)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("discover")


@pytest.fixture(scope="module")
def on_qemu(folder):
    return discover("qemu-aarch64", "--codes", "0x0..0x3f", "-o", folder / "found.json",
                    "--log", folder / "run.log", program=withheld(folder))


def test_qemus_events_are_identified_with_no_table_or_expectation(on_qemu):
    assert (on_qemu.status, on_qemu["evidence"]) == (0, "emulator")
    assert on_qemu.identified() == {code: ARCHITECTURAL[code] for code in (0x0, 0x8, 0x11)}
    assert len(on_qemu["codes"]) == 3


def test_the_table_goes_back_in(on_qemu, folder):
    run = report("run", "qemu-aarch64", "--events", folder / "found.json", "--only", "event/*")
    assert (run.status, run.exact()) == (0, {"CODE_0x0", "CODE_0x8"})
    assert pmuvet("events", "lint", folder / "found.json").returncode == 0


def test_a_saved_log_gives_the_same(on_qemu, folder):
    assert discover(folder / "run.log") == on_qemu
    assert discover("-", input=(folder / "run.log").read_text()) == on_qemu


def test_a_table_is_told_what_it_lacks_and_what_is_silent(on_qemu, folder):
    (folder / "mine.csv").write_text("EventName,EventCode,Counts\nWORK,0x8,instructions\n"
                                     "LOADS,0x6,\nSWAPPED,0x8,loads\nUNSWEPT,0x40,\n")
    survey = discover(folder / "run.log", "--events", folder / "mine.csv")
    assert (survey["missing"], survey["silent"]) == (["0x0", "0x11"], ["LOADS"])
    assert survey.by_code[0x8]["listed"] == "WORK" and survey["contradicted"] == ["SWAPPED"]


@pytest.mark.parametrize("lost, sound", [(" probe 5 0", True), (" kernel 5 ", False)])
def test_a_damaged_log_identifies_nothing_from_part_of_its_counts(lost, sound, on_qemu, folder):
    lines = (folder / "run.log").read_text().splitlines(True)
    lines.remove(next(line for line in lines if lost in line))
    survey = discover("-", "-o", folder / "cut.json", input="".join(lines))
    assert survey.status == 3 and survey["damage"] and not (folder / "cut.json").exists()
    assert (survey.by_code[0x0]["kind"], 0x8 in survey.identified()) == ("none", sound)


def test_an_earlier_table_is_kept(on_qemu, folder, tmp_path):
    (tmp_path / "mine.json").write_text("edited")
    assert discover(folder / "run.log", "-o", tmp_path / "mine.json").status == 0
    assert (tmp_path / "mine.json.~1~").read_text() == "edited"
    assert (tmp_path / "mine.json").read_text() == (folder / "found.json").read_text()


def test_an_ordinary_runs_log_confirms_nothing(on_qemu, folder, tmp_path):
    pmuvet("run", "qemu-aarch64", "--only", "event/*", "--log", tmp_path / "run.log")
    both = (folder / "run.log").read_text() + (tmp_path / "run.log").read_text()
    survey = discover("-", "-o", tmp_path, input=both)
    assert {entry["kind"] for entry in survey["codes"]} == {"unconfirmed"}
    assert survey.by_code[0x11]["fits"] == ["cycles"]
    assert '"Counts"' not in (tmp_path / "discovered.json").read_text()
    assert discover("-", "--run", "1", input=both) == on_qemu


def test_check_sends_such_a_log_to_discover(on_qemu, folder):
    run = pmuvet("check", folder / "run.log")
    assert run.returncode == 2 and "pmuvet discover" in run.stderr


@pytest.mark.slow
def test_a_command_of_ones_own():
    survey = discover("--image", "aarch64", "--exec", QEMU, "--codes", "0x7..0x8")
    assert survey.identified() == {0x8: "instructions"}


@pytest.mark.slow
def test_a_packed_image_over_a_serial_port(tmp_path):
    image = tmp_path / "Image"
    assert pmuvet("pack", "aarch64", "--discover", "--codes", "0x0", "-o", image).returncode == 0
    board, port = os.openpty()
    with subprocess.Popen([PMUVET, "discover", "--serial", os.ttyname(port), "--format", "json",
                           "--timeout", "120"], text=True, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE) as listener:
        assert "Waiting on" in listener.stderr.readline()
        subprocess.run(QEMU.format(image=image).split(), stdin=subprocess.DEVNULL, stdout=board,
                       timeout=120)
        out, err = listener.communicate()
    os.close(board)
    os.close(port)
    survey = Survey(subprocess.CompletedProcess([], listener.returncode, out, err))
    assert (survey.status, survey.identified()) == (0, {0x0: "software_increments"})


def test_a_sweep_whose_table_cannot_be_written_keeps_its_log(tmp_path):
    run = pmuvet("discover", "qemu-riscv64", "--codes", "0x2", "-o", "/dev/full",
                 env={**os.environ, "TMPDIR": tmp_path})
    log, = tmp_path.glob("*.log")
    assert run.returncode == 2 and str(log) in run.stderr and discover(log)["codes"]


def test_silence_writes_no_table(tmp_path):
    survey = discover("qemu-aarch64", "--codes", "0x1..0x7", "-o", tmp_path / "found.json")
    assert (survey.status, survey["codes"], list(tmp_path.iterdir())) == (4, [], [])


def test_only_an_architectural_code_tells_instructions_from_cycles_in_an_emulator():
    """With no CLINT no kernel has wfi, around which QEMU miscounts instructions."""
    survey = discover("qemu-riscv64", "--codes", "0x2,fixed:2", "--set", "machine=virt,aclint=on")
    assert survey.by_code[0x2]["kind"] == "several" and "cycles" in survey.by_code[0x2]["fits"]
    assert survey.by_code["fixed:2"]["kind"] == "exact"


@pytest.mark.slow
def test_a_counter_that_counts_something_else_is_left_out():
    """The two codes before it leave it the faulty counter, when they are measured together."""
    run = pmuvet("discover", "model-a53", "--codes", "0x0,0x5,0x6", "--lengths", "16,40,64",
                 "--fault", "c2-wrong-loads", "-o", "-")
    entry = json.loads(run.stdout)[-1]
    assert (entry["Counts"], entry["Counter"]) == (ARCHITECTURAL[0x6], "0,1,3,4,5")
    assert "something else on c2," in run.stderr


@pytest.mark.slow
def test_a_leak_between_codes_that_are_measured_together_changes_no_answer(tmp_path):
    log = tmp_path / "leaky.log"
    survey = discover("model-a53", "--codes", "0x6..0x9", "--lengths", "16,40,64", "--fault",
                      "c0-leaks-into-c3", "--log", log)
    assert survey.identified() == {code: ARCHITECTURAL[code] for code in range(0x6, 0xa)}
    # Each code has a counter of its own, but for the one that the leak has put in doubt.
    events = log.read_text().split(" event ")[1:]
    assert [statistics.mode(re.findall(r" probe \d+ (\S+) ", text)) for text in events] == [*"0120"]


def test_no_code_is_called_silent_where_no_counter_could_take_it():
    survey = discover("model-a53", "--codes", "0x6,0x8", "--fault", "no-counters-left",
                      "--cpu", "arm/cortex-a53")
    assert (survey.status, survey["silent"]) == (4, []) and "no counter" in survey["obstacle"]


def test_an_event_with_an_extra_register_is_not_taken_for_its_bare_code(tmp_path):
    extra = {"MSRIndex": "0x1a6", "MSRValue": "0x10001"}
    table = write_json(tmp_path / "events.json", [
        {"EventName": "OFFCORE", "EventCode": "0xb7", "UMask": "1", **extra},
        {"EventName": "QUALIFIED", "EventCode": "0xc4", **extra},
        {"EventName": "PLAIN", "EventCode": "0xb7", "UMask": "1"}])
    survey = discover("model-skylake", "--codes", "0xc4,0x1b7", "--events", table)
    assert (survey["silent"], survey["missing"]) == (["PLAIN"], ["0xc4"])


def test_a_code_that_is_too_wide_for_the_pmu_is_not_programmed():
    run = report("run", "qemu-a53", "--raw", "0x408=instructions", "--only", "RAW_*")
    assert "too wide" in run.event("RAW_0x408")["reason"]


def test_a_failure_says_what_the_event_seems_to_count():
    run = report("run", "model-a53", "--raw", "0xd=loads", "--only", "RAW_*")
    assert run.status == 1
    assert re.fullmatch(rf"counts {re.escape(ARCHITECTURAL[0xd])}, going by \d{{3}} kernels",
                        run.event("RAW_0xd")["seems"])


@pytest.mark.parametrize("options, message", [
    (["--codes", "10..20"], "hexadecimal or decimal"),
    (["--codes", "0x20..0x10"], "is not like"),
    (["--codes", "0x0..0x10/0"], "is not like"),
    (["--codes", "0x0..0xffffffffffff"], "limit of 65536"),
    (["--codes", "0x10000..0x10003"], "none is a code of this PMU"),
    (["--codes", ","], "the list is empty"),
    (["--cores", "0-1"], "one core at a time"),
    (["--codes", "fixed:5,6"], "its own prefix"),
    (["-o", "found.csv"], "name it .json"),
    (["-o", "run.log"], "--log saves the console"),
    (["--cpu", "arm/cortex-a35x"], "no table is named"),
])
def test_a_mistake_costs_no_run(options, message, tmp_path):
    run = pmuvet("discover", "--image", BUILD / "images/aarch64.bin", "--exec", "touch ran {image}",
                 *options, cwd=tmp_path)
    assert (run.returncode, list(tmp_path.iterdir())) == (2, []) and message in run.stderr


@pytest.mark.slow
def test_each_architectural_event_is_found_in_a_shuffle_and_none_wrongly(tmp_path):
    survey = discover("model-a53", "--set", "shuffle=7", "--codes", "0x0..0xff",
                      "--lengths", "16,40,64", "--counter", "c0,cycle", program=withheld(tmp_path))
    wanted = {shuffled(code, 7): sum for code, sum in {**ARCHITECTURAL, **OTHERS}.items()}
    # The image counts 0x11 on the cycle counter too, which no shuffle moves.
    assert (survey.identified(), survey.by_code[0x11]["kind"]) == (wanted, "pace")
    assert survey.by_code[shuffled(0x3, 7)]["fits"] == ["l1d_misses"]


@pytest.mark.slow
@pytest.mark.parametrize("target, codes, wanted", [
    ("model-p6", "0x79,0xc1", {0xc1: "x87_operations"}),
    ("model-skylake", "0x82d0,fixed:0", {0x82d0: "stores + atomics", "fixed:0": "instructions"}),
    ("model-sparc64-vi", "0x1,0x201", {0x1: "instructions", 0x201: "instructions"}),
    ("model-t2", "0x208,0x1208", {0x208: "loads + atomics", 0x1208: "loads + atomics"}),
    ("model-sifive-sbi", "0x200", {0x200: "loads - fp_loads"}),
    ("model-m55", "0x6", {0x6: "loads + exclusive_loads"}),
])
def test_other_families_tables_go_back_in(target, codes, wanted, tmp_path):
    table = tmp_path / "found.json"
    survey = discover(target, "--codes", codes, "-o", table)
    assert survey.identified() == wanted
    run = report("run", target, "--events", table, "--only", "event/*")
    assert run.status == 0 and run.exact()
    assert ([result["code"] for result in run["results"] if result["event"].startswith(NAMES)] ==
            [entry["code"] for entry in survey["codes"]])
