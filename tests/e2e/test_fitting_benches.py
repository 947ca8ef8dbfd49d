"""Fitting an image to a test bench, where no RTL is needed. tests/rtl/test_benches.py has more."""

import re
import shlex
import subprocess

import pytest

from bench_trees import CONSOLE, TEST_DEVICE, finisher, ram, rom, start, tree
from support import BUILD, pmuvet, record, report

BASE = 0x80000000
UART = 'serial { compatible = "ns16550a"; reg = <0x10000000 0x100>; };' + TEST_DEVICE
QUICK = ("--cpu", "common", "--only", "pmu/width/cycle/*")
IBEX = ("--cpu", "lowrisc/ibex", "--short")
ADDITIONS = ",".join(f"add:{number}" for number in range(20))


def qemu(xlen, extensions=""):
    return (f"qemu-system-riscv{xlen} -M virt -cpu rv{xlen}{extensions} -icount shift=0 "
            "-display none -serial stdio -bios none -device loader,addr=0x80000000,file={image}")


@pytest.mark.parametrize("image, xlen, lacking", [
    ("riscv32", 32, "c"), ("riscv32", 32, "m"), ("riscv32ec", 32, "c"), ("riscv64", 64, "m")])
def test_an_image_names_the_extension_that_the_core_lacks(tmp_path, image, xlen, lacking):
    run = pmuvet("run", "--image", image, "--dtb", tree(tmp_path, ram(BASE, 1 << 24), devices=UART),
                 *QUICK, "--log", tmp_path / "log", "--exec", qemu(xlen, f",{lacking}=false"))
    for shown in run, pmuvet("check", tmp_path / "log"):
        assert shown.returncode == 3
        assert f"the core lacks the {lacking.upper()} extension" in shown.stdout


def test_each_kernel_that_needs_m_or_c_says_so(tmp_path):
    dtb = tree(tmp_path, ram(BASE, 1 << 24), devices=UART)
    run = report("run", "--image", "riscv32e", "--dtb", dtb, "--cpu", "common", "--full",
                 "--only", "INSTRUCTIONS", "--lengths", "1,2,3", "--log", tmp_path / "log",
                 "--exec", qemu(32, ",m=false,c=false"))
    assert run.status == 0
    log = (tmp_path / "log").read_text()
    assert len(re.findall(r" kernel \d+ ", log)) > 80
    assert len(re.findall(r" unfit .* the core lacks a feature", log)) > 40
    assert re.findall(r" unfit .* trapped.*", log) == []


def test_a_write_at_the_start_sets_all_64_bits_of_a_csr(tmp_path):
    dtb = tree(tmp_path, ram(BASE, 1 << 24), start("csr-writes = <0x323 0x00f1ffff 0x89abcdef>;"),
               devices=UART)
    run = report("run", "--image", "riscv64", "--dtb", dtb, *QUICK, "--log", tmp_path / "log",
                 "--exec", qemu(64))
    assert run.ids("pass") == ["pmu/width/cycle/cpu0"]
    assert "state mhpmevent3 0xf1ffff89abcdef " in (tmp_path / "log").read_text()


@pytest.mark.parametrize("image, options, pattern", [
    ("riscv32", (), r"needs (\d+) bytes of RAM"),
    ("riscv32ec", IBEX, r"with this plan the image \w+ needs (\d+) bytes of RAM")])
def test_the_size_that_a_refusal_gives_is_just_enough(tmp_path, image, options, pattern):
    def pack(size):
        return pmuvet("pack", image, "--dtb", tree(tmp_path, ram(0, size)), *options,
                      "-o", tmp_path / "image.bin")

    needed = int(re.search(pattern, pack(1 << 14).stderr)[1])
    assert (pack(needed - 4).returncode, pack(needed).returncode) == (2, 0)


def test_parts_that_were_dealt_for_other_memories_do_not_merge(tmp_path):
    for number, size in (1, 72 << 10), (2, 80 << 10):
        dtb = tree(tmp_path, ram(BASE, size), devices=UART)
        pmuvet("run", "--image", "riscv32ec", "--dtb", dtb, "--cpu", "common", "--short",
               "--shard", f"{number}/8", "--log", tmp_path / f"{number}.log", "--exec", qemu(32))
    run = pmuvet("check", tmp_path / "1.log", tmp_path / "2.log")
    assert run.returncode == 2 and "of another plan" in run.stderr


def test_a_part_that_never_starts_leaves_the_run_incomplete(tmp_path):
    run = pmuvet("run", "--image", "riscv32ec", "--cpu", "common", "--short", "--exec",
                 f"! grep -q 'shard [2]/' {{image}} && {qemu(32)}",
                 "--dtb", tree(tmp_path, ram(BASE, 72 << 10), devices=UART))
    assert run.returncode == 3 and re.search(r"shard 2/\d is missing", run.stdout)


def test_a_part_that_was_cut_short_can_be_resumed(tmp_path):
    command = ("run", "--image", "riscv32ec", "--cpu", "common", "--short", "--exec", qemu(32),
               "--dtb", tree(tmp_path, ram(BASE, 72 << 10), devices=UART))
    for number in 1, 2:
        pmuvet(*command, "--shard", f"{number}/12", "--log", tmp_path / f"{number}.log")
    cut = (tmp_path / "2.log").read_text().splitlines(keepends=True)[:-8]
    (tmp_path / "both.log").write_text((tmp_path / "1.log").read_text() + "".join(cut))
    run = report(*command, "--shard", "2/12", "--resume", tmp_path / "both.log")
    assert run.status in (0, 1, 4) and run.by_id.keys() >= report(
        "check", tmp_path / "2.log", "--shard", "2/12").by_id.keys()


def in_little_ram(folder, *options):
    return ("run", "--image", "riscv32ec", "--cpu", "common", "--short", "--exec", qemu(32),
            "--dtb", tree(folder, ram(BASE, 72 << 10), devices=UART), "--only", "INSTRUCTIONS",
            "--log", folder / "log", *options)


def test_random_kernels_that_do_not_fit_together_are_dealt_to_parts(tmp_path):
    """QEMU counts a trapping instruction, which only a strict report holds against it."""
    run = report(*in_little_ram(tmp_path, "--random", 24))
    kernels = [each["kernel"] for each in run.event("INSTRUCTIONS")["measurements"]]
    assert len(re.findall(r" fact shard ", (tmp_path / "log").read_text())) > 2
    assert {f"random_{number}" for number in range(1, 25)} | {"alu", "forms_traps"} <= set(kernels)
    assert run.status == 0 and len(kernels) == len(set(kernels))
    assert "too little RAM" not in [why for name, why in run["kernels_left_out"].items()
                                    if name.startswith(("forms_", "random_"))]

    strict = report("check", tmp_path / "log", "--strict").event("INSTRUCTIONS")
    assert any(each["kernel"].startswith("random_2") for each in strict["observations"])


def test_a_pass_in_one_part_does_not_make_up_for_noise_in_another(tmp_path):
    assert report(*in_little_ram(tmp_path, "--sequence", ADDITIONS)).status == 0
    lines = (tmp_path / "log").read_text().splitlines()
    last = max(index for index, line in enumerate(lines) if " count " in line)
    text = lines[last].removeprefix("@pmu ").rsplit(" *")[0]
    lines[last] = record(re.sub(r"(\d+)$", lambda most: f"{int(most[1]) + 900}+900?", text))
    run = report("check", "-", input="\n".join(lines) + "\n")
    assert (run.status, run.event("INSTRUCTIONS")["verdict"]) == (4, "unchecked")


def test_a_round_of_shrinking_runs_in_parts_too(tmp_path):
    run = report(*in_little_ram(tmp_path, "--strict", "--sequence", f"{ADDITIONS},ecall"))
    result = run.event("INSTRUCTIONS")
    assert " fact shard 3/" in (tmp_path / "log").read_text()
    assert (result["sequence"][0], result["sequence_details"]["shortest"]) == ("ecall", True)


def test_the_repeat_line_keeps_the_address_the_word_and_the_format(tmp_path):
    dtb = tree(tmp_path, ram(BASE, 1 << 24), devices=UART)
    pmuvet("pack", "riscv32", "--dtb", dtb, "--cpu", "common", "--raw", "0x2=loads",
           "--only", "RAW_0x2", "--address", "0x1000", "--word", "8", "-o", tmp_path / "a.vmem")
    words = (tmp_path / "a.vmem").read_text().split()[1:]
    (tmp_path / "a.bin").write_bytes(b"".join(bytes.fromhex(word)[::-1] for word in words))
    log = subprocess.run(qemu(32).format(image=tmp_path / "a.bin").split(), text=True, timeout=120,
                         stdin=subprocess.DEVNULL, capture_output=True).stdout
    command = shlex.split(re.search(r"repeat: (.*)", pmuvet("check", "-", input=log).stdout)[1])
    assert pmuvet(*command[1:], cwd=tmp_path).returncode == 0
    address, first, *_ = (tmp_path / "repeat.vmem").read_text().split()
    assert (address, first) == ("@200", words[0])


@pytest.mark.parametrize("image, nodes, options, words", [
    ("riscv32", [ram(BASE, 1 << 20), rom(0, 1 << 20)], [], "runs only from RAM"),
    ("riscv32e", [], [], "must be told its RAM"),
    ("riscv32e", [ram(0, 1 << 20), rom(0x8000, 1 << 20)], [], "overlaps its RAM"),
    ("riscv32e", [ram(BASE, 1 << 20), rom(0, 1 << 14)], IBEX, "bytes of ROM"),
    ("riscv32e", [ram(0, 1 << 20), start("reset-address = <0x200000>;")], [], "has no RAM"),
    ("riscv32e", [ram(0, 1 << 20), start("reset-address = <0x41>;")], [], "a multiple of 4"),
    ("riscv32e", [ram(0, 1 << 20), start("reset = <0x40>;")], [], "has neither"),
    ("riscv32e", [ram(0, 1 << 20), start("csr-writes = <0x7c0>;")], [], "<NUMBER VALUE>"),
    ("riscv32e", [ram(0, 1 << 20), start("csr-writes = <0x1000 1>;")], [], "no CSR 0x1000"),
    ("riscv32e", [ram(0, 1 << 20), finisher(0, 1)], [], "an address other than 0"),
    ("riscv32e", [ram(0, 1 << 20)], ["--address", "0x40"], "reset-address says"),
    ("riscv32e", [ram(0, 1 << 20)], ["--address", "0x1000"], "leave out --address"),
    ("riscv32ec", [ram(0, 1 << 16)], [*IBEX, "--shard", "1/2"], "but not as 2"),
    ("riscv32ec", [ram(0, 40 << 10)], [*IBEX, "--random", "9"], "Even in parts"),
    ("riscv32ec", [ram(0, 1 << 16)], [*IBEX, "--only", "NumJumps", "--random", "3000"],
     "more than 256 parts"),
    ("riscv32ec", [ram(0, 1 << 16)], ["--discover"], "bytes of RAM"),
    ("aarch64", [ram(0, 1 << 24), start("reset-address = <0x40>;")], [], "cannot follow")])
def test_pack_refuses_a_bench_that_it_cannot_serve(tmp_path, image, nodes, options, words):
    run = pmuvet("pack", image, "--dtb", tree(tmp_path, *nodes, devices=CONSOLE), *options,
                 "-o", tmp_path / "image.elf")
    assert run.returncode == 2 and words in run.stderr
    assert not (tmp_path / "image.elf").exists()


@pytest.mark.parametrize("kept", [0.001, 0.3, 0.99])
def test_a_small_image_that_is_cut_short_is_refused(tmp_path, kept):
    whole = (BUILD / "images/riscv32e.elf").read_bytes()
    (tmp_path / "cut").write_bytes(whole[:int(len(whole) * kept)])
    run = pmuvet("pack", tmp_path / "cut", "--dtb", tree(tmp_path, ram(0, 1 << 20)), "-o", "-")
    assert run.returncode == 2 and "nor a small one" in run.stderr
