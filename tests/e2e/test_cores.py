"""Runs on several cores, and what the host makes of their logs."""

import os
import functools
import re
import shlex
import subprocess

import pytest

import check_catalogue
from support import default_report, model_qemu, pmuvet, record, report, verdicts, write_json
from synthetic import KERNELS, event, line

QUICK = ["--timeout", "60", "--only", "pmu/counts/cycle/*"]
ARM = ("qemu-system-aarch64 -M virt -cpu cortex-a53 -icount shift=0 -nographic -nic none "
       "-kernel {image}")


def on_core(run, core):
    return {name.rpartition("/")[0]: result["verdict"] for name, result in run.by_id.items()
            if result["core"] == core}


def started(run):
    return [core["core"] for core in run["cores"] if not core["not_started"]]


@pytest.mark.slow
@pytest.mark.parametrize("target, cores", [
    ("qemu-aarch64", 4), ("qemu-a15", 2), ("qemu-riscv64", 2), ("qemu-riscv64-sbi", 2)])
def test_each_core_gets_the_results_of_a_lone_one(target, cores):
    run = default_report(f"{target}-smp")
    alone = on_core(default_report(target), 0)
    assert (run.status, run["stale_errata"], started(run)) == (0, [], list(range(cores)))
    assert len(run.by_id) == len(run["results"])
    for core in range(cores):
        own = on_core(run, core)
        differing = {name.split("/")[1] for name in own if own[name] != alone.get(name)}
        assert differing - {"wrap"} == {row[0].strip("`") for row in check_catalogue.rows("cores")}
        assert set(alone) < set(own)


def test_each_core_takes_its_own_interrupt_through_either_gic():
    for version in (2, 3):
        run = report("run", "qemu-aarch64-smp", "--set", f"gic={version}",
                     "--only", "pmu/overflow-interrupt/cycle/*")
        assert run.ids("pass") == [f"pmu/overflow-interrupt/cycle/cpu{core}" for core in range(4)]


def test_a_shared_count_is_caught_and_a_private_one_passes():
    run = report("run", "qemu-aarch64-smp", "--strict", "--only", "pmu/own-*/c0/*")
    assert run.ids("fail") == [f"pmu/own-instructions-only/c0/cpu{core}" for core in range(4)]
    assert run.ids("pass") == [f"pmu/own-events-only/c0/cpu{core}" for core in range(4)]
    assert "saw 100; while cpu0 worked" in run.by_id[run.ids("fail")[3]]["reason"]


@pytest.mark.parametrize("target, options, cores", [
    ("qemu-riscv64-sbi-smp", [], 2), ("qemu-uboot-aarch64", ["--set", "smp=2"], 2),
    ("qemu-uboot-riscv64", [], 1), ("qemu-riscv64-smp", ["--set", "smp=3"], 3),
    ("qemu-riscv64-smp", ["--image", "riscv32", "--exec", "qemu-system-riscv32 -M virt -smp 2 "
                          "-icount shift=0 -nographic -bios {image}"], 2)])
def test_other_ways_to_start_cores(target, options, cores):
    assert len(report("run", target, *options, *QUICK).ids("pass")) == cores


@pytest.mark.parametrize("image", ["x86_64", "i386"])
def test_x86_cores_start_and_identify_themselves(image):
    run = report("run", "qemu-x86-smp", "--image", image)
    assert (run.status, started(run), run["damage"]) == (4, [0, 1, 2, 3], [])
    assert all(core["no_pmu"] and core["facts"]["cpu"] for core in run["cores"])


@pytest.mark.parametrize("choice, cores", [("2", [2]), ("boot", [0]), ("cpu3, 1", [1, 3]),
                                           ("1-2", [1, 2]), ("0,all", [0, 1, 2, 3])])
def test_cores_chooses(choice, cores):
    run = report("run", "qemu-aarch64-smp", "--cores", choice, *QUICK)
    assert run.ids("pass") == [f"pmu/counts/cycle/cpu{core}" for core in cores]


def test_a_boot_argument_chooses():
    run = report("run", "qemu-aarch64-smp", *QUICK, "--exec",
                 f"{ARM} -smp 3 -append 'pmuvet.cores=boot pmuvet.cores=2'")
    assert started(run) == [0, 2]


@pytest.mark.parametrize("cores", [1, 2])
def test_a_boot_argument_that_names_no_core_is_refused(cores):
    process = pmuvet("run", "qemu-aarch64", *QUICK, "--exec",
                     f"{ARM} -smp {cores} -append 'pmuvet.cores=boot pmuvet.cores=2'")
    assert process.returncode == 2 and "pmuvet.cores= names core 2" in process.stderr


@pytest.mark.parametrize("target, choice, message", [
    ("qemu-aarch64-smp", "4", "names core 4, but the image finds only 4"),
    ("qemu-aarch64", "1", "names core 1, but the image finds only 1"),
    *(("qemu-aarch64", choice, "is not all, boot") for choice in ("3-1", "1024", "one", "1.5")),
    ("qemu-aarch64", ",", "names no core")])
def test_a_wrong_choice_is_refused(target, choice, message):
    process = pmuvet("run", target, "--cores", choice)
    assert process.returncode == 2 and message in process.stderr


@pytest.mark.parametrize("options, cores", [
    (["--only", "event/INST_RETIRED/cpu2"], [2]),
    (["--only", "INST_RETIRED", "--skip", "*/cpu0"], [1, 2, 3])])
def test_the_image_applies_a_glob_to_each_core(tmp_path, options, cores):
    pmuvet("run", "qemu-aarch64-smp", *options, "--log", tmp_path / "log")
    assert report("check", tmp_path / "log").ids("pass") == [
        f"event/INST_RETIRED/cpu{core}" for core in cores]


def virt_tree(tmp_path, *changes, qemu="qemu-system-aarch64 -cpu cortex-a53 -smp 3"):
    """The tree of a virt board with several cores, after some calls of fdtput."""
    tree = tmp_path / "virt.dtb"
    subprocess.run([*qemu.split(), "-M", f"virt,dumpdtb={tree}", "-nographic", "-nic", "none"],
                   check=True, capture_output=True)
    for change in changes:
        subprocess.run(["fdtput", tree, *shlex.split(change)], check=True)
    return tree


@pytest.mark.parametrize("changes, reason", [
    (["/cpus/cpu@1 reg 9"], "PSCI CPU_ON knows no such core"),
    (["-d /cpus/cpu@1 enable-method"], "neither psci nor spin-table"),
    pytest.param(["-ts /cpus/cpu@1 enable-method spin-table",
                  "-tx /cpus/cpu@1 cpu-release-addr 0 40100000"],
                 "it was told to start, but did not answer", marks=pytest.mark.slow)])
def test_a_core_that_does_not_start_is_reported_and_the_rest_go_on(tmp_path, changes, reason):
    run = report("run", "qemu-aarch64-smp", *QUICK, "--exec",
                 f"{ARM} -smp 3 -dtb {virt_tree(tmp_path, *changes)}")
    assert (started(run), run.ids("unchecked")) == ([0, 2], ["pmu/core-starts/all/cpu1"])
    assert len(run.ids("pass")) == 2 and reason in run["cores"][1]["not_started"]
    assert run.status == 4 and run["missed"][0].startswith("cpu1: the core did not start")
    assert run["tested"]["cores"] == {"tested": 2, "total": 3}


@pytest.mark.slow
def test_the_wait_for_a_hart_ends_though_mtime_stands_still(tmp_path):
    """This CLINT is plain RAM, which neither ticks nor wakes a hart."""
    qemu = "qemu-system-riscv64 -smp 2"
    tree = virt_tree(tmp_path, "-tx /soc/clint@2000000 reg 0 88000000 0 10000",
                     "-tx /memory@80000000 reg 0 80000000 0 4000000", qemu=qemu)
    run = report("run", "qemu-riscv64-smp", *QUICK, "--dtb", tree, "--exec",
                 f"{qemu} -M virt -m 256 -icount shift=0 -nographic -bios {{image}}")
    assert run.status == 4 and "did not answer" in run["cores"][1]["not_started"]


def left_untried(tmp_path, *arguments):
    """The run, and its log's facts `known-cores` and `other-cores`."""
    run = report("run", *arguments, "--log", tmp_path / "log")
    facts = dict(re.findall(r" fact (\w+-cores) (.*) \*", (tmp_path / "log").read_text()))
    return run, int(facts.get("known-cores", 0)), facts.get("other-cores")


@pytest.mark.slow
@pytest.mark.parametrize("machine, known", [
    ("-smp cores=1", 0), ("-smp cores=3", 3), ("-smp cores=3,threads=2 -cpu Skylake-Client", 6),
    ("-smp cores=2 -cpu core2duo", 2)])
def test_cpuid_counts_the_cores_of_a_pc_without_acpi(tmp_path, machine, known):
    _, count, which = left_untried(
        tmp_path, "--image", "x86_64", *QUICK, "--exec",
        f"qemu-system-x86_64 -no-acpi -device isa-debug-exit,iobase=0xf4 {machine} "
        "-icount shift=0 -display none -serial stdio -nic none -kernel {image}")
    assert count == known
    assert "no tree or firmware table lists them" in which if known else which is None


def cpu_nodes(count, extra=""):
    """Plain cpu nodes, in the source of a device tree."""
    nodes = "".join(f'cpu@{core:x} {{ device_type = "cpu"; reg = <{core}>; {extra} }};'
                    for core in range(count))
    return f"/ {{ cpus {{ #address-cells = <1>; #size-cells = <0>; {nodes} }}; }};"


def compiled(tmp_path, source, base=None):
    """A tree from that source, laid over the tree `base`."""
    head = "/dts-v1/;" if base is None else subprocess.run(
        ["dtc", "-q", "-O", "dts", base], check=True, capture_output=True, text=True).stdout
    subprocess.run(["dtc", "-q", "-o", tmp_path / "made.dtb"], input=head + source, text=True,
                   check=True)
    return tmp_path / "made.dtb"


@pytest.mark.parametrize("boot_id, turns, which", [(0, 1024, "cpu1024 and above"),
                                                   (2000, 1, "not among the first 1024")])
def test_cores_beyond_what_the_image_holds_are_counted(tmp_path, boot_id, turns, which):
    source = cpu_nodes(1028) + f"""/ {{ cpus {{
        cpu@0 {{ reg = <{boot_id}>; }}; cpu@402 {{ reg = <{2000 - boot_id}>; }};
        cpu@403 {{ status = "fail"; }}; }}; }};"""
    tree = compiled(tmp_path, source, virt_tree(tmp_path))
    run, known, left = left_untried(tmp_path, "qemu-aarch64", *QUICK, "--dtb", tree, "--exec", ARM)
    assert (len(run["cores"]), len(started(run)), known) == (turns, 1, 1027) and which in left
    assert run.status == 4 and which in run["missed"][-1]


@pytest.mark.parametrize("count, extra, known", [(1, "", 0), (2, "", 2),
                                                 (2, 'status = "fail";', 0)])
def test_cortex_m_counts_the_cores_of_a_tree(tmp_path, count, extra, known):
    tree = compiled(tmp_path, cpu_nodes(count, extra))
    run, seen, which = left_untried(tmp_path, "model-m55", *QUICK, "--dtb", tree)
    assert (len(run.ids("pass")), seen) == (1, known)
    assert "starts none but the boot core" in which if known else which is None
    assert run.status == (4 if known else 0)


def test_naming_the_cores_accepts_that_others_are_left(tmp_path):
    options = ["run", "model-m55", *QUICK, "--dtb", compiled(tmp_path, cpu_nodes(4))]
    assert "1 of 4 cores" in pmuvet(*options).stdout
    assert pmuvet(*options, "--cores", "boot").returncode == 0


def test_harts_that_enter_the_image_count_though_no_tree_lists_them(tmp_path):
    """With slow instructions QEMU changes harts often, so all have entered in time."""
    qemu = "qemu-system-riscv64 -M virt -smp 3 -icount shift=10,sleep=off -nographic -bios {image}"
    tree = virt_tree(tmp_path, qemu="qemu-system-riscv64 -smp 1")
    run, known, which = left_untried(tmp_path, "qemu-riscv64", *QUICK, "--dtb", tree,
                                     "--exec", qemu)
    assert (run.status, known) == (4, 3) and "the device tree omits some" in which


@pytest.mark.parametrize("target, qemu, reason", [
    ("qemu-aarch64", "qemu-system-aarch64 -cpu max", "PSCI CPU_ON knows no such core"),
    ("qemu-a15", "qemu-system-arm -cpu cortex-a15", "PSCI CPU_ON knows no such core"),
    ("qemu-riscv64-sbi", "qemu-system-riscv64", "SBI hart_start knows no such hart"),
    pytest.param("qemu-riscv64", "qemu-system-riscv64", "did not answer", marks=pytest.mark.slow)])
def test_a_tree_with_two_cores_on_a_machine_with_one(tmp_path, target, qemu, reason):
    tree = virt_tree(tmp_path, qemu=f"{qemu} -smp 2")
    run, _, which = left_untried(tmp_path, target, *QUICK, "--dtb", tree)
    assert (run.status, started(run), run["damage"], which) == (4, [0], [], None)
    assert reason in run["cores"][1]["not_started"]


def on_aarch32(machine, *options):
    return report("run", "--image", "aarch32", "--timeout", "60", *options, "--exec",
                  f"qemu-system-arm -M {machine} -smp 3 -icount shift=0 -nographic -nic none "
                  "-semihosting -kernel {image}")


@pytest.mark.parametrize("machine, entry", [("virt -cpu cortex-a7", "svc"),
                                            ("virt,virtualization=on -cpu cortex-a15", "hyp"),
                                            ("virt,gic-version=3 -cpu max", "svc")])
def test_32_bit_cores_start_by_either_conduit(machine, entry):
    run = on_aarch32(machine, "--only", "INST_RETIRED", "--mode", entry)
    assert run.ids("pass") == [f"event/INST_RETIRED/cpu{core}" for core in range(3)]
    assert [core["facts"]["entry"] for core in run["cores"]] == [entry] * 3


@pytest.mark.parametrize("changes, reason", [
    (["-ts /psci compatible arm,psci", "-tx /psci cpu_on 95c1ba60"], None),
    (["-ts /psci compatible arm,psci", "-tx /psci cpu_on 95c1ba70"], "no firmware answers"),
    (["-r /psci"], "only by PSCI"),
    (["-p -ts /l2 compatible arm,pl310-cache"], "L2C-310")])
def test_the_tree_says_whether_32_bit_cores_can_start(tmp_path, changes, reason):
    tree = virt_tree(tmp_path, *changes, qemu="qemu-system-arm -cpu cortex-a15 -smp 3")
    run = on_aarch32("virt -cpu cortex-a15", "--dtb", tree, "--only", "pmu/counts/cycle/*")
    assert started(run) == ([0] if reason else [0, 1, 2])
    assert not reason or reason in run["cores"][2]["not_started"]


@pytest.mark.slow
def test_every_32_bit_core_runs_the_kernels_that_need_much_memory(tmp_path):
    run = report("run", "qemu-a15-smp", "--full", "--only", "INST_RETIRED",
                 "--log", tmp_path / "log")
    first, second = (re.findall(rf" {core} kernel \d+ (\w+)", (tmp_path / "log").read_text())
                     for core in (0, 1))
    assert first == second and "code_cold_pages" in first and len(run.ids("pass")) == 2


def test_a_list_that_lacks_the_boot_core_leaves_the_others_untried(tmp_path):
    run, known, which = left_untried(
        tmp_path, "qemu-aarch64-smp", *QUICK, "--exec",
        f"{ARM} -smp 3 -dtb {virt_tree(tmp_path, '/cpus/cpu@0 reg 9')}")
    assert (run.status, started(run), known) == (4, [0], 3) and "lacks the one that booted" in which


@pytest.mark.parametrize("changes", [
    ["-ts /cpus/cpu@1 status fail"],
    ["-ts /cpus/cpu@1 status disabled", "-d /cpus/cpu@1 enable-method"]])
def test_an_unusable_core_is_reported_only_if_asked_for(tmp_path, changes):
    run = functools.partial(left_untried, tmp_path, "qemu-aarch64-smp", *QUICK,
                            "--exec", f"{ARM} -smp 3 -dtb {virt_tree(tmp_path, *changes)}")
    whole, _, which = run()
    assert (whole.status, [core["core"] for core in whole["cores"]], which) == (0, [0, 2], None)
    assert "disabled" in run("--cores", "0-1")[0]["cores"][1]["not_started"]


def test_a_disabled_core_with_an_enable_method_is_started(tmp_path):
    tree = virt_tree(tmp_path, "-ts /cpus/cpu@1 status disabled")
    run = report("run", "qemu-aarch64-smp", *QUICK, "--exec", f"{ARM} -smp 3 -dtb {tree}")
    assert (run.status, started(run)) == (0, [0, 1, 2])


@pytest.mark.parametrize("affinity, ids", [(False, [48, 49, 50]), (True, [50, 48, 49])])
def test_each_core_finds_its_own_spi(tmp_path, affinity, ids):
    changes = ["/pmu interrupts 0 16 4 0 17 4 0 18 4",
               *(f"/cpus/cpu@{core} phandle {100 + core}" for core in range(3)),
               *["/pmu interrupt-affinity 101 102 100"] * affinity]
    run = report("run", "qemu-aarch64-smp", "--set", "sbsa=7", "--only", "pmu/sbsa-interrupt-id/*",
                 "--exec", f"{ARM} -smp 3 -dtb {virt_tree(tmp_path, *changes)}")
    assert [int(result["observations"][0]["measured"]) for result in run["results"]] == ids


def test_a_mixed_system_gives_each_core_its_own_table():
    """sifive_u has an E51 beside a U54. Only an older QEMU lets the E51's vendor be changed."""
    run = report("run", "--image", "riscv64", *QUICK, "--evidence", "model", "--exec",
                 f"{model_qemu('riscv64')} -M sifive_u -smp 2 -icount shift=0 -nographic "
                 "-bios {image} -nic user,restrict=on -global sifive-e51-riscv-cpu.mvendorid=0x123")
    assert [core["facts"]["table"] for core in run["cores"]] == ["common", "qemu/virt"]


def test_a_cut_log_resumes_with_the_cores_that_it_lacks(tmp_path):
    selection = ["--only", "pmu/counts/*", "--only", "INST_RETIRED"]
    whole = report("run", "qemu-aarch64-smp", *selection, "--log", tmp_path / "log")
    text = (tmp_path / "log").read_text()
    (tmp_path / "cut").write_text(text[:text.index("check pmu/counts/c3/cpu2")])
    cut = report("check", tmp_path / "cut")
    assert cut.status == 3 and 'step "pmu/counts" on cpu2' in cut["damage"][0]
    rest = report("run", "qemu-aarch64-smp", *selection, "--resume", tmp_path / "cut",
                  "--log", tmp_path / "both")
    assert (rest.status, verdicts(rest)) == (0, verdicts(whole))
    alone = report("check", tmp_path / "both", "--run", "last")
    assert (alone.status, {result["core"] for result in alone["results"]}) == (3, {2, 3})


@pytest.mark.parametrize("options, message", [
    (["--set", "core=cortex-a53"], "another plan or platform than run 2: its cpu is"),
    (["--set", "smp=2"], "than run 2: its cores are 0,1,2,3, not 0,1"),
    (["--cores", "0"], "another image or plan: its scope is")])
def test_a_log_is_resumed_only_on_the_cores_that_made_it(tmp_path, options, message):
    pmuvet("run", "qemu-aarch64-smp", *QUICK, "--log", tmp_path / "log")
    text = (tmp_path / "log").read_text()
    run = pmuvet("run", "qemu-aarch64-smp", *QUICK, "--resume", "-", "--log", tmp_path / "rest",
                 *options, input=text[:text.index("check pmu/counts/cycle/cpu2")])
    assert run.returncode == 2 and message in run.stderr


def test_discover_says_that_its_core_did_not_start(tmp_path):
    tree = virt_tree(tmp_path, "/cpus/cpu@1 reg 9")
    run = pmuvet("discover", "qemu-aarch64-smp", "--cores", "1",
                 "--exec", f"{ARM} -smp 3 -dtb {tree}")
    assert run.returncode == 4 and "NO PMU" not in run.stdout
    assert "the core did not start: PSCI CPU_ON knows no such core" in run.stdout


def test_merged_shards_keep_the_cores_apart(tmp_path):
    selection = ["--only", "pmu/count*", "--only", "*_*", "--cores", "0,2"]
    logs = [tmp_path / "1", tmp_path / "2"]
    for log in logs:
        pmuvet("run", "qemu-aarch64-smp", *selection, "--shard", f"{log.name}/2", "--log", log)
    merged, whole = report("check", *logs), report("run", "qemu-aarch64-smp", *selection)
    assert started(merged) == [0, 2]
    assert [on_core(merged, core) for core in (0, 2)] == [on_core(whole, core) for core in (0, 2)]


def core_records(part, kernels, *records):
    bodies = ["step inventory", f"fact part {part}", f"fact table of-{part}",
              *(f"counter {number} {part}{number} 32 0xff live" for number in range(3)),
              "counter 31 cycle 64 0xfe live", "step pmu/width clause", *records[:1], "step events"]
    for number, (name, (signature, cycles)) in enumerate(kernels.items()):
        bodies += [f"kernel {number} {name} {signature}", f"pace {number} 31 {line(cycles)}"]
    return bodies + list(records[1:])


def two_cores():
    """The second's kernel `load` holds half as many loads. Both have the same narrow counter."""
    halved = {**KERNELS, "load": (KERNELS["load"][0].replace("loads=8", "loads=4"), 12)}
    records = [(0, "start 1 aarch64 pmuv3 0.1.0"), (0, "fact cores 0,5")]
    for core, part, kernels in ((0, "big", KERNELS), (5, "little", halved)):
        records += [(core, body) for body in core_records(
            part, kernels, f"check pmu/width/c0/cpu{core} fail bits 32 31",
            *event("LOADS", 0x1c0, "loads", load=8, chase=4))]
    records.append((5, f"end {len(records) + 1}"))
    return [record(f"{number} {core} {body}") + "\n" for number, (core, body) in enumerate(records)]


def test_kernels_facts_counters_and_errata_are_each_cores_own(tmp_path):
    errata = write_json(tmp_path / "errata.json", [
        {"Id": "narrow", "Summary": "A bit is missing.", "Reference": "Errata sheet",
         "Applies": {"part": "little"},
         "Deviations": [{"Result": "pmu/width/*", "What": "bits", "Seen": "31"}]}])
    run = report("check", "-", "--errata", errata, input="".join(two_cores()))
    assert on_core(run, 0) == {"event/LOADS": "pass", "pmu/width/c0": "fail"}
    assert on_core(run, 5) == {"event/LOADS": "fail", "pmu/width/c0": "known"}
    assert [(core["facts"]["table"], core["counters"][0]["name"]) for core in run["cores"]] == [
        ("of-big", "big0"), ("of-little", "little0")]
    assert run["stale_errata"] == run["warnings"] == []
    text = pmuvet("check", "-", "--verbose", input="".join(two_cores())).stdout
    assert "\nTable    of-big and of-little\n" in text
    assert "Platform on cpu0\n" in text and "Platform on cpu5\n" in text


@pytest.mark.parametrize("lost, spared", [("fact part little", [0]), ("fact part big", [5]),
                                          ("fact cores", []), ("5 step inventory", [0]),
                                          (" 0 count 4 ", [0, 5])])
def test_a_lost_fact_clouds_only_the_cores_that_it_is_about(lost, spared):
    run = report("check", "-",
                 input="".join(text for text in two_cores() if lost not in text))
    assert run["damage"]
    assert run.ids("fail", "pmu/") == [f"pmu/width/c0/cpu{core}" for core in spared]


@pytest.mark.slow
def test_many_cores_on_two_sockets_are_judged():
    """`make test-cores-full` sets the number. Even 20 are more than a core has neighbours."""
    count = int(os.environ.get("PMUVET_CORES", 20))
    run = report("run", "qemu-uefi-aarch64", "--set", f"smp={count},sockets=2",
                 "--set", f"memory={256 + count}", "--only", "pmu/overflow-interrupt/cycle/*",
                 "--only", f"pmu/own-*/c0/cpu{count - 1}", "--timeout", 3000, timeout=3600)
    assert (run.status, run["damage"], run["tested"]["cores"]["tested"]) == (0, [], count)
    assert len(run.ids("pass", "pmu/overflow-interrupt/")) == count
    assert run.ids("pass", "pmu/own-") == [f"pmu/own-events-only/c0/cpu{count - 1}"]
