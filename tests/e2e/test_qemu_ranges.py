"""One log, labelled with each release of QEMU, is excused just where that release has the defect.

Debian's builds of 7.2.22, 10.0.2, 10.0.13, 11.1.2 and 11.1.4 were run. Every range agrees with
those runs, but each end of a range rests on reading: of the sources of 7.2.0, 8.0.0, 8.1.0, 8.2.1
and 10.2.2, of the patches on qemu-devel, and of the lists of changes in stable releases. No release
of 8.0 to 9.2 or of 10.1 to 11.0 was run, so one of those may show a wrong value that no erratum
describes.

These are the changes that start or end a range. Each line gives the releases, the commit, the
change and, in brackets, the nearest runs without it and with it.

    8.0; dc780233b6: Arm: fine-grained traps of the PMU's registers [7.2.22, 10.0.2]
    8.2; f6e8d1ef05: Arm: Cortex-A8 and A9 count [7.2.22, 10.0.2]
    8.2; ebe16b9039: mcountinhibit and mcounteren are masked [7.2.22, 10.0.2]
    8.2; 2571a6427c: the device tree names the counters that exist [7.2.22, 10.0.2]
    9.1; the series up to 6f6592d62e: Smcntrpmf, with working inhibits and filters, a new overflow
        timer, and masks on scounteren and hcounteren [7.2.22, 10.0.2]
    9.1; 38c83e8d3a: csrrs and csrrc with a zero operand are writes [7.2.22, 10.0.2]
    10.0.4, 10.1; 30ef718423: the exception for a supervisor CSR in VU-mode [10.0.2, 10.0.13]
    10.0.4, 10.1.1; 186db6a73b: Arm: TPMCR traps [10.0.2, 10.0.13]
    10.0.11, 10.2.4, 11.0.2; 27f9566dcd: bit 13 leaves the mask of mie [10.0.2, 10.0.13]
    11.0; the series up to cfc96df65e: RV32 keeps both halves of a register in one variable
        [10.0.13, 11.1.2]
    11.0; 38937473da: scountovf obeys hcounteren [10.0.13, 11.1.2]
    11.0.2; 0228410837: RV32 takes the high half of a sum of high halves [10.0.13, 11.1.2]
    11.0.4, 11.1.1; 5a9fa8b582: minstret leaves out an instruction that traps [10.0.13, 11.1.2]
    11.1; 01b223f895: Arm: WFE sleeps [10.0.13, 11.1.2]
    11.1.3; 7f9ab1dc6c: bit 13 of mie and mip follows Sscofpmf [11.1.2, 11.1.4]

No range starts before 7.2, which added Sscofpmf, though many of the defects are older.
"""

import functools

import pytest

import findings
from support import report
from synthetic import framed, line

# The releases on both sides of each change, and those of Debian and of Ubuntu 24.04.
RELEASES = """7.1.0 7.2.0 7.2.22 8.0.0 8.1.5 8.2.0 8.2.2 9.0.4 9.1.0 9.2.4 10.0.3 10.0.4 10.0.10
10.0.11 10.0.13 10.1.0 10.1.1 10.2.3 10.2.4 11.0.0 11.0.1 11.0.2 11.0.3 11.0.4 11.1.0 11.1.1 11.1.2
11.1.3 11.1.4 99.0.0""".split()

ALWAYS = "7.2.0-99.0.0"
BEFORE_8_2 = "7.2.0-8.1.5"
BEFORE_9_1 = "7.2.0-9.0.4"
FROM_9_1 = "9.1.0-99.0.0"
BEFORE_11 = "7.2.0-10.2.4"
FROM_11 = "11.0.0-99.0.0"
WITHOUT_LCOFIE = "10.0.11-10.0.13 10.2.4 11.0.2-11.1.2"
WITHOUT_TPMCR = "7.2.0-10.0.3 10.1.0"

BOTH_WIDTHS = [
    ("stop-edge/instret instructions-counted 32 66", "inhibit-does-not-stop", BEFORE_9_1),
    ("overflow-flag/hpm3 presets-never-flagged 0 5", "overflow-timer-starts-at-write", BEFORE_9_1),
    ("write-is-no-overflow/hpm3 of-running 0 1", "false-overflow-on-write", BEFORE_9_1),
    ("overflow-is-private/hpm3 of-of-neighbour 0 1", "overflow-timer-is-shared", BEFORE_9_1),
    ("overflow-after-rewrite/hpm3 of 1 0", "overflow-lost-after-rewrite", ALWAYS),
    ("overflow-rearms/hpm3 of 1 0", "overflow-lost-after-rearming", FROM_9_1),
    ("interrupt-views/all sip-delegated 1 0", "lcofie-read-only", WITHOUT_LCOFIE),
    ("interrupt-bits/all lcofie-set 0 1", "lcofi-without-sscofpmf",
     "7.2.0-10.0.10 10.1.0-10.2.3 11.0.0-11.0.1"),
    ("interrupt-bits/hpm3 lcofip-set 0 1", "lcofi-without-sscofpmf", "7.2.0-11.1.2"),
    ("shared-event/hpm3 percent-counted-as-second 100 0", "one-counter-an-event", ALWAYS),
    ("start-edge/instret instructions-counted 32 33", "minstret-reads-high", FROM_9_1),
    ("shadow-zero-operand/cycle csrrs-cause 2 0", "zero-operand-is-no-write", BEFORE_9_1),
    ("ecall-not-retired/instret retired 0 1", "traps-retire", "7.2.0-11.0.3 11.1.0"),
    ("event-agreement/hpm3 INSTRUCTIONS/ecall_2 10 12", "traps-retire", "11.0.4 11.1.1-99.0.0"),
    ("mcountinhibit-bits/all bit-1 0 1", "reserved-bits-stick", BEFORE_8_2),
    ("config-has-no-flag/all mcyclecfg-bit-63 0 1", "config-has-flag", FROM_9_1),
    ("scountovf-protected/all vu-read-cause 22 2", "scountovf-when-virtual", "7.2.0-10.0.3"),
    ("scountovf-access/hpm3 vs-with-m 0 1", "scountovf-when-virtual", BEFORE_11),
    ("tree-counters/all counters-missing 0 0xfffffff8", "tree-names-absent-counters", BEFORE_8_2),
]

# For each image and its facts: a failed check, its erratum, and the releases that have the defect.
LOGS = {
    ("riscv64 hpm",): [
        *BOTH_WIDTHS,
        ("mode-filter/hpm3 percent-of-m 0 100", "filters-ignored", BEFORE_9_1),
        ("overflow-requests/hpm3 of 1 0", "overflow-lost-after-rewrite", BEFORE_9_1),
        ("filter-change-keeps-count/hpm3 count-jumps 0 1", "filter-changes-count", FROM_9_1),
        ("filter-transitions/instret u-only 8 9", "traps-retire", "9.1.0-11.0.3 11.1.0"),
        ("mcounteren-bits/all bits-63-to-32 0 0xffffffff", "reserved-bits-stick", BEFORE_8_2),
        ("scounteren-bits/all bits-63-to-32 0 0xffffffff", "reserved-bits-stick", BEFORE_9_1),
        ("hcounteren-bits/all bits-63-to-32 0 0xffffffff", "reserved-bits-stick", BEFORE_9_1)],
    ("riscv32 hpm",): [
        *BOTH_WIDTHS,
        ("mode-filter/hpm3 percent-of-m 0 100", "filters-ignored", BEFORE_11),
        ("no-false-overflow/hpm3 flag-after-live-write 0 1", "false-overflow-on-write", BEFORE_9_1),
        ("filter-change-keeps-count/hpm3 count-jumps 0 1", "filter-changes-count", FROM_11),
        ("write-read/cycle zeros-read-as-one 0 0x100000000", "rv32-high-half-misread",
         "11.0.2-99.0.0"),
        ("filter-bits/instret xinh 31 0", "rv32-minstretcfg-clears-filter", FROM_11),
        ("halves-carry/hpm3 low-half 3 0xffffffff", "rv32-low-half-sticks", BEFORE_11)],
    ("riscv64-sbi sbi", "opensbi 1.6"): [
        ("overflow-flag/hpm3 presets-never-flagged 0 5", "overflow-timer-starts-at-write",
         BEFORE_9_1),
        ("overflow-interrupt/hpm3 presets-never-interrupting 0 64", "lcofie-read-only",
         WITHOUT_LCOFIE)],
    ("aarch64 pmuv3", "cores 0,1"): [
        ("mdcr-el2-tpmcr/all el1-read-pmcr-trap-level 2 0", "tpmcr", WITHOUT_TPMCR),
        ("hpmn-guards-reset/c5 count-after-el1 8 0", "hpmn-reset", ALWAYS),
        ("fine-grained-traps/all el1-read-pmuserenr-trap-level 2 0", "fgt-pmuserenr",
         "8.0.0-99.0.0"),
        ("wrap/c0 counts-lost-or-gained 175 183", "shared-instruction-count", "7.2.0-11.0.4")],
    ("aarch32 pmuv3", "part 0x41c09"): [
        ("hdcr-tpmcr/all read-pmcr-trap-level 2 0", "tpmcr", WITHOUT_TPMCR),
        ("counts/c0 moved 1 0", "a9-counts-nothing", BEFORE_8_2)],
}

CASES = [(platform, *case) for platform, cases in LOGS.items() for case in cases]


def releases_in(spans):
    ends = [span.split("-") for span in spans.split()]
    return [release for span in ends
            for release in RELEASES[RELEASES.index(span[0]):RELEASES.index(span[-1]) + 1]]


def erratum_id(platform, name):
    return f"qemu-{'riscv' if platform[0].startswith('riscv') else 'arm'}-{name}"


@functools.cache
def judged(platform, release):
    image, *facts = platform
    checks = (f"check pmu/{failure.replace(' ', '/cpu0 fail ', 1)}"
              for failure, _, _ in LOGS[platform])
    log = framed(*(f"fact {fact}" for fact in (f"qemu {release}", *facts)), *checks, image=image)
    return report("check", "-", input=log).by_id


@pytest.mark.parametrize("platform, failure, name, spans", CASES,
                         ids=[f"{case[0][0].split()[0]}-{case[1].split()[0]}" for case in CASES])
def test_a_failure_is_known_on_the_releases_that_have_its_defect(platform, failure, name, spans):
    results = {release: judged(platform, release)[f"pmu/{failure.split()[0]}/cpu0"]
               for release in RELEASES}
    assert {release: (result["verdict"], result.get("errata", []))
            for release, result in results.items()} == {
        release: ("known", [erratum_id(platform, name)]) if release in releases_in(spans)
        else ("fail", []) for release in RELEASES}


@pytest.mark.parametrize("cores, gain, verdict", [
    (2, 64, "known"), (2, 65, "fail"), (2, -1, "fail"), (1, 1, "fail"), (144, 1989, "known"),
    (144, 143 * 64 + 1, "fail")])
def test_the_gain_at_a_wrap_is_bounded_for_each_core_that_waits(cores, gain, verdict):
    log = framed("fact qemu 7.2.22", f"fact cores {','.join(map(str, range(cores)))}",
                 f"check pmu/wrap/c0/cpu0 fail counts-lost-or-gained 175 {175 + gain}")
    assert report("check", "-", input=log).by_id["pmu/wrap/c0/cpu0"]["verdict"] == verdict


def test_the_recount_after_wfi_is_known_until_a_release_is_seen_to_lack_it():
    def verdict(release):
        log = framed(f"fact qemu {release}", "step inventory", "counter 3 hpm3 64 0xff live",
                     "step events", "kernel 0 sleep for=all instructions=3 waits=1 base=0",
                     "event 0x2 listed E", "expect instructions", f"count 0 3 {line(5)}",
                     image="riscv64 hpm")
        return report("check", "-", input=log).event("E")["verdict"]

    assert [verdict(release) for release in ("7.2.0", "10.0.13", "11.1.4")] == [
        "known", "known", "fail"]


def test_each_erratum_that_a_release_fixed_has_a_case():
    fixed = {name for name, fixes in findings.fixes().items()
             if fixes and name.startswith(("qemu-arm-", "qemu-riscv-"))}
    assert fixed - {erratum_id(platform, name) for platform, _, name, _ in CASES} == {
        "qemu-riscv-wfi-recounts"}
