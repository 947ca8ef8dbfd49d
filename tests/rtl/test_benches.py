"""Each kind of test bench, on real RTL. The bench fails on a load from RAM that nothing wrote."""

import re
import subprocess

import pytest

from bench_trees import CONSOLE, finisher, ram, rom, start, tree
from support import BUILD, default_report, pmuvet, report, verdicts

BASE = 0x80000000
TABLES = {"ibex": "lowrisc/ibex", "ibex-micro": "lowrisc/ibex", "cv32e40p": "openhwgroup/cv32e40p"}
SOME = ("--only", "pmu/width/instret/*", "--only", "NumJumps", "--only", "pmu/ecall-not-retired/*")
ONE = ("--only", "pmu/width/instret/*")


def plan(core, dtb):
    return ("--dtb", dtb, "--cpu", TABLES[core], "--evidence", "rtl", "--short",
            "--lengths", "1,4,7")


def simulator(core, options="", file="{image}"):
    return f"{BUILD}/rtl/{core} {file} 0 30000000 --strict {options}"


def run_on(core, image, dtb, command, *options):
    return report("run", "--image", image, *plan(core, dtb), "--fact", "ibex=2025.01.10",
                  "--fact", "write-back=no", "--exec", command, *options)


def assert_all_pass(run):
    assert run.status == 0 and set(verdicts(run).values()) == {"pass"}
    assert "stopped at the limit" not in run.stderr and "cycles simulated" in run.stderr


def test_an_rv32e_without_m_has_its_events_and_counters_judged(tmp_path):
    run = run_on("ibex-micro", "riscv32e", tree(tmp_path, ram(BASE, 1 << 20)),
                 simulator("ibex-micro"), "--skip", "NumCycles*Wait", "--counter", "0,2-10",
                 "--only", "event/*", "--only", "pmu/counts/*", "--only", "pmu/*/instret/*")
    assert (run.status, run.ids("fail")) == (0, [])
    assert run.exact() >= {"NumInstrRet", "NumInstrRetC", "NumJumps", "NumBranches",
                           "NumBranchesTaken"}
    assert len(run.ids("pass", "pmu/counts/")) == 10


def test_the_usual_image_says_that_it_cannot_run_there(tmp_path):
    run = pmuvet("run", "--image", "riscv32", *plan("ibex", tree(tmp_path, ram(BASE, 1 << 20))),
                 "--exec", simulator("ibex-micro"))
    assert run.returncode == 3 and "the core lacks the registers x16 to x31" in run.stdout


def test_a_run_in_64_kib_comes_in_parts_and_gives_the_usual_verdicts(tmp_path):
    run = run_on("ibex", "riscv32ec", tree(tmp_path, ram(0, 1 << 16)),
                 simulator("ibex", "--ram 0x10000@0"))
    assert run.status == 0 and run.stderr.count("cycles simulated") > 1
    assert "forms_branches" in [each["kernel"] for each in run.event("NumJumps")["measurements"]]
    without_timer = {"pmu/cycle-clock/all/cpu0": "skip"}
    assert verdicts(run) == verdicts(default_report("rtl-ibex")) | without_timer


def test_in_64_kib_the_recounted_branch_is_found_and_shrunk_by_parts(tmp_path):
    run = report("run", "--image", "riscv32ec", *plan("ibex", tree(tmp_path, ram(0, 1 << 16))),
                 "--strict", "--only", "NumBranches", "--random", 2,
                 "--exec", f"{BUILD}/rtl/ibex-wb {{image}} 1 30000000 --strict --ram 0x10000@0")
    result = run.event("NumBranches")
    assert {"random_1", "random_2"} <= {each["kernel"] for each in result["measurements"]}
    assert len(result["sequence"]) <= 3 and result["sequence_details"]["shortest"]


def test_a_rom_apart_from_the_ram(tmp_path):
    dtb = tree(tmp_path, rom(0x20000000, 1 << 16), ram(0x4000, 1 << 14))
    command = simulator("ibex", "--rom 0x10000@0x20000000 --ram 0x4000@0x4000")
    assert_all_pass(run_on("ibex", "riscv32ec", dtb, command, *SOME, "--random", 2))


@pytest.mark.parametrize("files", ["{image} --data {data}", "{image.elf}"])
def test_separate_memories_at_the_same_address(tmp_path, files):
    dtb = tree(tmp_path, rom(0, 1 << 16, "instruction-memory"), ram(0, 1 << 15))
    command = simulator("ibex", "--rom 0x10000@0 --fetch-only --ram 0x8000@0", files)
    assert_all_pass(run_on("ibex", "riscv32ec", dtb, command, *SOME))


def test_pack_writes_a_file_for_each_of_two_memories(tmp_path):
    dtb = tree(tmp_path, rom(0, 1 << 16, "instruction-memory"), ram(0x20000, 1 << 15))
    pmuvet("pack", "riscv32ec", *plan("ibex", dtb), *ONE, "-o", tmp_path / "a.bin")
    log = subprocess.run(simulator("ibex", "--rom 0x10000@0 --fetch-only --ram 0x8000@0x20000",
                                   "a.bin --data a.data.bin").split(),
                         cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert report("check", "-", input=log).ids("pass") == ["pmu/width/instret/cpu0"]


@pytest.mark.parametrize("image, address", [("riscv32", 0x40), ("riscv32ec", 0xffff0 - 0x20)])
def test_any_reset_address_and_csr_writes(tmp_path, image, address):
    dtb = tree(tmp_path, ram(0, 1 << 20),
               start(f"reset-address = <{address}>; csr-writes = <0x323 0x8801>, <0x324 0x20>;"))
    command = simulator("cv32e40p", f"--ram 0x100000@0 --boot {address}")
    assert_all_pass(run_on("cv32e40p", image, dtb, command, *ONE, "--log", tmp_path / "log"))
    assert re.findall(r"state (mhpmevent\d \w+)", (tmp_path / "log").read_text()) == [
        "mhpmevent3 0x8801", "mhpmevent4 0x20"]


def test_an_elf_file_at_any_address_ends_by_tohost(tmp_path):
    command = simulator("cv32e40p", f"--boot {BASE + 0x44}", "{image.elf}")
    run = run_on("cv32e40p", "riscv32", tree(tmp_path, ram(BASE, 1 << 20), devices=CONSOLE),
                 command, *ONE, "--address", hex(BASE + 0x44))
    assert_all_pass(run)
    assert "tohost is 1\n" in run.stderr


@pytest.mark.parametrize("image", ["riscv32", "riscv32ec"])
def test_a_finisher_with_any_value(tmp_path, image):
    dtb = tree(tmp_path, ram(BASE, 1 << 20), finisher(0x20008, 0xdeadbeef), devices=CONSOLE)
    assert_all_pass(run_on("ibex", image, dtb, simulator("ibex", "--finisher 0xdeadbeef@0x20008"),
                           *ONE))


def test_the_usual_image_reads_no_unwritten_ram():
    run = report("run", "rtl-ibex", "--exec", simulator("ibex"))
    assert verdicts(run) == verdicts(default_report("rtl-ibex"))


def test_the_bench_sees_a_load_from_unwritten_ram(tmp_path):
    lui_t0, lw_t0 = 0x800012b7, 0x0002a283
    (tmp_path / "a.bin").write_bytes(lui_t0.to_bytes(4, "little") + lw_t0.to_bytes(4, "little"))
    run = subprocess.run(simulator("cv32e40p", file=tmp_path / "a.bin").split(),
                         capture_output=True, text=True)
    assert run.returncode == 1 and "read 0x80001000, which nothing has written" in run.stderr


def test_the_timeout_waits_while_records_come():
    """The records take longer than the timeout together: there are more than 40."""
    slowly = 'while read -r line; do printf "%s\\n" "$line"; sleep 0.05; done'
    assert_all_pass(report("run", "rtl-ibex", *ONE, "--timeout", 2,
                           "--exec", f"{simulator('ibex')} | {slowly}"))


def test_the_timeout_ends_a_core_that_only_resets():
    run = pmuvet("run", "rtl-ibex", *ONE, "--timeout", 2,
                 "--exec", f"while :; do {BUILD}/rtl/ibex {{image}} 0 90000; sleep 0.2; done")
    assert run.returncode == 3 and "without a new record" in run.stdout
