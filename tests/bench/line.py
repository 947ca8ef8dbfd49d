"""What goes over a serial line: the logs of one core, of a further one, and of 144."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import sizes
from browser import page_rows
from cost import used_by
from many_cores import as_cores, with_other_noise
from rows import Row, at_most
from support import PMUVET, pmuvet

CORES = 144
FEW_CORES = 4
BYTES_IN_A_MINUTE = 115_200 * 60 / 10
MINUTES_MAX = 4
FURTHER_BYTES_MAX = 15_000


def core_bytes(log: str, core: int) -> int:
    return sizes.on_the_line("".join(re.findall(rf"@pmu \d+ {core} .*\n", log)))


def log(folder: Path) -> Iterator[Row]:
    yield at_most("MONAKA's log, all events present", sizes.whole_monaka_log_bytes(folder), 80_000,
                  "bytes")
    pmuvet("run", "qemu-aarch64-smp", "--records", "compact", "--log", folder / "smp.log")
    yield at_most("a further core of QEMU", core_bytes((folder / "smp.log").read_text(), 3), 3_000,
                  "bytes")


def noisy_cores(folder: Path, count: int, path: Path, *options: str) -> None:
    """A run with all of MONAKA's events. The stand-ins fail, and that is no fault of the run."""
    pmuvet("run", sizes.whole_monaka_target(folder), "--set", f"smp={count}", "--set", "el3=off",
           "--set", "noise=1", "--log", path, "--timeout", 60 * count, *options,
           timeout=120 * count)


def compact_form(path: Path, count: int, *options: str) -> str:
    """The host makes the same lines as the image would, and in far less time than a model."""
    run = pmuvet("check", path, *options)
    if run.returncode not in (0, 1) or not run.stdout.endswith(f" {count} of {count} cores\n"):
        raise RuntimeError(f"{path} is no whole run of {count} cores: {run.stdout[-300:]}")
    return pmuvet("log", path, "--records", "compact").stdout


def noise(folder: Path) -> Iterator[Row]:
    noisy_cores(folder, FEW_CORES, folder / "few.log")
    log = compact_form(folder / "few.log", FEW_CORES)
    first, *further = (core_bytes(log, core) for core in range(FEW_CORES))
    yield at_most("a further MONAKA core, noise 1", max(further), FURTHER_BYTES_MAX, "bytes",
                  f"least {min(further):,}")
    yield at_most(f"{CORES} such cores, extrapolated",
                  (first + (CORES - 1) * max(further)) / BYTES_IN_A_MINUTE, MINUTES_MAX, "minutes")


def chip(folder: Path) -> Iterator[Row]:
    """
    The long one. CHIP_LOG names a file that keeps the log, which then stands in for the run.
    CHIP_SHARD, such as 1/4, runs only that part of the plan on each core.
    """
    path = Path(os.environ.get("CHIP_LOG") or folder / "chip.log")
    shard = os.environ.get("CHIP_SHARD")
    options = ["--shard", shard] if shard else []
    if path.exists():
        yield Row(f"the log that was kept in {path}", "", "", None)
    else:
        noisy_cores(folder, CORES, path, *options)

    log = compact_form(path, CORES, *options)
    size = sizes.on_the_line(log)
    further = [core_bytes(log, core) for core in range(1, CORES)]
    rows = [at_most(" ".join([f"{CORES} noisy MONAKA cores", *options]), size / BYTES_IN_A_MINUTE,
                    MINUTES_MAX, "minutes", f"{size:,} bytes"),
            at_most("  the largest further core", max(further), FURTHER_BYTES_MAX, "bytes",
                    f"least {min(further):,}")]

    # The goals are for the whole plan, and each shard repeats the kernels' cycles.
    yield from (row._replace(target="", met=None) if shard else row for row in rows)
    yield from page_rows(path, folder / "report.html", *options)


def cores(folder: Path) -> Iterator[Row]:
    """A sample of the plan, since every core that waits slows QEMU down."""
    path = folder / "cores.log"
    used = used_by([PMUVET, "run", "qemu-aarch64-smp", "--set", f"smp={CORES}", "--only",
                    "pmu/wrap/*", "--only", "INST_RETIRED", "--records", "compact", "--log", path])
    size, plain = map(sizes.on_the_line, (path.read_text(), pmuvet("log", path).stdout))
    yield at_most(f"a sample on {CORES} cores of QEMU", size / BYTES_IN_A_MINUTE, MINUTES_MAX,
                  "minutes", f"{size // 1000} of {plain // 1000:,} KB")
    yield at_most("  its run", used.seconds, 60, "s", f"{used.peak_bytes / 1e6:.0f} MB")


def page(folder: Path) -> Iterator[Row]:
    """A quick likeness of `chip`: copies of one noisy core, with other noise in each."""
    path = folder / "run.log"
    pmuvet("run", "model-monaka", "--set", "noise=1", "--log", path).check_returncode()
    one = path.read_text()
    path.write_text(as_cores([with_other_noise(one, core) for core in range(CORES)]))
    yield Row(f"{CORES} copies of a noisy MONAKA core", "", "", None)
    yield from page_rows(path, folder / "report.html")
