"""Runs an image one instruction at a time, and cuts QEMU's log into calls of kernels."""

import json
import re
import shlex
import subprocess
from dataclasses import dataclass

from support import model_qemu

from .catalogue import HARNESS, ROOT
from .isa import Step
from .late_start import has_singlestep, run_traced

TRACE = re.compile(r"Trace \d+: (0x\w+) \[\w+/(\w+)/")
# QEMU logs such a step again when it does execute it.
ABANDONED = ("Stopped execution of TB chain", "rewound execution of TB")
INTERRUPT = re.compile(r"async:1|Taking exception \d+ \[.*(?:IRQ|FIQ)\].*\n(?:\.\.\..*\n)*")
GIGABYTE = 2**30
RANDOM_KERNELS = 8


@dataclass
class Call:
    kernel: str
    passes: int
    steps: list[Step]


def address_filter(image, catalogue):
    """The kernels, and wherever code that they generate or map may lie."""
    base = image.load_address
    spans = [(base + start, base + end - 1) for start, end in (*catalogue.spans, *image.handlers)]
    spans += [(max(first, base + catalogue.size), last) for first, last in image.elsewhere]
    spans += [(GIGABYTE, 2 * GIGABYTE - 1)] * (base >= 2 * GIGABYTE)
    return ",".join(f"{first:#x}..{last:#x}" for first, last in spans)


def run_whole(words, plan, build, target):
    stepping = ["-singlestep"] if has_singlestep(words[0]) else ["-accel", "tcg,one-insn-per-tb=on"]
    words = [*words, *stepping, "-d", "in_asm,exec,cpu,int,nochain"]
    command = " ".join(word if word == "{image}" else shlex.quote(word) for word in words)
    run = subprocess.run([build / "pmuvet", "run", target, "--exec", command, "--timeout", "120",
                          *plan], capture_output=True, text=True)
    # Verdicts do not matter here, but the run must be whole.
    assert run.returncode in (0, 1, 4), run.stdout + run.stderr


def record(build, image, target, catalogue, folder):
    """Runs every kernel on a target, and returns QEMU's log."""
    described = json.loads((ROOT / f"qemu/targets/{target}.json").read_text())
    trace = folder / f"{target}.trace"
    values = {**described.get("parameters", {}), **dict(image.parameters),
              "image": "{image}", "shipped": build}
    words = [word.format(**values) for word in described["command"]]
    if "needs_qemu" in described:
        words[0] = model_qemu(words[0].removeprefix("qemu-system-"))
    words += ["-m", image.ram] if image.ram else []
    words += ["-dfilter", address_filter(image, catalogue), "-D", str(trace)]
    plan = ["--full", "--only", image.event, "--lengths", image.lengths, *image.options]
    if HARNESS in catalogue.entries.values():
        plan += ["--random", str(RANDOM_KERNELS), "--log", str(folder / f"{target}.log")]
    if image.traced_late:
        run_traced(words, plan, build, image, folder)
    else:
        # QEMU has no slow memory, so the RAM itself stands in for that.
        own = folder / f"{target}.json"
        own.write_text(json.dumps({**described, "slow_memory": "0"}))
        run_whole(words, plan, build, own)
    text = trace.read_text()
    trace.unlink()
    return text


def steps_of(text, decoder):
    """A translation is logged once, just before the block that it made is first run."""
    encodings, steps = {}, []
    parts = TRACE.split(text)
    for at in range(1, len(parts), 3):
        before, block, address, log = parts[at - 1:at + 3]
        if "\nIN:" in before:
            encodings[block] = decoder.encoding(before.rpartition("\nIN:")[2])
        if not any(mark in log for mark in ABANDONED):
            steps.append(Step(int(address, 16), encodings[block], log))
        elif steps:
            steps[-1].log += "".join(INTERRUPT.findall(log))
    return steps


def calls_of(text, image, catalogue):
    """A call lasts from a kernel's entry to the return that goes back to its caller."""
    decoder = image.decoder
    call = link = None
    for step in steps_of(text, decoder):
        if call is None:
            kernel = catalogue.entries.get(step.address - image.load_address)
            if kernel is None:
                continue
            call, link = Call(kernel, decoder.passes(step), []), decoder.link(step)
        if call.steps:
            call.steps[-1].after = step
        if decoder.is_return(step) and decoder.link(step) == link:
            yield call
            call = None
        else:
            call.steps.append(step)
    assert call is None, f"{call.kernel} did not return"


def name_generated(calls, image, catalogue, log):
    """Returns their signatures. They first run in the order in which the log lists them."""
    listed = re.findall(r" kernel \d+ (\S+) (.*) forms=", log.read_text()) if log.exists() else []
    names = {}
    for call in calls:
        if call.kernel == HARNESS:
            loop = [(step.address, step.encoding) for step in call.steps
                    if not 0 <= step.address - image.load_address < catalogue.size][:4]
            call.kernel = names.setdefault(tuple(loop), listed[len(names) % len(listed)][0])
    assert len(names) == len(listed)
    return dict(listed)


def disassemble(calls, decoder, folder):
    """Gives each step its mnemonic and operands. Branch targets in them mean nothing."""
    steps = [step for call in calls for step in call.steps]
    if not decoder.objdump:
        for step in steps:
            step.mnemonic, step.operands = (*step.encoding.decode().split(maxsplit=1), "")[:2]
        return
    encodings = list({step.encoding for step in steps})
    raw = folder / "instructions.bin"
    raw.write_bytes(b"".join(encodings))
    listing = subprocess.check_output([decoder.cross + "objdump", "-D", "-z", "-b", "binary",
                                       "--no-show-raw-insn", *decoder.objdump, raw], text=True)
    lines = re.findall(r"^ *[0-9a-f]+:\t(\S+)[ \t]*(.*)$", listing, re.MULTILINE)
    text = dict(zip(encodings, lines, strict=True))
    for step in steps:
        step.mnemonic, step.operands = text[step.encoding]
