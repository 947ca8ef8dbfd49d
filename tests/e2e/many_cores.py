"""Logs of many cores, made from logs of one."""

import random
import re

from support import record


def as_cores(logs: list[str]) -> str:
    """One plain log, in which each of these logs of one core is a further core."""
    bodies: list[str] = []
    for core, log in enumerate(logs):
        own = re.findall(r"@pmu \d+ 0 (.*) \*", log)[:-1]
        bodies += [f"{core} {body}".replace("/cpu0 ", f"/cpu{core} ")
                   for body in own[own.index("step inventory") if core else 0:]]
    bodies.append(f"{len(logs) - 1} end {len(bodies) + 1}")
    return "".join(record(f"{number} {body}") + "\n" for number, body in enumerate(bodies))


def with_other_noise(log: str, seed: int) -> str:
    """Each count that varied gets another spread, as it would on another core."""
    dice = random.Random(seed)
    return re.sub(r"(:\d+\+)(\d+)",
                  lambda match: f"{match[1]}{dice.randint(1, 2 * int(match[2]))}", log)
