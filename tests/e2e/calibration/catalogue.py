"""The kernels of a built image, their signatures, and where their code lies."""

import json
import math
import struct
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
KERNEL_ENTRY = "iiiIII"
CODE_FIELD = 4
HARNESS = "the harness of generated kernels"

# These depend on a test bench's slow memory, so no trace shows them.
OF_THE_BENCH = {"access_waits", "late_load_uses"}


@dataclass(frozen=True)
class Catalogue:
    signatures: dict[str, str]
    entries: dict[int, str]  # kernels' names by offset in the image
    spans: list[tuple[int, int]]  # the stretches between C functions that hold kernels
    size: int


def read_symbols(elf, cross):
    """Returns each symbol's offset by name, and the extent of each function that has a size."""
    listing = subprocess.check_output([cross + "nm", "-S", "--defined-only", elf], text=True)
    rows = [line.split() for line in listing.splitlines()]
    sized = [row for row in rows if len(row) == 4 and row[2] in "tT"]
    return ({row[-1]: int(row[0], 16) for row in rows},
            [(int(row[0], 16), int(row[0], 16) + int(row[1], 16)) for row in sized])


def read_catalogue(build, image):
    symbols, functions = read_symbols(build / f"objects/{image.name}.elf", image.decoder.cross)
    data = (build / f"objects/{image.name}.bin").read_bytes()
    signatures, entries, spans = {}, {}, set()
    layout = struct.Struct(image.decoder.byte_order + KERNEL_ENTRY)
    for at in range(symbols["image_kernels"], symbols["image_kernels_end"], layout.size):
        text, code = layout.unpack_from(data, at)[:2]
        name, signature = data[at + text:data.index(0, at + text)].decode().split(" ", 1)
        entry = (at + CODE_FIELD + code) & ~1  # Thumb code has that bit set
        signatures[name], entries[entry] = signature, name
    if "kernel_harness" in symbols:
        entries[symbols["kernel_harness"]] = HARNESS
    for entry in entries:
        spans.add((max((end for _, end in functions if end <= entry), default=0),
                   min((start for start, _ in functions if start > entry), default=len(data))))
    return Catalogue(signatures, entries, sorted(spans), len(data))


def base_quantities(architecture):
    files = [ROOT / f"events/quantities/{name}.json" for name in ("common", architecture)]
    return [quantity["Name"] for file in files for quantity in json.loads(file.read_text())
            if quantity["Group"] == "base" and quantity["Name"] not in OF_THE_BENCH]


def claims(signature, quantities):
    """The lowest and highest value that a signature allows each quantity that it knows."""
    tokens = dict(token.split("=") for token in signature.split())
    result = {}
    for name in quantities:
        value = tokens.get(name, tokens.get("base", "?"))
        if value != "?":
            low, dots, high = value.partition("..")
            result[name] = (float(low), float(high or math.inf) if dots else float(low))
    return result
