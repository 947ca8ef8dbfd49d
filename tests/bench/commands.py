"""Every command, on a small input and on a large one, and how it grows with its input."""

import platform
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from cost import Used, used_by
from many_cores import as_cores
from rows import Row, at_most
from support import BUILD, PMUVET, ROOT, pmuvet, write_json

TREE = BUILD / "linux/tools/perf/pmu-events/arch"
FORMATS = ["text", "json", "junit", "ktap", "markdown", "html", "csv"]

# A person waits for these, so none should take longer, in processor time.
SMALL_SECONDS_MAX = 1
LARGE_SECONDS_MAX = 10

# For ten times the input, with room for the machine's own variation.
GROWTH_MAX = 12

# The Linux program gives 4 on a machine without a PMU, and lint gives 1 for a table's mistakes.
JUDGED = (0, 1, 4)

Words = list[object]


class Inputs(NamedTuple):
    """All of one size."""

    cores: int
    events: int
    kernels: int
    log: Path
    compact_log: Path
    report: Path
    tree: Path
    table: Path


def device_tree(path: Path, cores: int) -> Path:
    subprocess.run(["qemu-system-aarch64", "-nic", "none", "-display", "none", "-cpu", "max",
                    "-smp", str(cores), "-M", f"virt,gic-version=3,dumpdtb={path}"],
                   check=True, capture_output=True, timeout=120)
    return path


def inputs_of(folder: Path, one_core: str, cores: int, events: int, kernels: int) -> Inputs:
    log, compact, report, tree, table = (
        folder / f"{cores}-{name}" for name in ("plain.log", "compact.log", "report.json",
                                                "tree.dtb", "table.json"))
    log.write_text(as_cores([one_core] * cores))
    pmuvet("log", log, "--records", "compact", "-o", compact).check_returncode()
    pmuvet("check", log, "-o", report).check_returncode()
    write_json(table, [{"EventName": f"EVENT_{number}", "EventCode": hex(0x100 + number),
                        "BriefDescription": f"Event number {number}"} for number in range(events)])
    return Inputs(cores, events, kernels, log, compact, report, device_tree(tree, cores), table)


def growing(image: Path) -> dict[str, Callable[[Inputs], Words]]:
    """The commands whose input can be made ten times as large."""
    def check_to(name: str) -> Callable[[Inputs], Words]:
        return lambda given: ["check", given.log, "--format", name]

    def on_table(*words: object) -> Callable[[Inputs], Words]:
        return lambda given: [*words, "--events", given.table]

    return {
        **{f"check to {name}": check_to(name) for name in FORMATS},
        "check of a compact log": lambda given: ["check", given.compact_log],
        "check --baseline": lambda given: ["check", given.log, "--baseline", given.report],
        "diff": lambda given: ["diff", given.log, given.log],
        "log, to compact": lambda given: ["log", given.log, "--records", "compact"],
        "log, to plain": lambda given: ["log", given.compact_log],
        "explain with a log": lambda given: ["explain", "event/INST_RETIRED/cpu0", given.log],
        "board check": lambda given: ["board", "check", given.tree],
        "run --random": lambda given: ["run", "qemu-aarch64", "--only", "INST_RETIRED", "--random",
                                       given.kernels],
        "run --events": on_table("run", "qemu-aarch64", "--only", "event/*"),
        "discover": lambda given: ["discover", "qemu-aarch64", "--codes",
                                   f"0x0..{given.events // 10:#x}"],
        "pack": on_table("pack", "aarch64", "-o", image),
        "events list": on_table("events", "list", "--image", "aarch64"),
        "events encode": on_table("events", "encode", "--image", "aarch64"),
        "events lint": lambda given: ["events", "lint", "--image", "aarch64", given.table],
        "events diff": lambda given: ["events", "diff", "--image", "aarch64", given.table,
                                      given.table],
    }


def others(image: Path) -> dict[str, tuple[Words, Words | None]]:
    """A small input and a large one, which is Linux's tree of tables where the command takes it."""
    largest = ["--events", TREE, "--cpu", "cascadelakex"]
    monaka = ["--cpu", "fujitsu/monaka"]
    loop = ROOT / "tests/e2e/code/loop.S"
    event = ["--only", "INST_RETIRED"]
    return {
        "targets": (["targets"], None),
        "faults": (["faults", "model-a53"], ["faults"]),
        "run": (["run", "qemu-aarch64", *event], ["run", "qemu-a53", "--events", TREE]),
        "run linux": (["run", "linux", "--only", "pmu/counts/*"], ["run", "linux"]),
        "stat": (["stat", "qemu-aarch64", loop, "-e", "INST_RETIRED"],
                 ["stat", "model-a53", loop, "--events", TREE]),
        "explain": (["explain", "overflow-flag"], ["explain", "INST_RETIRED.ANY", *largest]),
        "pack, built in": (["pack", f"linux-{platform.machine()}", "-o", image], None),
        "pack, Linux's": (["pack", "aarch64", "--events", TREE, *event, "-o", image],
                          ["pack", "x86_64", *largest, "-o", image]),
        "events list, Linux's": (["events", "list", *monaka], ["events", "list", *largest]),
        "events encode, Linux's": (["events", "encode", *monaka], ["events", "encode", *largest]),
        "events lint, Linux's": (["events", "lint", TREE / "riscv"], ["events", "lint", TREE]),
        "events diff, Linux's": (
            ["events", "diff", "arm/cortex-a53", "arm/cortex-a55"],
            ["events", "diff", TREE / "x86/skylakex", TREE / "x86/cascadelakex"]),
        "events node": (["events", "node", "--cpu", "sifive/bullet", "--counter", "3-4"], None),
        "pctr": (["pctr", "-l", "--cpu", "p6"], None),
    }


def run(words: Words) -> Used:
    return used_by([PMUVET, *words], JUDGED)


def timed(name: str, used: Used, limit: int) -> Row:
    return at_most(name, round(used.seconds * 1000), limit * 1000, "ms",
                   f"{used.peak_bytes / 1e6:.0f} MB")


def growth(less: Used, more: Used) -> Row:
    time, memory = more.seconds / less.seconds, more.peak_bytes / less.peak_bytes
    return Row("  over a tenth of that input", f"time {time:.1f}, memory {memory:.1f} times",
               f"at most {GROWTH_MAX} times", max(time, memory) <= GROWTH_MAX)


def commands(folder: Path) -> Iterator[Row]:
    """Large is 256 cores, a table of 5,000 events, or 1,000 random kernels."""
    pmuvet("run", "qemu-aarch64", "--log", folder / "one.log").check_returncode()
    small, tenth, large = (inputs_of(folder, (folder / "one.log").read_text(), *size)
                           for size in ((1, 1, 1), (26, 500, 100), (256, 5000, 1000)))
    for name, words in growing(folder / "image").items():
        yield timed(f"{name}, small", run(words(small)), SMALL_SECONDS_MAX)
        most = run(words(large))
        yield timed(f"{name}, large", most, LARGE_SECONDS_MAX)
        yield growth(run(words(tenth)), most)
    for name, (less, more) in others(folder / "image").items():
        yield timed(f"{name}, small", run(less), SMALL_SECONDS_MAX)
        if more:
            yield timed(f"{name}, large", run(more), LARGE_SECONDS_MAX)
