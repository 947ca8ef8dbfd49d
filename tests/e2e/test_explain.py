"""`pmuvet explain` answers for all that a report can name."""

import re

import pytest

import check_catalogue
import findings
from frozen import freeze
from support import BUILD, pmuvet, write_json
from synthetic import MIXED, counts, log_text, mine


def explain(*words, **options):
    run = pmuvet("explain", *words, **options)
    assert (run.returncode, run.stderr) == (0, "")
    return run.stdout


def flowed(text):
    return " ".join(text.split())


def articles(text):
    """Each answer, by its title's first word."""
    parts = re.split(r"^(\S+) is an? (?:check|event|metric|kernel|erratum)", text, flags=re.M)
    return list(zip(parts[1::2], parts[2::2]))


def test_it_answers_for_every_id_of_every_targets_report():
    ids = sorted({name for case in freeze.load().values() for name in case.results} - {"status"})
    answers = articles(explain(*ids))
    assert len(answers) == len(ids) > 5000
    for name, (title, answer) in zip(ids, answers):
        assert name.lower().startswith(f"{title.lower()}/")
        assert re.search("^(How it is tested|What must hold)\n    \\S", answer, re.M), name


def test_a_check_is_described_as_the_catalogue_describes_it():
    rows = [row for family in check_catalogue.FAMILIES for row in check_catalogue.rows(family)]
    answers = dict(articles(explain(*{f"pmu/{row[0].strip('`')}" for row in rows})))
    for name, runs, holds, clause in rows:
        answer = flowed(answers[f"pmu/{name.strip('`')}"])
        assert holds in answer and ("once on each core" in answer) >= (runs == "once"), name
        assert clause in answer or clause.islower() and "PMU's own specification" in answer, name
        assert "Usual causes of a failure - " in answer and "What to try if it fails - " in answer


@pytest.mark.parametrize("name", ["event-agreement", "core-starts", "set-up"])
def test_the_checks_that_the_host_adds_are_described(name):
    assert "This result appears only" in flowed(explain(f"pmu/{name}/all/cpu0"))


def test_each_erratum_and_each_finding_is_described():
    answers = dict(articles(explain(*{entry["Id"] for entry in findings.errata()})))
    assert set(answers) == {entry["Id"] for entry in findings.errata()}
    for entry in findings.entries():
        assert f"\n    {entry['Command']}\n" in answers[entry["Id"]]


@pytest.mark.parametrize("image", ["aarch64", "aarch32", "cortex-m-mps3-an547", "riscv64",
                                   "riscv64-sbi", "x86_64", "sun4v"])
def test_each_kernel_of_an_image_has_its_signature_and_instructions(image):
    """The image's own catalogue is the real assembler's reading of the same sources."""
    catalogue = re.findall(rb"\b([a-z]\w+) (for=[ -~]+)\0",
                           (BUILD / f"objects/{image}.bin").read_bytes())
    kernels = {name.decode(): signature.decode() for name, signature in catalogue}
    answers = dict(articles(explain(*(f"kernel/{name}" for name in kernels), "--image", image,
                                    "--verbose")))
    assert len(kernels) > 30
    for name, signature in kernels.items():
        assert f"holds {flowed(signature)} for= names" in flowed(answers[name]), name
        listing = answers[name].partition(f"\nThe instructions of {name}, from arch/")[2]
        assert listing.strip().count("\n"), name
        assert not re.search(r"\\|\.if|\.irp|SUPERVISOR", listing), name


def test_a_kernels_macros_are_written_out():
    listing = explain("load_dense", "--image", "riscv64").partition("access.S\n")[2]
    assert listing.split() == " ".join(
        ["90:", *(f"lw t{number}, 0(a1)" for number in "01201201"),
         "addi a0, a0, -1 bnez a0, 90b 91: ret"]).split()


def test_an_event_has_its_expectation_source_and_a_kernel():
    text = flowed(explain("ld_retired", "--cpu", "arm/cortex-a53"))
    for part in ("event/LD_RETIRED is an event", "arm/cortex-a53 says Its code is 0x6",
                 "What it should count loads", "- loads: Instructions that read memory",
                 "It rests on Arm ARM", "The instructions of ", " ldr "):
        assert part in text


def test_an_event_of_a_users_table_is_found_with_events(tmp_path):
    table = write_json(tmp_path / "t.json", {"EventName": "MINE", "EventCode": "0x1c0",
                                             "Counts": "2 * stores", "BriefDescription": "\x1b"})
    assert "add --events" in pmuvet("explain", "event/MINE/cpu0").stderr
    text = explain("event/MINE/cpu0", "--events", table, "--image", "aarch64")
    assert "\n    2 * stores\n" in text and "\x1b" not in text


def test_with_a_log_it_gives_that_runs_numbers_cause_and_command():
    log = log_text(*mine("loads", *counts(load=9, chase=4)))
    text = explain("MINE", "-", input=log)
    assert re.search(r"\n    load +9  8 +c0, c1  WRONG\n    chase +4  4 +c0, c1\n", text)
    assert "The probable cause: the event MINE counts too much" in flowed(text)
    assert "is counted as well" in text and "missing from the event's decoder" not in flowed(text)
    assert "--only event/MINE/cpu0" in text.partition("Run it alone")[2]
    assert re.search(r"event/MINE/cpu0 +9; expected 8\n", explain("load", "-", input=log))


def test_an_id_picks_one_result_and_a_name_leads_with_the_worst():
    assert "c0/cpu1 has the verdict pass" in explain("pmu/width/c0/cpu1", "-", input=MIXED)
    text = explain("width", "-", input=MIXED)
    assert "- 2 pass: " in text and "c1/cpu1 has the verdict fail" in text
    assert "bits: expected 32, measured 31" in text
    assert "It has no such result" in explain("pmu/width/c2/cpu0", "-", input=MIXED)


@pytest.mark.parametrize("words, message", [
    (["overflow-flga"], "Similar names are overflow-flag"), ([""], "names no result"),
    (["pmu/"], "names no result"), (["width", "absent.log"], '"absent.log" names no'),
    (["width", "--image", "z80"], "--image is one of"), (["run.log"], "put the name to explain")])
def test_a_mistake_is_wrong_use(tmp_path, words, message):
    (tmp_path / "run.log").write_text(MIXED)
    run = pmuvet("explain", *words, cwd=tmp_path)
    assert run.returncode == 2 and message in run.stderr


def test_a_noisy_event_shows_its_spread_and_how_to_get_it_judged():
    noisy = counts(load=8, chase="64:263+5? 160:647+9 256:1031+2")
    text = explain("MINE", "-", input=log_text(*mine("loads", *noisy)))
    assert re.search(r"Spread +Counters\n +chase +4  4 +9\* c0, c1\n +load +8  8 +0  c0", text)
    advice = flowed(text.partition("How to get it judged")[2])
    assert "idle machine" in advice and "--require event/MINE/cpu0" in advice
    assert "came only once" in flowed(text) and "if it fails" not in text


def test_an_event_without_an_expectation_is_told_to_get_one():
    assert "with Counts in a table" in flowed(explain("UNKNOWN", "-", input=MIXED))
