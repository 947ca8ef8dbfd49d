"""Every command, on a small input and on a large one."""

import platform
import subprocess
from collections.abc import Iterator
from pathlib import Path

from cost import used_by
from many_cores import as_cores
from rows import Row, at_most
from support import BUILD, PMUVET, ROOT, pmuvet

TREE = BUILD / "linux/tools/perf/pmu-events/arch"
FORMATS = ["text", "json", "junit", "ktap", "markdown", "html", "csv"]
MANY_CORES = 256

# A person waits for these, so none should take longer, in processor time.
SMALL_SECONDS_MAX = 1
LARGE_SECONDS_MAX = 10

# For ten times the input.
GROWTH_MAX = 12

# The Linux program gives 4 on a machine without a PMU, and lint gives 1 for a table's mistakes.
JUDGED = (0, 1, 4)

Words = list[object]


def logs_of(folder: Path, *counts: int) -> list[Path]:
    pmuvet("run", "qemu-aarch64", "--log", folder / "one.log").check_returncode()
    paths = [folder / f"{count}.log" for count in counts]
    for count, path in zip(counts, paths):
        path.write_text(as_cores([(folder / "one.log").read_text()] * count))
    return paths


def tree_of(folder: Path, cores: int) -> Path:
    subprocess.run(["qemu-system-aarch64", "-nic", "none", "-display", "none", "-cpu", "max",
                    "-smp", str(cores), "-M", f"virt,gic-version=3,dumpdtb={folder}/{cores}.dtb"],
                   check=True, capture_output=True, timeout=120)
    return folder / f"{cores}.dtb"


def pairs(folder: Path, one: Path, many: Path) -> dict[str, tuple[Words, Words | None]]:
    image = ["-o", folder / "image"]
    event = ["--only", "INST_RETIRED"]
    table = ["--cpu", "fujitsu/monaka"]
    largest = ["--events", TREE, "--cpu", "cascadelakex"]
    loop = [ROOT / "tests/e2e/code/loop.S"]
    return {
        "targets": (["targets"], None),
        "faults": (["faults", "model-a53"], ["faults"]),
        "run": (["run", "qemu-aarch64", *event], ["run", "qemu-aarch64", *event, "--random", 1000]),
        "run linux": (["run", "linux", "--only", "pmu/counts/*"], ["run", "linux"]),
        "stat": (["stat", "qemu-aarch64", *loop, "-e", "INST_RETIRED"], None),
        "pack": (["pack", "aarch64", *event, *image], ["pack", "x86_64", *largest, *image]),
        "pack linux": (["pack", f"linux-{platform.machine()}", *image], None),
        **{f"check to {name}": (["check", one, "--format", name], ["check", many, "--format", name])
           for name in FORMATS},
        "log": (["log", one, "--records", "compact"], ["log", many, "--records", "compact"]),
        "diff": (["diff", one, one], ["diff", many, many]),
        "discover": (["discover", "qemu-aarch64", "--codes", "0x8"], ["discover", "qemu-aarch64"]),
        "board check": (["board", "check", tree_of(folder, 1)],
                        ["board", "check", tree_of(folder, MANY_CORES)]),
        "events list": (["events", "list", *table, "INST_RETIRED"], ["events", "list", *largest]),
        "events encode": (["events", "encode", *table, "INST_RETIRED"],
                          ["events", "encode", *largest]),
        "events lint": (["events", "lint", TREE / "riscv"], ["events", "lint", TREE]),
        "events diff": (["events", "diff", "arm/cortex-a53", "arm/cortex-a55"],
                        ["events", "diff", TREE / "x86/skylakex", TREE / "x86/cascadelakex"]),
        "events node": (["events", "node", "--cpu", "sifive/bullet", "--counter", "3-4"], None),
        "pctr": (["pctr", "-l", "--cpu", "p6"], None),
    }


def timed(name: str, words: Words, limit: int) -> Row:
    used = used_by([PMUVET, *words], JUDGED)
    return at_most(name, round(used.seconds * 1000), limit * 1000, "ms",
                   f"{used.peak_bytes / 1e6:.0f} MB")


def commands(folder: Path) -> Iterator[Row]:
    one, some, many = logs_of(folder, 1, MANY_CORES // 10, MANY_CORES)
    for name, (small, large) in pairs(folder, one, many).items():
        yield timed(f"{name}, small", small, SMALL_SECONDS_MAX)
        if large:
            yield timed(f"{name}, large", large, LARGE_SECONDS_MAX)

    less, more = (used_by([PMUVET, "check", path], JUDGED) for path in (some, many))
    yield at_most("check's time, for 10 times the cores", more.seconds / less.seconds, GROWTH_MAX,
                  "times")
    yield at_most("its memory", more.peak_bytes / less.peak_bytes, GROWTH_MAX, "times")
