"""Whole runs of healthy models under seeded variation. Usage: healthy.py RUNS [FIRST_SEED]"""

import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from support import Report, report, targets

LEVELS = (1, 2, 3)


def varied(target: str, level: int, seed: int, *more: str) -> Report:
    return report("run", target, "--set", f"noise={level}", "--set", f"seed={seed}", *more)


def attempt(seed: int) -> tuple[int, bool, Counter[str]]:
    """The seeds take each model in turn, and then the next level."""
    models = targets("model-")
    target, level = models[seed % len(models)], LEVELS[seed // len(models) % len(LEVELS)]
    result = varied(target, level, seed)
    sound = result.status in (0, 4) and result["summary"]["pass"] > 0
    if not sound:
        print(f"{target} --set noise={level} --set seed={seed}: exit status {result.status}",
              *result.ids("fail"), flush=True)
    return level, sound, Counter(result["summary"])


def main(runs: int, first: int = 1) -> int:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = list(pool.map(attempt, range(first, first + runs)))
    for level in LEVELS:
        summaries = [summary for at, _, summary in outcomes if at == level]
        print(f"noise {level}: {len(summaries)} runs,", dict(sum(summaries, Counter())))
    failed = sum(not sound for _, sound, _ in outcomes)
    print(f"{runs - failed} passed, {failed} failed")
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
