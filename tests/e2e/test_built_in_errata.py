"""A built-in erratum applies from the first version that shows it to the first that is fixed."""

import json
import re
import shutil
import subprocess

import pytest

import findings
from support import ROOT, pmuvet, report, write_json
from synthetic import framed

VERSIONS = ("qemu", "opensbi", "ibex", "cva6", "renode", "revision", "kvm", "outer-qemu")
IBEX = {"vendor": "0x0", "part": "0x16"}
OLD_IBEX = {**IBEX, "ibex": "2025.01.10", "write-back": "yes"}
CVA6 = {"vendor": "0x0", "part": "0x3"}

# A failure, and the erratum that describes it.
HIGH = ("read-after-stall/instret/cpu0 fail jump 1 2", "ibex-minstret-high-after-bubble")
LOW = ("read-after-stall/instret/cpu0 fail load-use 1 0", "ibex-minstret-high-after-bubble")
EARLY = ("start-edge/instret/cpu0 fail instructions-counted 32 33", "ibex-inhibit-one-early")
UNGUARDED = ("shadow-access/cycle/cpu0 fail u-cause-m 2 0", "cva6-user-needs-one-enable")
NO_TRAP = ("shadow-zero-operand/cycle/cpu0 fail csrrs-cause 2 0",
           "qemu-riscv-zero-operand-is-no-write")
ONE_COUNTER = ("shared-event/hpm3/cpu0 fail percent-counted-as-second 100 0",
               "qemu-riscv-one-counter-an-event")
NO_FLAG = ("overflow-flag/hpm3/cpu0 fail presets-never-flagged 0 64",
           "qemu-riscv-overflow-timer-starts-at-write")
LCOFIE_STICKS = ("interrupt-bits/all/cpu0 fail lcofie-set 0 1", "qemu-riscv-lcofi-without-sscofpmf")
NOT_CLEARED = ("clear-value/hpm3/cpu0 fail raw-event 0 0x800000",
               "opensbi-cache-events-ignore-flags")


def log_of(failure, facts):
    return framed(*(f"fact {name} {value}" for name, value in facts.items()),
                  f"check pmu/{failure[0]}", image="riscv64 hpm")


def outcome(run, erratum):
    """"known", "resembles" or "fail", for a run whose only failure is like that erratum."""
    (result,) = run["results"]
    return {("known", 0, erratum, ""): "known", ("fail", 1, "", erratum): "resembles",
            ("fail", 1, "", ""): "fail"}[
        result["verdict"], run.status, "".join(result.get("errata", [])),
        "".join(result.get("resembles", []))]


@pytest.mark.parametrize("failure, facts, wanted", [
    (HIGH, OLD_IBEX, "known"),
    (HIGH, {**OLD_IBEX, "ibex": "2026.06.10"}, "known"),
    (HIGH, {**OLD_IBEX, "ibex": "2026.06.11"}, "fail"),
    (HIGH, {**OLD_IBEX, "ibex": "2021.01.01"}, "fail"),
    (HIGH, {**OLD_IBEX, "write-back": "no"}, "fail"),
    (HIGH, {**IBEX, "write-back": "yes"}, "resembles"),
    (HIGH, IBEX, "resembles"),
    (LOW, {**OLD_IBEX, "latency": "1"}, "known"),
    (LOW, {**OLD_IBEX, "latency": "0"}, "fail"),
    (LOW, OLD_IBEX, "resembles"),
    (LOW, IBEX, "resembles"),
    (EARLY, {**OLD_IBEX, "ibex": "2030.01.01"}, "known"),
    (EARLY, {**IBEX, "write-back": "yes"}, "known"),
    (EARLY, IBEX, "resembles"),
    (UNGUARDED, {**CVA6, "cva6": "2022.11.08", "table": "mine"}, "known"),
    (UNGUARDED, {**CVA6, "cva6": "2023.11.27"}, "fail"),
    (UNGUARDED, {**CVA6, "table": "openhwgroup/cva6-4.2"}, "resembles"),
    (NO_TRAP, {"qemu": "8.2.2"}, "known"),
    (NO_TRAP, {"qemu": "10.0.2"}, "fail"),
    (NO_TRAP, {"qemu": "unidentified"}, "resembles"),
    (NO_TRAP, {"evidence": "emulator"}, "fail"),
    (ONE_COUNTER, {"qemu": "99.0.0"}, "known"),
    (ONE_COUNTER, {"qemu": "unidentified"}, "known"),
    (ONE_COUNTER, {"qemu": "6.2.0"}, "fail"),
    (ONE_COUNTER, {"evidence": "emulator"}, "fail"),
    (NO_FLAG, {"qemu": "7.2.22"}, "fail"),  # the defect spares the presets far from the wrap
    (LCOFIE_STICKS, {"qemu": "10.0.2"}, "known"),
    (LCOFIE_STICKS, {"qemu": "10.0.13"}, "fail"),
    (NOT_CLEARED, {"opensbi": "1.8"}, "known"),
    (NOT_CLEARED, {"opensbi": "1.9"}, "fail"),
    (NOT_CLEARED, {"sbi": "2.0"}, "fail"),
    # Release 0.1.0 logged the target, and not the version of its core.
    (HIGH, {**IBEX, "target": "rtl-ibex-wb"}, "known"),
    (LOW, {**IBEX, "target": "rtl-ibex-wb", "latency": "1"}, "known"),
    (LOW, {**IBEX, "target": "rtl-ibex", "latency": "0"}, "fail"),
    (UNGUARDED, {**CVA6, "target": "rtl-cva6"}, "known"),
    (HIGH, {**OLD_IBEX, "target": "rtl-ibex-wb", "ibex": "2026.06.11"}, "fail"),
    (UNGUARDED, {**CVA6, "target": "rtl-cva6", "cva6": "unidentified"}, "resembles"),
])
def test_a_failure_is_known_only_where_the_run_shows_the_defects_version(failure, facts, wanted):
    assert outcome(report("check", "-", input=log_of(failure, facts)), failure[1]) == wanted


@pytest.mark.parametrize("facts, stated, wanted", [
    (IBEX, ["ibex=2025.01.10", "write-back=yes"], "known"),
    (IBEX, ["ibex=2025.01.10"], "resembles"),
    (IBEX, ["ibex=2026.07.01", "write-back=yes"], "fail"),
    (OLD_IBEX, ["ibex=2026.07.01"], "fail"),
    ({**IBEX, "target": "rtl-ibex-wb"}, ["ibex=2026.07.01"], "fail")])
def test_the_user_can_state_the_facts(facts, stated, wanted):
    run = report("check", "-", *(f"--fact={fact}" for fact in stated), input=log_of(HIGH, facts))
    assert outcome(run, HIGH[1]) == wanted
    assert set(stated) <= {f"{name}={value}" for name, value in run["facts"].items()}


@pytest.mark.parametrize("image, check, excused, others", [
    ("aarch64 pmuv3", "filter-el0/c0/cpu0 fail traps 0 1", "6.1.176", ["6.4"]),
    ("aarch64 pmuv3", "pmcr-long-cycles/cycle/cpu0 fail flag-with-lc-clear 1 0", "6.1.24",
     ["6.1.23", "6.2"]),
    ("riscv64-sbi sbi", "reserved-flags/all/cpu0 fail start 3 0", "7.2.13", ["6.12.117"])])
def test_kvm_is_excused_only_on_the_versions_with_the_defect(image, check, excused, others):
    for version in excused, *others:
        log = framed(f"fact kvm {version}", f"check pmu/{check}", image=image)
        assert report("check", "-", input=log).status == (0 if version == excused else 1)


def test_a_resemblance_names_the_erratum_and_the_way_to_settle_it():
    text = pmuvet("check", "-", input=log_of(HIGH, IBEX)).stdout
    assert f"resembles the erratum {HIGH[1]}" in text and "--fact ibex=VALUE" in text


@pytest.mark.parametrize("fact, cause", [
    ("ibx=2025.01.10", "ibex"), ("ibex", "NAME=VALUE"), ("write-back=", "NAME=VALUE"),
    ("ibex=2025-01-10", "dotted version"), ("not-modelled=0x1", "the errata depend on")])
def test_a_fact_that_no_erratum_could_use_is_refused(fact, cause):
    run = pmuvet("check", "-", "--fact", fact, input=log_of(HIGH, IBEX))
    assert run.returncode == 2 and cause in run.stderr


def test_another_program_does_not_take_the_version_of_the_targets(tmp_path):
    program = shutil.copy(shutil.which("qemu-system-riscv64"), tmp_path / "emulator")
    rest = "-M virt -icount shift=0 -nographic -nic none -bios {image}"
    own, other = (report("run", "qemu-riscv64", "--only", "pmu/write-then-read/instret/*", "--exec",
                         f"{command} {rest}") for command in ("qemu-system-riscv64", program))
    assert re.fullmatch(r"[\d.]+", own["facts"]["qemu"])
    assert other["facts"]["qemu"] == "unidentified"
    assert other.ids("known") == own.ids("known") == ["pmu/write-then-read/instret/cpu0"]


@pytest.mark.parametrize("what, status", [("high-half-on-common-event", 0), ("high-half", 1)])
def test_the_missing_carry_of_instructions_does_not_excuse_one_of_tlb_misses(what, status):
    log = framed("fact qemu 11.1.4", f"check pmu/halves-carry/hpm3/cpu0 fail {what} 1 0",
                 image="riscv32 hpm")
    assert report("check", "-", input=log).status == status


@pytest.mark.parametrize("target, options", [
    ("qemu-riscv64", "--set cpu=rv64"), ("qemu-riscv64", "--set cpu=sifive-u54"),
    ("qemu-riscv32", "--mode m")])
def test_an_ordinary_riscv_set_up_passes(target, options):
    assert report("run", target, *options.split()).status == 0


def conditions(key):
    """(id, fact, value) for each value under that key."""
    return [(entry["Id"], fact, value) for entry in findings.errata()
            for fact, values in entry.get(key, {}).items()
            for value in (values if isinstance(values, list) else [values])]


def test_a_range_of_versions_is_open_or_ends_at_a_fix_that_the_findings_name():
    ends = {name: set() for name in findings.fixes()}
    for name, fact, value in conditions("Affects"):
        if fact in VERSIONS:
            match = re.fullmatch(r"\d[\d.]*?\.\.(?:<(\d[\d.]*))?", value)
            assert match, f"{name}: {value} is neither FIRST.. nor FIRST..<FIXED"
            if name not in findings.published():
                ends[name] |= {match[1]} - {None}
    assert any(ends.values()) and ends == findings.fixes()


def test_versions_are_in_affects_so_that_a_run_without_one_can_resemble():
    assert {value for _, fact, value in conditions("Applies") if fact in VERSIONS} <= {
        "*", "unknown"}


def test_each_fact_is_one_that_some_run_gives():
    logged = {"pmu/*/probe.c": r'"([\w-]+)"', "pmu/*/*.c": r'fact\("([\w-]+)"',
              "tests/target/**/*.c": r'fact(?:\("| )([\w-]+) ?"',
              "host/*/*.h": r'#define \w+_FACT +"([\w-]+)"',
              "host/*/*.c": r'facts_set\([^"\n]*"([\w-]+)"'}
    given = {fact for files, pattern in logged.items() for path in ROOT.glob(files)
             for fact in re.findall(pattern, path.read_text())}
    for path in ROOT.glob("qemu/targets/*.json"):
        target = json.loads(path.read_text())
        given |= {*target.get("facts", {}), *target.get("parameters", {}), target.get("version_of"),
                  *target.get("versions", {})}
    used = {fact for key in ("Applies", "Affects") for _, fact, _ in conditions(key)}
    assert {"qemu", "write-back"} <= used <= given


def test_logs_without_versions_are_excused_no_more_than_their_cores():
    old = json.loads((ROOT / "events/errata/rtl-logs-without-versions.json").read_text())
    current = [(entry["Id"], entry["Deviations"]) for entry in findings.errata()
               if entry not in old]
    assert old and all((entry["Id"], entry["Deviations"]) in current for entry in old)


def test_opensbi_ignores_the_flags_of_a_raw_event_as_it_does_a_cache_events(tmp_path):
    table = write_json(tmp_path / "core.json",
                       [{"EventName": "RETIRED", "EventCode": "0x2", "Counts": "instructions"}])
    node = pmuvet("events", "node", "--events", table, "--counter", "3-4").stdout
    subprocess.run("qemu-system-riscv64 -machine virt,dumpdtb=virt.dtb -cpu rv64,sscofpmf=true "
                   "-display none -nic none", shell=True, cwd=tmp_path, check=True, timeout=60)
    source = subprocess.check_output(["dtc", "-q", "-O", "dts", tmp_path / "virt.dtb"], text=True)
    subprocess.run(["dtc", "-q", "-O", "dtb", "-o", tmp_path / "raw.dtb"], text=True, check=True,
                   input=f"{source} / {{ soc {{ /delete-node/ pmu; }}; /delete-node/ pmu; }};"
                         f"/ {{ {node} }};")
    command = ("run", "qemu-riscv64-sbi", "--set", f"machine=virt,dtb={tmp_path}/raw.dtb",
               "--events", table, "--only", "pmu/clear-value/hpm3/*",
               "--only", "pmu/auto-start/hpm3/*")
    run = report(*command)
    assert (run.status, len(run.ids("known"))) == (0, 2)
    assert [use["id"] for use in run["errata"]] == [NOT_CLEARED[1]]
    whole = report(*command[:-4], "--counter", "hpm3,hpm4,fw19")
    assert whole.status == 0 and "pmu/counts/fw19/cpu0" in whole.ids("pass")
    assert pmuvet(*command, "--strict").stdout.count("raw-event: expected") == 2


def arm_verdict(failure, **facts):
    facts = {"qemu": "10.0.13", **{name.replace("_", "-"): value for name, value in facts.items()}}
    log = framed(*(f"fact {name} {value}" for name, value in facts.items()), f"check pmu/{failure}")
    return report("check", "-", input=log)["results"][0]["verdict"]


@pytest.mark.parametrize("counter, secure_el2, wanted", [
    ("c0", "no", "known"), ("c19", "no", "known"), ("cycle", "no", "fail"), ("c0", "yes", "fail")])
def test_qemu_loses_secure_counts_only_on_event_counters_without_secure_el2(counter, secure_el2,
                                                                            wanted):
    for name, what in [("filter-secure-el1", "counts-with-filter-0x00000000"),
                       ("pmcr-dp-alone", "counts-at-secure-el0")]:
        assert arm_verdict(f"{name}/{counter}/cpu0 fail {what} 8 0", mode="el3",
                           secure_el2=secure_el2) == wanted


@pytest.mark.parametrize("values, wanted", [("175 183", "known"), ("175 147", "fail"),
                                            ("0 28", "known")])  # as release 0.1.0 logged a gain
def test_other_cores_excuse_counts_gained_at_a_wrap_and_not_counts_lost(values, wanted):
    assert arm_verdict(f"wrap/c0/cpu0 fail counts-lost-or-gained {values}", cores="0,1") == wanted


def test_the_image_logs_which_way_a_wrap_is_off():
    run = report("run", "qemu-a15-smp", "--only", "pmu/wrap/c0/cpu1")
    seen = run.by_id["pmu/wrap/c0/cpu1"]["observations"][-1]
    assert seen["what"] == "counts-lost-or-gained"
    assert 0 < int(seen["expected"]) <= int(seen["measured"]) and run.status == 0
