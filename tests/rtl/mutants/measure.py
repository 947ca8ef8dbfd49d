"""Runs the plans on mutants of the cores' RTL. Usage: measure.py COUNT [PATTERN...]

Each core's mutants are drawn in an order that their titles fix: first the part `tuning`, and then
the part `held-out`. At most COUNT run. A PATTERN is a regular expression that picks mutants by
their part or their title. docs/mutants.md explains the outcomes.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Iterable, Iterator

from support import BUILD, Report, pmuvet

HERE = Path(__file__).parent

# Once a check is changed for the sake of a held-out mutant, that whole part joins the tuning.
PARTS = {"tuning": {"ibex": 105, "cv32e40p": 74, "cv32e40x": 32},
         "held-out": {"ibex": 30, "cv32e40p": 32, "cv32e40x": 40}}
CORES = tuple(PARTS["tuning"])

CYCLES_MAX = 50_000_000
ALL_EVENTS = ("--only", "event/*/*")
WHOLE_PLAN_FIRST = r"16th|mhpmcounter_write|mhpmcounter_increment|inhibit"

# Judging a log costs as much as simulating a few of its lines.
LINES_BETWEEN_LOOKS = 24

# The options of `run`.
Plan = tuple[str, ...]


@dataclass(frozen=True)
class Mutant:
    core: str
    number: int
    title: str
    part: str


@dataclass(frozen=True)
class Run:
    status: int
    failures: list[str]
    records: frozenset[str]


@cache
def harmless() -> dict[str, str]:
    """The patterns of harmless.txt, each with the reason above it."""
    reasons, reason = {}, ""
    for line in (HERE / "harmless.txt").read_text().splitlines():
        if line.startswith(" "):
            reasons[line.strip()] = reason
        elif line and not line.startswith("#"):
            reason = line
    return reasons


def drawn(core: str) -> list[Mutant]:
    """Verilator drops a mutant in logic that the core's parameters leave out."""
    listed = json.loads((BUILD / f"rtl/mutated/pythondata_cpu_{core}/mutants.json").read_text())
    source = "".join(path.read_text() for path in
                     (BUILD / f"rtl/objects/{core}-mutants").glob("Vbench*.cpp"))
    kept = {int(number, 16) for number in re.findall(r"0x(7a5e[0-9a-f]{4})U", source)}
    live = sorted((each["lot"], each["number"], each["title"]) for each in listed
                  if each["number"] in kept)
    parts = [part for part, counts in PARTS.items() for _ in range(counts[core])]
    return [Mutant(core, number, title, part) for part, (_, number, title) in zip(parts, live)]


@cache
def image(core: str, plan: Plan) -> bytes:
    """What `run` would start. It is the same for every mutant."""
    with tempfile.NamedTemporaryFile() as copy:
        pmuvet("run", f"rtl-{core}", *plan, "--exec", f"cp {{image}} {copy.name}")
        return Path(copy.name).read_bytes()


@contextmanager
def console(core: str, number: int, plan: Plan) -> Iterator[Iterable[str]]:
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(image(core, plan))
        with subprocess.Popen([BUILD / f"rtl/{core}-mutants", file.name, "0", str(CYCLES_MAX)],
                              env={"MUTANT": str(number)}, stdout=subprocess.PIPE,
                              stderr=subprocess.DEVNULL, text=True, errors="replace") as simulator:
            yield simulator.stdout or ()
            simulator.kill()


def is_caught(result: dict[str, str]) -> bool:
    """Counts that vary give the status 4, whether or not --only names the event."""
    return result["verdict"] == "fail" or result["reason"].startswith("its counts vary")


def judged(lines: list[str]) -> Run:
    process = pmuvet("check", "-", "--format", "json", input="".join(lines))
    results = Report(process)["results"] if process.stdout else []
    return Run(process.returncode, [each["id"] for each in results if is_caught(each)],
               frozenset(map(unstamped, lines)))


def unstamped(line: str) -> str:
    return line.partition("] ")[2]


@cache
def healthy(core: str, plan: Plan) -> Run:
    with console(core, 0, plan) as lines:
        result = judged(list(lines))
    assert result.status in ((0, 4) if plan else (0,)), f"{core} fails with no mutant"
    return result


def run(core: str, number: int, plan: Plan) -> Run:
    """Stops at the first failure. The whole log has it too, since a cut makes no failure."""
    usual = healthy(core, plan).records
    log: list[str] = []
    is_strange = False
    with console(core, number, plan) as lines:
        for line in lines:
            log.append(line)
            is_strange |= unstamped(line) not in usual
            if is_strange and len(log) % LINES_BETWEEN_LOOKS == 0:
                is_strange = False
                if (result := judged(log)).failures:
                    return result
    return judged(log)


def reach(mutant: Mutant) -> Plan:
    """The options for the events that reaches.json gives the mutant's signal, or for all."""
    reaches = json.loads((HERE / "reaches.json").read_text())[mutant.core]
    signal = mutant.title.split()[2]
    events = next((glob for glob, signals in reaches.items() if re.search(signals, signal)), "*")
    return ("--only", f"event/{events}/*")


def plans(mutant: Mutant) -> list[tuple[str, Plan]]:
    """The likeliest part of the default plan goes first, since what fails there fails in the whole.

    That does not hold of a mutant that depends on the cycle's number. Nor would it save time on one
    of the counters' own logic, which the whole plan checks first.
    """
    is_likely = reach(mutant) != ALL_EVENTS and not re.search(WHOLE_PLAN_FIRST, mutant.title)
    part = [("default", reach(mutant))] if is_likely else []
    return [*part, ("default", ()), ("random", ("--random", "200", *reach(mutant)))]


def outcome(mutant: Mutant) -> tuple[str, str]:
    """The plan that catches it, `harmless` or `escaped`; and a remark."""
    reason = next((reason for pattern, reason in harmless().items()
                   if re.fullmatch(pattern, mutant.title)), None)
    changed = False
    for name, plan in plans(mutant):
        result = run(mutant.core, mutant.number, plan)
        # To name an event that cannot be judged gives a status of 4, even on a healthy core.
        if result.failures or (result.status and not plan):
            return name, [*result.failures, f"status {result.status}"][0]
        changed |= result.records != healthy(mutant.core, plan).records
        if reason and not changed:
            return "harmless", reason
    return "escaped", "some counts changed" if changed else "no count changed"


def reported(mutant: Mutant) -> tuple[str, str]:
    kind, remark = outcome(mutant)
    print(f"{kind:9} {mutant.part:9} {mutant.title}  [{remark}]", flush=True)
    return mutant.part, kind


def summary(part: str, kinds: Counter[str]) -> str:
    harmful = kinds.total() - kinds["harmless"]
    either = kinds["default"] + kinds["random"]
    return (f"{part}: {kinds.total()} mutants, {kinds['harmless']} harmless; of the others the "
            f"default plan catches {kinds['default']} ({kinds['default'] / harmful:.1%}), "
            f"and with --random 200 {either} ({either / harmful:.1%})")


def main(count: int, patterns: list[str]) -> None:
    mutants = [each for core in CORES for each in drawn(core)
               if re.search("|".join(patterns), f"{each.part} {each.title}")][:count]
    with ThreadPoolExecutor(int(os.environ.get("JOBS") or os.cpu_count() or 1)) as pool:
        outcomes = list(pool.map(reported, mutants))
    for part in PARTS:
        kinds = Counter(kind for own, kind in outcomes if own == part)
        if kinds.total() > kinds["harmless"]:
            print(summary(part, kinds))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
