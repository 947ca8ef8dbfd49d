"""The sizes that are the same on every machine, which both `make bench` and the tests hold."""

import json
import re
from pathlib import Path

from support import BUILD, ROOT, pmuvet, report, write_json

# The kernels of interrupts, traps, page sizes and SME take 6 KB, `stat` 6, and the compact log 11.
IMAGE_BYTES_MAX = 195_000
LOG_BYTES_MAX = 115_200  # 10 s at 115200 baud, with ten bits to a byte


def image_bytes() -> int:
    return (BUILD / "images/aarch64.bin").stat().st_size


def on_the_line(text: str) -> int:
    """A board ends each line with a carriage return too, which `pmuvet run` leaves out."""
    return len(text) + text.count("\n")


def monaka_codes() -> list[str]:
    listing = pmuvet("events", "list", "--cpu", "fujitsu/monaka", "--format", "json").stdout
    return [event["code"] for event in json.loads(listing)["tables"][0]["events"]]


def whole_monaka_target(folder: Path) -> Path:
    """The plan is that of a real core, and the model has a stand-in for each event it lacks."""
    target = json.loads((ROOT / "qemu/targets/model-monaka.json").read_text())
    del target["not_modelled"]
    plugin = target["command"].index("-plugin") + 1
    target["command"][plugin] += f",stand-ins={':'.join(monaka_codes())}"
    return write_json(folder / "monaka.json", target)


def whole_monaka_log(folder: Path, *options: str) -> str:
    codes, log = monaka_codes(), folder / "monaka.log"
    run = report("run", whole_monaka_target(folder), "--log", log, *options)
    text = log.read_text()
    present = re.findall(r" event (\w+) (?:advertised|listed) ", text)
    if run["damage"] or sorted(present) != sorted(codes):
        raise RuntimeError(f"the run is not whole, with {len(present)} of {len(codes)} events")
    return text


def whole_monaka_log_bytes(folder: Path) -> int:
    return on_the_line(whole_monaka_log(folder, "--records", "compact"))
