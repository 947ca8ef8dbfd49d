"""Each folder includes only what the table in docs/design.md lets it use."""

import re

import pytest

from support import ROOT

MAY_USE = {
    "boot": r"boot/|arch/|wire/|pmu/|tests/target/(platform|cores/cores)\.h",
    "arch": r"arch/",
    "pmu": r"pmu/|arch/",
    "tests/target": r"tests/target/|pmu/|arch/|wire/",
    "tests/target/portable": r"tests/target/|pmu/pmu\.h|arch/\w+\.h|wire/",
    "wire": r"wire/|pmu/event\.h",
    "host": r"host/|wire/|pmu/(capability|encoder|\w+/code|x86/selector)\.h|arch/mode\.h",
    "qemu": r"qemu/",
    "examples": r"arch/\w+/kernel\.h",
}


def includes(path):
    return re.findall(r'^#\s*include "([^"]+)"', path.read_text(), re.MULTILINE)


@pytest.mark.parametrize("folder", MAY_USE)
def test_a_folder_keeps_to_what_it_may_use(folder):
    used = [(path, name) for path in (ROOT / folder).rglob("*.[chS]") for name in includes(path)]
    assert used and [use for use in used if not re.match(MAY_USE[folder], use[1])] == []


def test_an_encoder_uses_nothing_of_arch_but_its_bit_fields():
    paths = list(ROOT.glob("pmu/*/encoder.c"))
    for path in paths:
        paths += {ROOT / name for name in includes(path)} - set(paths)
    assert [path for path in paths if ROOT / "arch" in path.parents] == [ROOT / "arch/bits.h"]
