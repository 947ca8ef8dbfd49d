"""The cycles of the default runs on RTL, and the parts of the image that take them."""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rows import Row, at_most, figure
from support import BUILD, ROOT, pmuvet, write_json

GOALS = {"rtl-ibex": 700_000, "rtl-cva6": 2_500_000}
RAM_BASE = 0x8000_0000

# The goals were set before there were generated kernels. This leaves one, of a single instruction.
WITHOUT_GENERATED = ("--sequence", "nop")

# Each part with its source files. The first that fits a function's file takes its cycles.
KERNELS = "kernels"
PARTS = {
    KERNELS: r"arch/riscv/kernels/\w+\.S",
    "preparing their memory": r"arch/(chase|riscv/kernels/)",
    "the log's checksums": r"wire/crc",
    "formatting and printing": r"wire/(format|record)|boot/console|tests/target/\w*out(put|come)",
    "programming and reading counters": r"pmu/|arch/riscv/bank",
    "guards against traps and hangs": r"arch/(alarm|guard|riscv/trap)|boot/riscv/(timer|doorbell)",
    "the device tree and the plan": r"boot/(?!libc|arithmetic)|wire/",
    "the checks": r"tests/target/(hpm/|portable/|check|growth|search|select|stimulus)",
    "calling kernels and taking series": r"",
}


def parts_at(image: str, offsets: list[int]) -> Iterator[str]:
    """Inlined code counts for its caller. Code outside the image is a kernel's."""
    listing = subprocess.run(
        ["riscv64-linux-gnu-addr2line", "--addresses", "--inlines", "--exe",
         BUILD / f"objects/{image}.elf"], input="\n".join(map(hex, offsets)), text=True,
        capture_output=True, check=True).stdout
    for places in re.split(r"^0x\w+\n", listing, flags=re.M)[1:]:
        place = places.splitlines()[-1]
        yield KERNELS if place.startswith("??") else next(
            part for part, files in PARTS.items() if re.search(f"(^|/)({files})", place))


def profile(image: str, path: Path) -> Counter[str]:
    lines = [line.split() for line in path.read_text().splitlines()]
    offsets = [(int(address, 16) - RAM_BASE) % 2**32 for address, _ in lines]
    cycles: Counter[str] = Counter()
    for part, (_, count) in zip(parts_at(image, offsets), lines, strict=True):
        cycles[part] += int(count)
    return cycles


def cycles_of(*arguments: object) -> int:
    run = pmuvet("run", *arguments)
    run.check_returncode()
    (cycles,) = re.findall(r"(\d+) cycles simulated", run.stderr)
    return int(cycles)


def default_run(name: str, folder: Path) -> Iterator[Row]:
    target = json.loads((ROOT / f"qemu/targets/{name}.json").read_text())
    target["command"] += ["--profile", str(folder / "profile")]
    cycles = cycles_of(write_json(folder / f"{name}.json", target))
    yield at_most(f"{name} run", cycles, GOALS[name], "cycles")
    for part, own in profile(target["image"], folder / "profile").most_common():
        yield Row(f"  {part}", figure(own, "cycles", f"{own / cycles:.0%}"), "", None)


def rtl(folder: Path) -> Iterator[Row]:
    for name, goal in GOALS.items():
        yield from default_run(name, folder)
        yield at_most(f"{name} without generated kernels", cycles_of(name, *WITHOUT_GENERATED),
                      goal, "cycles")
