"""Measures speeds and sizes against the targets in docs/speed.md.

Usage: bench.py MEASURE..., of those that mk/bench.mk lists.
"""

import json
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

import sizes
from commands import commands
from cost import Command, cost, least_costs, used_by
from line import chip, cores, log, noise, page
from rows import Row, at_most, figure, ratio
from simulated import rtl
from support import BUILD, PMUVET, ROOT, pmuvet

LINUX = BUILD / "linux/tools/perf/pmu-events"
LARGEST_TABLE = "cascadelakex"
INCOMPLETE = 3  # check's status for a shard without its fellows

# Since the goals were set, the runs on QEMU have gained generated kernels and SBI's cache events.
WITHOUT_ADDITIONS = ("--sequence", "nop", "--skip", "SBI_*")


def qemu(folder: Path) -> Iterator[Row]:
    target = json.loads((ROOT / "qemu/targets/qemu-aarch64.json").read_text())
    empty = [word.format(image=BUILD / "objects/power_off.bin", **target["parameters"])
             for word in target["command"]]
    runs = ["qemu-aarch64"], ["qemu-aarch64", "--console", "pl011,0x9000000"], ["qemu-riscv64-sbi"]
    bare, ours, by_uart, sbi, first, first_by_uart, first_sbi = (
        each.processor for each in least_costs(
            5, empty, *([PMUVET, "run", *run, *fewer]
                        for fewer in ((), WITHOUT_ADDITIONS) for run in runs)))
    yield ratio("qemu-aarch64 run / empty QEMU", ours, bare, 3)
    yield ratio("the same by UART", by_uart, bare, 3)
    yield ratio("qemu-riscv64-sbi / qemu-aarch64", sbi, ours, 2)
    yield ratio("qemu-aarch64 without the additions", first, bare, 3)
    yield ratio("the same by UART", first_by_uart, bare, 3)
    yield ratio("qemu-riscv64-sbi / it, both without", first_sbi, first, 2)


def full(folder: Path) -> Iterator[Row]:
    command: Command = [PMUVET, "run", "model-monaka", "--timeout", 3000]
    usual, whole = used_by(command), used_by([*command, "--full"])
    yield ratio("model-monaka --full / its default", whole.seconds, usual.seconds, 8)
    yield at_most("its memory", whole.peak_bytes // 1_000_000, 300, "MB")


def discover(folder: Path) -> Iterator[Row]:
    sweep, run = least_costs(2, [PMUVET, "discover", "model-a53", "-o", folder],
                             [PMUVET, "run", "model-a53"])
    yield ratio("discover / run, on model-a53", sweep.processor, run.processor, 4)


def image(folder: Path) -> Iterator[Row]:
    yield at_most("AArch64 image with its plan", sizes.image_bytes(), sizes.IMAGE_BYTES_MAX,
                  "bytes")


def lint(folder: Path) -> Iterator[Row]:
    ours, theirs = least_costs(
        3, [PMUVET, "events", "lint", LINUX / "arch/x86"],
        [sys.executable, "-B", LINUX / "jevents.py", "x86", "all", LINUX / "arch"])
    gain = theirs.processor / ours.processor
    yield Row("jevents.py / events lint, on x86",
              figure(gain, "times", f"{theirs.processor:.2f} s / {ours.processor:.2f} s"),
              "at least 4 times", gain >= 4)


def check(folder: Path) -> Iterator[Row]:
    """A log of one event shows the fixed cost, which would otherwise hide a curve."""
    plans: list[list[str]] = [["--only", "INST_RETIRED.ANY"], ["--shard", "1/4"], []]
    logs = [folder / f"{number}.log" for number in range(len(plans))]
    for plan, path in zip(plans, logs):
        pmuvet("run", "model-skylake", "--events", LINUX / "arch", "--cpu", LARGEST_TABLE, *plan,
               "--log", path).check_returncode()
    checks: list[Command] = [[PMUVET, "check", path, "--format", "json"] for path in logs]
    costs = least_costs(15, *checks, statuses=(0, INCOMPLETE))
    fixed, part, whole = (each.processor for each in costs)
    least, some, most = (path.stat().st_size for path in logs)

    peak = used_by(checks[-1]).peak_bytes / 1e6
    yield Row(f"check's memory, on {LARGEST_TABLE}", figure(peak, "MB", f"{most:,} bytes of log"),
              "under 64 MB", peak < 64)
    growth = (most - least) / (some - least)
    yield at_most("check's time a byte, whole / shard", (whole - fixed) / (part - fixed) / growth,
                  1.5, "times", f"{growth:.1f} times the log")


def build(folder: Path) -> Iterator[Row]:
    """As a user's first `make`: with no cache, and nothing inherited from the make above."""
    path = [entry for entry in os.get_exec_path()
            if Path(shutil.which("gcc", path=entry) or "").resolve().name != "ccache"]
    spent = cost(["make", "-C", ROOT, "-j2", f"BUILD={folder}", folder / "pmuvet", "images"],
                 {"PATH": os.pathsep.join(path)})
    yield at_most("clean make -j2", spent.elapsed, 60, "s", f"{spent.processor:.0f} s of CPU")


MEASURES: dict[str, Callable[[Path], Iterator[Row]]] = {
    measure.__name__: measure
    for measure in (log, noise, cores, page, rtl, qemu, full, discover, commands, image, lint,
                    check, build, chip)}


def print_row(measure: str, value: str, target: str, verdict: str) -> None:
    print(f"{measure:38}{value:38}{target:26}{verdict}".rstrip(), flush=True)


def rows_of(name: str) -> Iterator[Row]:
    """A measure that breaks fails, and the others go on."""
    start = time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        try:
            yield from MEASURES[name](Path(folder))
        except Exception:
            traceback.print_exc()
            yield Row(name, "it could not be measured", "", False)
    yield Row(f"({name} took {time.monotonic() - start:.0f} s)", "", "", None)


def main(names: list[str]) -> int:
    if not names or not set(names) <= set(MEASURES):
        print("The measures are:", *MEASURES, file=sys.stderr)
        return 2
    print_row("Measure", "Figure", "Target", "Met")
    verdicts = []
    for name in names:
        for row in rows_of(name):
            print_row(row.measure, row.figure, row.target,
                      {True: "yes", False: "NO", None: ""}[row.met])
            verdicts.append(row.met)
    print(f"{verdicts.count(True)} passed, {verdicts.count(False)} failed")
    return int(False in verdicts)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
