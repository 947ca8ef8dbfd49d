"""A line of the bench's table."""

from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    figure: str
    target: str
    met: bool | None  # None: it only explains another line


def figure(value: float, unit: str, detail: str) -> str:
    number = f"{value:,}" if isinstance(value, int) else f"{value:.1f}"
    return f"{number} {unit}" + (f" ({detail})" if detail else "")


def at_most(measure: str, value: float, limit: float, unit: str, detail: str = "") -> Row:
    return Row(measure, figure(value, unit, detail), f"at most {limit:,} {unit}", value <= limit)


def ratio(measure: str, seconds: float, other: float, limit: int) -> Row:
    return at_most(measure, seconds / other, limit, "times", f"{seconds:.2f} s / {other:.2f} s")
