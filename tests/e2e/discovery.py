"""Running `pmuvet discover`."""

import json
import shutil
import subprocess

from support import BUILD, PMUVET, ROOT


class Survey(dict):
    """The JSON output, with the exit status and the entries by code."""

    def __init__(self, process):
        assert process.stdout, process.stderr
        super().__init__(json.loads(process.stdout))
        self.status = process.returncode
        self.by_code = {entry["code"] if ":" in entry["code"] else int(entry["code"], 16): entry
                        for entry in self["codes"]}

    def identified(self):
        return {code: entry["fits"][0] for code, entry in self.by_code.items()
                if entry["kind"] in ("exact", "cycles")}


def discover(*arguments, program=PMUVET, **options):
    return Survey(subprocess.run([program, "discover", "--format", "json", *map(str, arguments)],
                                 capture_output=True, text=True, timeout=900, **options))


def withheld(folder):
    """A copy of the program with quantities and forms, but no table, expectation or erratum."""
    home = folder / "withheld"
    (home / "events").mkdir(parents=True)
    for name in ("events/quantities", "events/forms"):
        (home / name).symlink_to(ROOT / name)
    for name in ("images", "model.so", "qemu", "qemu-7.2", "rtl", "sources.txt"):
        (home / name).symlink_to(BUILD / name)
    return shutil.copy(PMUVET, home / "pmuvet")
