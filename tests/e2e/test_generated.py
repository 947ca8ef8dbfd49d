"""Dense and random kernels, and shrinking, on QEMU's own miscounts and on our models."""

import re
import shlex
import subprocess

import pytest

from support import ICOUNT_ERRATA, pmuvet, report, write_json

WFI_ERRATUM = {"Id": "wfi", "Summary": "s", "Reference": "r", "Applies": {"image": "riscv64"},
               "Deviations": [{"Result": "*", "What": "*", "Excess": "1..", "Per": "waits"}]}
FAILING = ("run", "qemu-riscv64", "--strict", "--only", "INSTRUCTIONS")

# Cortex-A53's 0x7 counts a store-exclusive too, which this leaves out.
ALMOST = ("--raw", "0x7=stores", "--only", "RAW_0x7")


def kernels(run, event):
    return [each["kernel"] for each in run.event(event)["measurements"]]


def recipes(log):
    return re.findall(r" random_\d+ .* forms=(\S+)", log.read_text())


@pytest.mark.parametrize("target, event", [("qemu-aarch64", "INST_RETIRED"),
                                           ("model-sifive", "INSTRUCTIONS_RETIRED"),
                                           ("qemu-riscv64-sbi", "INSTRUCTIONS")])
def test_an_exact_event_is_exact_in_every_random_kernel(target, event):
    run = report("run", target, "--only", event, "--random", 40, "--strict")
    assert (run.status, run.exact()) == (0, {event})
    assert {f"random_{number}" for number in range(1, 41)} <= set(kernels(run, event))


def test_a_core_without_an_extension_runs_as_many_kernels():
    run = report("run", "qemu-riscv32", "--set", "cpu=rv32,f=false,d=false,a=false", "--mode", "u",
                 "--only", "INSTRUCTIONS", "--random", 30)
    assert len([name for name in kernels(run, "INSTRUCTIONS") if name.startswith("random_")]) == 30


def test_the_seed_alone_chooses_the_kernels(tmp_path):
    for name, options in ("a", [5, "--seed", 7]), ("b", [9, "--seed", 7]), ("c", [5]):
        pmuvet("run", "qemu-aarch64", "--only", "SW_INCR", "--log", tmp_path / name, "--random",
               *options)
    first, more, other = (recipes(tmp_path / name) for name in "abc")
    assert len(first) == 5 and more[:5] == first and not set(first) & set(other)


@pytest.mark.parametrize("options", [[], ["--short"]])
def test_every_plan_meets_every_trap(options):
    run = report(*FAILING, *options)
    failed = {each["kernel"] for each in run.event("INSTRUCTIONS")["observations"]}
    assert {"forms_traps", "forms_breakpoints", "forms_interrupts"} <= failed


@pytest.mark.parametrize("options, has_ebreak", [
    ("--random 60", False), ("--random 60 --evidence hardware", False), ("--evidence rtl", True),
    ("--sequence ebreak", True)])
def test_a_chip_that_a_debugger_may_halt_meets_ebreak_only_if_asked(options, has_ebreak, tmp_path):
    assert pmuvet("pack", "riscv64", *options.split(), "-o", tmp_path / "image").returncode == 0
    assert (b" breakpoints=" in (tmp_path / "image").read_bytes()) == has_ebreak


@pytest.mark.parametrize("form, uses", [("call", b"0..1"), ("call-indirect", b"1..2"),
                                        ("jalr-loaded", b"1")])
def test_each_indirect_jump_is_one_hazard_at_most(form, uses, tmp_path):
    assert pmuvet("pack", "riscv64", "--sequence", form, "-o", tmp_path / "image").returncode == 0
    image = (tmp_path / "image").read_bytes()
    assert re.findall(rb" jump_uses=(\S+) [ -~]*forms=", image) == [uses]


def test_a_mismatch_that_the_library_misses_is_shrunk_unasked(tmp_path):
    run = report("run", "model-a53", *ALMOST, "--log", tmp_path / "log")
    result = run.event("RAW_0x7")
    assert [line.split()[0] for line in result["sequence"]] == ["ldxr", "stxr"]
    details = result["sequence_details"]
    assert (details["expected"], details["measured"], details["shortest"]) == ("0", "1", True)
    for options in [], ["--run", "last"]:
        checked = report("check", tmp_path / "log", *options)
        assert (checked.status, checked["results"]) == (1, run["results"])
    again = report(*shlex.split(details["repeat"])[1:])
    assert again.event("RAW_0x7")["sequence"] == result["sequence"]
    assert "        stxr w7, " in pmuvet("check", tmp_path / "log").stdout


def test_random_kernels_are_advised_only_until_they_have_run(tmp_path):
    command = ["run", "model-a53", "--fault", "pairs-not-loads", "--only", "LD_RETIRED"]
    advice = "--random 200 may give a shorter case"
    assert advice in pmuvet(*command, "--log", tmp_path / "log").stdout
    assert advice in " ".join(pmuvet("explain", "LD_RETIRED", tmp_path / "log").stdout.split())
    shrunk = pmuvet(*command, "--sequence", "ldp").stdout
    assert "counts too little" in shrunk and advice not in shrunk
    assert "generated --sequence ldp" in shrunk


@pytest.mark.parametrize("asked", [("--random", "2"), ("--sequence", "ldp")])
def test_the_report_names_the_events_that_got_no_such_kernel(asked, tmp_path):
    run = report("run", "model-a53", *asked, "--only", "CPU_CYCLES", "--only", "LD_RETIRED",
                 "--only", "pmu/width/*", "--log", tmp_path / "log")
    warning, = run["warnings"]
    assert run.status == 0 and warning.startswith(f"{asked[0]} gave no kernel to CPU_CYCLES:")

    for scope in "CPU_CYCLES", "pmu/*":
        narrowed = report("check", tmp_path / "log", "--only", scope)
        assert (narrowed.status, narrowed["warnings"]) == (4, [])
        assert narrowed["missed"][0].startswith(f"what {asked[0]} asks for")


def test_a_sequence_that_the_core_cannot_run_is_not_green():
    assert report("run", "qemu-riscv32", "--set", "cpu=rv32,f=false,d=false", "--sequence",
                  "fadd.s", "--only", "INSTRUCTIONS").status == 4


def test_a_repeat_line_asks_for_random_kernels_only_if_they_bear_on_its_failure():
    assert "--random 2" in report(*FAILING, "--random", 2).event("INSTRUCTIONS")["repeat"]
    run = report(*FAILING, "--only", "pmu/ecall-not-retired/*", "--random", 2)
    repeat = shlex.split(run.by_id[run.ids("fail")[0]]["repeat"])
    again = report(*repeat[1:])
    assert "--random" not in repeat and (again.status, again["missed"]) == (1, [])


def test_discover_takes_the_run_and_not_its_rounds(tmp_path):
    pmuvet("run", "model-a53", "--only", "SW_INCR", "--log", tmp_path / "run")
    pmuvet("run", "model-a53", *ALMOST, "--sequence", "nop", "--log", tmp_path / "round")
    logs = [tmp_path / name for name in ("run", "round", "both")]
    logs[2].write_text(logs[0].read_text() + logs[1].read_text())
    run, round_, both = (pmuvet("discover", log).stdout for log in logs)
    assert both == run != round_


def test_a_board_shrinks_with_one_more_image_for_each_round(tmp_path):
    def boot(words, name):
        assert pmuvet(*words, cwd=tmp_path).returncode == 0
        with (tmp_path / name).open("w") as log:
            subprocess.run("qemu-system-riscv64 -M virt -icount shift=0 -nographic -nic none -bios "
                           "repeat.bin", shell=True, cwd=tmp_path, stdout=log, check=True,
                           timeout=60, stdin=subprocess.DEVNULL)
        return report("check", *sorted(tmp_path.glob("*.log"))).event("INSTRUCTIONS")

    result = boot(["pack", "riscv64", "--random", 3, "--only", "INSTRUCTIONS", "-o", "repeat.bin"],
                  "0.log")
    assert not result["sequence_details"]["shortest"]
    for name in "1.log", "2.log":
        result = boot(shlex.split(result["sequence_details"]["repeat"])[1:], name)
    assert (result["sequence"], result["sequence_details"]["shortest"]) == (["wfi"], True)


def test_what_an_erratum_covers_is_not_what_is_shrunk(tmp_path):
    errata = write_json(tmp_path / "errata.json", WFI_ERRATUM)
    run = report("run", "qemu-riscv64", "--only", "INSTRUCTIONS", "--random", 10, "--fact",
                 "qemu=7.1.0", "--errata", errata)
    result = run.event("INSTRUCTIONS")
    assert (result["verdict"], result["errata"]) == ("fail", ["wfi"])
    assert result["sequence"][0] in ("ecall", "ebreak", "c.ebreak")


def test_errata_add_up_in_one_kernel():
    run = report("run", "qemu-riscv64", "--only", "INSTRUCTIONS", "--sequence", "ecall,wfi,ecall")
    assert (run.status, sorted(run.event("INSTRUCTIONS")["errata"])) == (0, sorted(ICOUNT_ERRATA))


def test_a_failure_that_only_a_round_shows_is_not_lost(tmp_path):
    pmuvet("run", "model-a53", "--only", "SW_INCR", "--log", tmp_path / "healthy")
    pmuvet("run", "model-a53", *ALMOST, "--sequence", "ldxr-stxr", "--log", tmp_path / "round")
    assert report("check", tmp_path / "round").status == 1
    assert report("check", tmp_path / "healthy", tmp_path / "round").status == 4


def test_an_event_that_should_stay_at_zero_meets_every_kernel():
    """0x9 counts exceptions, which none of the screening kernels has."""
    run = report("run", "model-a53", "--raw", "0x9=0", "--raw", "0x1a=0", "--only", "RAW_*")
    assert run.ids("fail") == ["event/RAW_0x9/cpu0"]
    assert "exception_svc" in kernels(run, "RAW_0x9")


@pytest.mark.parametrize("words, message", [
    ("aarch64 --random 10001", "up to 10000"), ("aarch64 --random many", "up to 10000"),
    ("aarch64 --seed 3", "--set seed="), ("aarch64 --random 1 --seed -1", "whole number"),
    ("aarch64 --random 1 --sequence nop", "either"), ("aarch64 --sequence lw", '"lw" is no form'),
    ("riscv32 --sequence lw:100", "hexadecimal"), ("x86_64 --random 1", "image x86_64"),
    ("riscv32 --sequence " + "nop," * 65, "1 to 64")])
def test_wrong_use_is_refused(words, message, tmp_path):
    process = pmuvet("pack", *words.split(), "-o", tmp_path / "image")
    assert process.returncode == 2 and message in process.stderr


def test_an_erratum_s_expression_must_make_sense(tmp_path):
    wrong = {**WFI_ERRATUM, "Deviations": [{**WFI_ERRATUM["Deviations"][0], "Per": "wiats"}]}
    process = pmuvet(*FAILING, "--errata", write_json(tmp_path / "errata.json", wrong))
    assert process.returncode == 2 and '"wiats" is not a quantity' in process.stderr


def test_kernels_that_do_not_fit_the_ram_are_not_left_out_in_silence():
    process = pmuvet("run", "qemu-riscv64", "--ram", "1600K@0x80000000", "--random", 2500,
                     "--only", "INSTRUCTIONS")
    assert process.returncode == 2 and "RAM" in process.stderr
