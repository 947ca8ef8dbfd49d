"""Logs of imagined PMUs, for what no emulator does."""

import re
from urllib.parse import quote

from many_cores import as_cores
from support import record, report

LENGTHS = (64, 160, 256)

# Name: (signature, cycles in a pass).
KERNELS = {
    "alu": ("for=all instructions=10 arithmetic=9 branches=1 taken=1 base=0 stress=0", 10),
    "decoy": ("for=all instructions=34 divides=32 branches=1 taken=1 base=0 stress=0", 700),
    "load": ("for=loads instructions=10 loads=8 branches=1 taken=1 base=0 stress=0", 12),
    "store": ("for=stores instructions=10 stores=8 branches=1 taken=1 base=0 stress=0", 14),
    "chase": ("for=l1d_misses instructions=6 loads=4 l1d_misses=4 base=0 stress=0", 200),
}


def line(slope, offset=7):
    return " ".join(f"{passes}:{round(slope * passes) + offset}" for passes in LENGTHS)


def counts(counters="0,1", **slopes):
    """A `count` for each kernel: from a slope, from ready samples, or else zero."""
    wanted = [slopes.get(name, 0) for name in KERNELS]
    return [f"count {number} {counters} {value if isinstance(value, str) else line(value)}"
            for number, value in enumerate(wanted)]


def framed(*records, image="aarch64 pmuv3", core=0):
    """A whole log. A record is of the core that its id names, or else of `core`."""
    bodies = [f"start 1 {image} 0.1.0", *records, f"end {len(records) + 2}"]
    return "".join(record(f"{number} {core_of(body, core)} {body}") + "\n"
                   for number, body in enumerate(bodies))


def log_text(*records, width=32, paced=True, **framing):
    """A whole log, with counters and kernels before the records."""
    bodies = ["fact part 0x123", "fact revision 1.2", "fact table mine", "step inventory",
              *(f"counter {number} c{number} {width} 0xff live" for number in range(3)),
              "counter 31 cycle 64 0xfe live", "step events"]
    for number, (name, (signature, cycles)) in enumerate(KERNELS.items()):
        bodies += [f"kernel {number} {name} {signature}",
                   *[f"pace {number} 31 {line(cycles)}"] * paced]
    return framed(*bodies, *records, **framing)


def core_of(body, usual=0):
    return (re.findall(r"/cpu(\d+) ", body) or [usual])[0]


def judge(*records, options=(), width=32):
    return report("check", "-", *options, input=log_text(*records, width=width))


def mine(expression, *series):
    return ["event 0x1c0 listed MINE", f"expect {expression}", *series]


def event(name, code, expression, **slopes):
    return [f"event {code:#x} listed {escaped(name)}", *[f"expect {expression}"] * bool(expression),
            *counts(**slopes)]


def escaped(text):
    return re.sub("%..", lambda match: match[0].lower(), quote(text))


# It would mean something in each format of report.
AWKWARD = ("</script><img src=x onerror=alert(1)> ]]> &amp; \"'` | *a* _b_ [c](d) ~~e~~ www.f.test "
           "\\ # SKIP reboot: System halted")

# Results of each kind, from two cores.
MIXED = log_text(
    "check pmu/width/c0/cpu0 pass bits 32 32", f"check pmu/wrap/all/cpu0 skip {escaped(AWKWARD)}",
    "check pmu/width/c0/cpu1 pass bits 32 32", "check pmu/width/c1/cpu1 fail bits 32 31",
    *event("RIGHT", 0x1c0, "loads", load=8, chase=4),
    *event("WRONG", 0x1c1, "loads", load=9, chase=4),
    *event(AWKWARD, 0x1c2, "loads", load=9), *event("UNKNOWN", 0x1c3, None, load=1))


def unlike_core(core):
    """Its counts and notes are its own, some have a further series, and cores 7 and 12 fail."""
    width = {7: 31, 12: 30}.get(core, 32)
    note = escaped(f"{AWKWARD[:core * 5]}, \N{DEGREE SIGN}: {core}") if core % 3 else ""
    series = counts(load=line(8, core % 11), chase=4)
    if core % 4 == 1:
        series[2:3] = [f"count 2 {counter} {line(8, core + counter)}" for counter in (0, 1)]
    return log_text(f"check pmu/width/c0/cpu0 {'pass' if width == 32 else 'fail'} bits 32 {width}",
                    f"check pmu/wrap/c0/cpu0 pass bits 1 1 {note}".strip(),
                    "event 0x1c0 listed LOADS", "expect loads", *series)


UNLIKE = as_cores([unlike_core(core) for core in range(20)])
