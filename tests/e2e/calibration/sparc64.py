"""Sorts SPARC V9 instructions into base quantities, from QEMU's disassembly and registers."""

import re

from .isa import Decoder, Image, Unclassified

BASE = 0x60000000
TRAP_TABLE_SIZE = 0x8000
SLOT_SIZE = 32
FETCH_MISS = 0x64
OPCODE_MASK, IMPDEP2 = 0xC1F80000, 0x81B80000  # QEMU cannot disassemble a multiply-add
TRAPS = {range(0x64, 0x65): "instruction_miss_traps", range(0x68, 0x69): "data_miss_traps",
         range(0x80, 0xc0): "spills", range(0xc0, 0x100): "fills",
         range(0x100, 0x200): "software_traps"}

PLAIN = {
    r"(add|sub|and|or|xor)(cc)?|s(ll|rl|ra)x?|sethi|mov|cmp|inc|dec|clr": ["arithmetic"],
    r"nop": ["nops"],
    r"mulx": ["multiplies"],
    r"udivx": ["divides"],
    r"swap|ldstub|casx": ["atomics"],
    r"prefetch": ["prefetches"],
    r"clrx": ["stores"],
    r"stxa": ["mmu_writes"],
    r"fadd[sd]": ["fp_adds"],
    r"fmul[sd]": ["fp_multiplies"],
    r"fdiv[sd]": ["fp_divides"],
    r"fsqrt[sd]": ["fp_roots"],
    r"f[sdi]to[sd]": ["fp_conversions"],
    r"fmov[sd]": ["fp_others"],
    r"fcmp[sd]": ["fp_others", "fp_compares"],
    r"membar": ["barriers"],
    r"rd|wr": ["system_accesses"],
    r"save|restore|saved|restored|flushw": ["window_moves"],
    r"done|retry": ["exception_returns"],
    r"tn?e": ["untaken_traps"],
    r"ba?": ["jumps"],
    r"jmp": ["indirect_jumps"],
    r"retl": ["indirect_jumps", "returns"],
}


def state(step, name):
    return int(re.search(rf"\b{name}: +([0-9a-f]+)", step.log)[1], 16)


def out_register(step, number):
    row = re.search(rf"%o{number // 4 * 4}-\d: (.*)", step.log)[1]
    return int(row.split()[number % 4], 16)


def disassembly(translation):
    return re.findall(r"^0x[0-9a-f]+: +(.*)", translation, re.M)[0].strip().encode()


def branch(step):
    """What follows is the delay slot, whose next address tells, or else the slot was annulled."""
    following = step.address + 8
    if step.after.address == following:
        return ["branches", "annulled"]
    return ["branches"] + ["taken"] * (state(step.after, "npc") != following)


def classes(step):
    name = step.mnemonic.partition(",")[0]
    if name == "sethi" and re.fullmatch(r"%hi\(0xfc000\), %g0", step.operands):
        return ["markers"]
    if match := re.fullmatch(r"(ld|st)(u?[bhw]|s[bhw]|x|d)?", name):
        kind = "loads" if match[1] == "ld" else "stores"
        return [kind] + [f"fp_{kind}"] * bool(re.search(r"%f\d", step.operands))
    if re.fullmatch(r"brn?z|b(e|ne|ge)", name):
        return branch(step)
    if name == ".long" and int(step.operands, 16) & OPCODE_MASK == IMPDEP2:
        return ["fp_fmas"]
    if name == "call":
        direct = "%" not in step.operands
        return ["calls"] + (["jumps", "direct_calls"] if direct else ["indirect_jumps"])
    for pattern, kinds in PLAIN.items():
        if re.fullmatch(pattern, name):
            return kinds
    raise Unclassified


def trap_after(step):
    """The type of the trap whose handler runs next, or None."""
    offset = step.after.address - BASE
    entered = 0 <= offset < TRAP_TABLE_SIZE and state(step.after, "tl") > state(step, "tl")
    return offset // SLOT_SIZE if entered else None


def classify(step):
    trap = trap_after(step) if step.after else None
    found = [] if trap is None else ["exceptions"] + [TRAPS[kind] for kind in TRAPS if trap in kind]

    # A fetch that misses belongs to the next instruction, so this one has retired.
    if trap in (None, FETCH_MISS):
        found += ["instructions", *classes(step)]
    return dict.fromkeys(found, 1)


DECODER = Decoder("sun4", "sparc64-linux-gnu-", (),
                  passes=lambda step: out_register(step, 0),
                  link=lambda step: out_register(step, 7),
                  is_return=lambda step: step.encoding == b"retl",
                  classify=classify, encoding=disassembly, byte_order=">")

# QEMU has no sun4v MMU, so those two kernels claim nothing but the least that they must run.
UNDER_A_HYPERVISOR = ("data_tlb_miss_hypervisor", "instruction_tlb_miss_hypervisor")

IMAGES = [Image("sun4u", DECODER, BASE, ("model-sparc64-vii",), "0endop",
                ("--geometry", "line=64,l1i=1024,l1d=1024,l2=8192"), parameters=(("fault", ""),),
                shared=UNDER_A_HYPERVISOR, handlers=((0, TRAP_TABLE_SIZE),), traced_late=True,
                alike=("sun4v",))]
