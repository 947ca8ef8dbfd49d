"""The 32-bit Arm images, and what each of their instructions, A32 or Thumb-2, did when it ran."""

import re
from collections import Counter

from .isa import Decoder, Image, Unclassified

EVERY_EVENT_COUNTER = 0x7FFFFFFF
PMU_SWINC = 0xE0003CA0
ALIASES = {"sl": 10, "fp": 11, "ip": 12, "sp": 13, "lr": 14, "pc": 15}
CONDITIONS = {"eq": True, "ne": False}  # the value of Z that each holds for
SIZES = {"b": 1, "h": 2}

# objdump would carry an IT's conditions over to its neighbours in the list, so it gets a YIELD.
YIELD = bytes.fromhex("10bf")

PLAIN = {
    "adds? subs? eors? orrs? ands? bics? lsls? movs? mvns? movw movt addw subw cmp tst":
        "arithmetic",
    "mul mla umull": "multiplies", "udiv sdiv": "divides", "nop": "nops", "wfi": "sleeps",
    "ldrs?[bh]? ldrd ldm ldmia pop": "loads", "str[bhd]? push": "stores",
    "ldrex": "exclusive_loads", "strex": "exclusive_stores", "isb": "instruction_barriers",
    "dsb": "barriers", "dmb": "barriers memory_barriers", "mrc mcr mrs msr": "system_accesses",
    "bl": "jumps calls", "blx": "indirect_jumps calls indirect_calls", "bx": "indirect_jumps",
    "b": "jumps", "svc yield clrex cpsi[de]": "",
}
VFP = {
    "vldr": "loads fp_loads", "vstr": "stores fp_stores", r"vmov\.f\d+": "fp_others",
    r"vadd\.f32": "fp_adds fp_singles single_flops",
    r"vadd\.f64": "fp_adds fp_doubles double_flops",
    r"vmul\.f32": "fp_multiplies fp_singles single_flops",
    r"vmul\.f64": "fp_multiplies fp_doubles double_flops",
    r"v(add|sub)\.i\d+": "simd_instructions simd_integers",
}
MVE = {
    r"vldrw\.\w+": "loads fp_loads mve_loads", r"vstrw\.\w+": "stores fp_stores mve_stores",
    r"v(add|sub|mov)\.i\d+": "mve_integers", r"vmul\.i\d+": "mve_integers mve_integer_multiplies",
    r"vaddv\.u\d+": "mve_integers mve_reductions",
    r"vadd\.f32": "mve_singles", r"v(mul|fma)\.f32": "mve_singles mve_fp_multiplies",
    r"vadd\.f16": "mve_halves", r"v(mul|fma)\.f16": "mve_halves mve_fp_multiplies",
}
# By CRn, CRm and opc2.
WRITES = {"cr13, cr0, {1}": "context_writes", "cr2, cr0, {0}": "table_base_writes"}
EXCEPTIONS = {"SVC": "supervisor_calls", "Undefined Instruction": "undefined_instructions"}


def register(step, name):
    number = ALIASES[name] if name in ALIASES else int(name[1:])
    return int(re.search(rf"R{number:02}=(\w+)", step.log)[1], 16)


def status(step):
    return int(re.search(r"PSR=(\w+)", step.log)[1], 16)


def look_up(mnemonic, vectors):
    """The quantities of a mnemonic, and the condition in its name, if any."""
    bare = re.sub(r"\.[nw]$", "", mnemonic)
    for patterns, names in {**PLAIN, **vectors}.items():
        found = re.fullmatch(f"(?:{'|'.join(patterns.split())})(?P<condition>eq|ne)?", bare)
        if found:
            return names.split(), found["condition"]
    raise Unclassified


def condition_holds(step, condition):
    """In an IT block the condition is in the status register."""
    psr = status(step)
    if psr & 0x06000C00:
        condition = ["eq", "ne"][psr >> 12 & 0xF]
    return condition is None or CONDITIONS[condition] == bool(psr >> 30 & 1)


def address_of(step):
    base, offset = re.search(r"\[(\w+)(?:, ([^]]*))?\]", step.operands).groups(default="#0")
    return register(step, base) + (int(offset[1:]) if offset[0] == "#" else register(step, offset))


def outcomes(step, found):
    """The quantities that depend on values, or on what came next."""
    operands = step.operands.split(", ")
    for kind in {"loads", "stores"} & found.keys() if "[" in step.operands else ():
        suffix = re.match(r"(?:ldrs?|str)([bh])", step.mnemonic)
        yield "unaligned_" + kind, address_of(step) % (SIZES[suffix[1]] if suffix else 4) != 0
        if address_of(step) == PMU_SWINC:
            yield "software_increments", increments(step, operands[0])
    if "exclusive_stores" in found:
        yield "failed_exclusive_stores", register(step.after, operands[0]) != 0
    if "loads" in found:
        yield "indirect_jumps", operands[0] == "pc"
    yield "returns", (step.mnemonic, step.operands) == ("bx", "lr")
    if step.mnemonic == "mcr":
        target = ", ".join(operands[3:])
        if target == "cr9, cr12, {4}":
            yield "software_increments", increments(step, operands[2])
        if target in WRITES:
            assert step.after.mnemonic == "isb", "a write that need not be counted"
            yield WRITES[target], True


def increments(step, name):
    assert register(step, name) in (0, EVERY_EVENT_COUNTER), "an increment of only some counters"
    return register(step, name) != 0


def classify(step, vectors):
    taken = re.findall(r"Taking exception \d+ \[([^]]+)\]", step.log)
    if "QEMU v7M exception exit" in taken or (step.mnemonic, step.operands) == ("movs", "pc, lr"):
        return Counter(["instructions", "exception_returns"])
    found = Counter([EXCEPTIONS[name] for name in taken] + ["exceptions"] * len(taken))
    if "undefined_instructions" in found:
        return found
    names, condition = look_up(step.mnemonic, vectors)
    found["instructions"] = 1
    if names == ["jumps"] and condition:
        found.update(branches=1, taken=int(step.after.address != step.address + len(step.encoding)))
    elif condition_holds(step, condition):
        found.update(names)
        found.update(name for name, holds in list(outcomes(step, found)) if holds)
    return found


def thumb_encoding(translation):
    """What QEMU's disassembler does not know, such as MVE, it shows a halfword to a line."""
    halves = "".join(re.findall(r"^0x[0-9a-f]+:  ((?:[0-9a-f]{4} )+)", translation, re.M)).split()
    if re.fullmatch(r"bf.[^0]", halves[0]):
        return YIELD
    return b"".join(bytes.fromhex(half)[::-1] for half in halves)


def decoder(architecture, objdump, bx_lr, vectors, **more):
    return Decoder(architecture, "arm-none-eabi-", objdump,
                   passes=lambda step: register(step, "r0"),
                   link=lambda step: register(step, "lr"),
                   is_return=lambda step: step.encoding == bytes.fromhex(bx_lr),
                   classify=lambda step: classify(step, vectors), **more)


A32 = decoder("arm64", ("-m", "arm"), "1eff2fe1", VFP)
THUMB = decoder("cortex-m", ("-m", "armv8.1-m.main", "-M", "force-thumb"), "7047", MVE,
                encoding=thumb_encoding)

IMAGES = [
    Image("aarch32", A32, 0x40010000, ("qemu-a15",), "INST_RETIRED",
          ("--geometry", "line=64,l1i=4K,l1d=4K,l2=32K")),
    Image("cortex-m-mps3-an547", THUMB, 0, ("qemu-m55",), "INST_RETIRED", ("--set", "rehearse=yes"),
          alike=("cortex-m-mps2-an386", "cortex-m-nucleo-f429zi", "cortex-m-nucleo-h743zi")),
]
