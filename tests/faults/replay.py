"""Adds seeded noise to the counts in a healthy log, as the image would then have printed them."""

import random
import re

from support import record

# Instructions between handlers, and the most that one runs, by level.
NOISE = {1: (1_000_000, 200), 2: (100_000, 400), 3: (800, 400)}

# An event may happen in each of a handler's instructions, in some, or in hardly any.
SHARES = (1, 0.2, 0.01)
ROUNDS = 8


class Replay:
    def __init__(self, level: int, seed: int) -> None:
        self.gap, self.handler = NOISE[level]
        self.dice = random.Random(seed)
        self.share = 1.0
        self.instructions: dict[str, float] = {}

    def extra(self, instructions: float, share: float) -> int:
        count = 0
        while (instructions := instructions - self.dice.expovariate(1 / self.gap)) > 0:
            count += int(self.dice.random() * self.handler * share + self.dice.random())
        return count

    def samples(self, kernel: str, clean: list[str], share: float) -> list[str]:
        """Rounds go on until the minima have come twice, and lie on a line."""
        parsed = [[int(number) for number in re.findall(r"\d+", sample)] for sample in clean]
        seen: list[list[int]] = [[] for _ in parsed]
        for _ in range(ROUNDS):
            for counts, (passes, least, *spread) in zip(seen, parsed):
                own = self.dice.choice([0, *spread])
                counts.append(least + own + self.extra(passes * self.instructions[kernel], share))
            slopes = {(min(counts) - min(seen[0])) / (sample[0] - parsed[0][0])
                      for counts, sample in zip(seen[1:], parsed[1:])}
            if len(slopes) == 1 and all(counts.count(min(counts)) > 1 for counts in seen):
                break
        return [sample_text(passes, counts) for counts, (passes, *_) in zip(seen, parsed)]

    def records(self, kind: str, fields: list[str]) -> list[list[str]]:
        if kind == "kernel":
            found = re.search(r" instructions=([\d.]+?)(\.\.| |$)", " ".join(fields))
            self.instructions[fields[0]] = min(float(found[1]), 100) if found else 10
        elif kind in ("event", "partner"):
            self.share = self.dice.choice(SHARES)
        elif kind in ("count", "pace"):
            share = self.share if kind == "count" else 1
            return [[kernel, counter, *self.samples(kernel, clean, share)]
                    for kernel, counters, *clean in each_series(fields)
                    for counter in counters.split(",")]
        return [fields]


def each_series(fields: list[str]) -> list[list[str]]:
    """Those after a semicolon are given the first one's passes."""
    first, *others = (text.split(" ") for text in " ".join(fields).split(";"))
    passes = [sample.partition(":")[0] for sample in first[2:]]
    return [first, *([*other[:2], *map("{}:{}".format, passes, other[2:])] for other in others)]


def sample_text(passes: int, counts: list[int]) -> str:
    least, spread = min(counts), max(counts) - min(counts)
    once = "?" if counts.count(least) < 2 else ""
    return f"{passes}:{least}" + (f"+{spread}{once}" if spread else "")


def perturbed(log: str, level: int, seed: int) -> str:
    replay = Replay(level, seed)
    lines: list[str] = []
    for core, kind, rest in re.findall(r"@pmu \d+ (\d+) (\S+) ?(.*) \*[0-9a-f]{8}", log):
        fields = [str(len(lines) + 1)] if kind == "end" else rest.split(" ")
        for changed in replay.records(kind, fields):
            lines.append(record(" ".join([str(len(lines)), core, kind, *changed])))
    return "\n".join(lines) + "\n"
