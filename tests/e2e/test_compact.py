"""A compact log holds the plain log's records, and damage costs only what rests on it."""

import itertools
import random
import re

import pytest

from support import pmuvet, record, report, verdicts
from synthetic import MIXED, framed

SOME = ["--only", "pmu/overflow-flag*", "--only", "pmu/w*", "--only", "INST_RETIRED",
        "--cores", "0-2"]


def rewritten(text, form="plain"):
    run = pmuvet("log", "-", "--records", form, input=text)
    assert run.returncode == 0, run.stderr
    return run.stdout


def check(lines):
    return report("check", "-", "--strict", input="".join(lines))


def of_core(lines, core):
    return [line for line in lines if line.split()[2] == str(core)]


@pytest.fixture(scope="module")
def lines(tmp_path_factory):
    path = tmp_path_factory.mktemp("compact") / "run.log"
    pmuvet("run", "qemu-aarch64-smp", *SOME, "--records", "compact", "--log", path)
    return [line for line in path.read_text().splitlines(True) if "@pmu " in line]


@pytest.fixture(scope="module")
def whole(lines):
    return check(lines)


def test_it_gives_the_verdicts_of_a_plain_run(whole):
    plain = report("run", "qemu-aarch64-smp", *SOME, "--strict")
    assert (verdicts(whole), whole["damage"]) == (verdicts(plain), [])
    assert whole["facts"]["plan"] == plain["facts"]["plan"]


def test_the_image_and_the_host_make_the_same_lines(lines):
    plain = rewritten("".join(lines))
    assert " start 1 " in plain and " start 2 " in lines[0]
    assert rewritten(plain, "compact") == "".join(lines)


def test_steps_and_failures_stay_in_plain_words_and_a_like_core_is_short(lines):
    plain = of_core(rewritten("".join(lines)).splitlines(), 0)
    said = re.findall(r"@pmu \d+ 0 ((?:step|event|check \S+ fail) .*) \*", "\n".join(plain))
    assert any(" fail " in text for text in said)
    assert all(f" {text} *" in "".join(lines) for text in said)
    assert len("".join(of_core(lines, 2))) < len("".join(plain)) / 20


def test_the_first_and_last_lines_are_what_the_labs_examples_wait_for(lines):
    one_core = rewritten(MIXED, "compact")
    for log in "".join(lines), one_core:
        assert re.search(r"@pmu 0 \d+ start ", log)
        assert re.search(r"@pmu \d+ \d+ end \d+ \*[0-9a-f]{8}", log)


def made_up(seed):
    """Three cores that mostly agree, with kinds, numbers and lengths that no image prints."""
    chance = random.Random(seed)
    words = ["0", "007", "999999999", "18446744073709551615", "0x1f", "+", "%2a", "/cpu1", "a:1",
             ";", "like", "1+2?", "x" * 300]

    def body():
        count = chance.choice([0, 3, 5]) if chance.random() < 0.97 else 6
        digits = "".join(chance.choices("0123456789abcdef", k=1900 if count == 6 else 4))
        kind = chance.choice(["count", "novel", "check pmu/a/c0/cpuN fail", "state"])
        return " ".join([kind, digits, *chance.choices(words, k=count % 6)])

    steps = [[f"step pmu/{number}", *(body() for _ in range(chance.choice([0, 1, 4, 60])))]
             for number in range(12)]
    bodies = [(0, "start 1 aarch64 pmuv3 0.2.0")]
    for core in range(3):
        for step in chance.sample(steps, 9) if core == 1 else steps:
            bodies += [(core, (body() if chance.random() < 0.03 else text)
                        .replace("cpuN", f"cpu{core}")) for text in step]
    bodies.append((2, f"end {len(bodies) + 1}"))
    return "".join(record(f"{number} {core} {text}") + "\n"
                   for number, (core, text) in enumerate(bodies))


@pytest.mark.parametrize("seed", range(3))
def test_any_records_come_back_as_they_were(seed):
    text = made_up(seed) * 2
    assert rewritten(rewritten(text, "compact")) == text


def test_a_lost_line_never_blames_the_pmu_and_spares_the_other_steps(lines, whole):
    plain = set(rewritten("".join(lines)).splitlines())
    packed = [place for place, line in enumerate(lines) if line.split()[3][0] == "+"]
    for place in [0, *packed[::3], *range(len(lines) - 4, len(lines))]:
        rest = lines[:place] + lines[place + 1:]
        run = check(rest)
        assert run["damage"] and run.status == (1 if run.ids("fail") else 3)
        assert set(run.ids("fail")) <= set(whole.ids("fail"))
        assert set(run.ids("pass")) <= set(whole.ids("pass"))

        left = {line for line in rewritten("".join(rest)).splitlines()
                if " step unannounced " not in line}
        first, after = (int(line.split()[1]) for line in [*lines, "@pmu 9999"][place:place + 2])
        assert left <= plain
        assert all(first <= int(line.split()[1]) < after for line in of_core(plain - left, 0))


def test_a_core_is_never_filled_in_from_another_boots_records(lines):
    first_core = len(of_core(lines, 0))
    plain = rewritten("".join(lines[:first_core]))
    other = "".join(record(text.replace(" pass ", " skip ", 1).replace(" 0x0", " 0x1")) + "\n"
                    for text in re.findall(r"@pmu (.*) \*", plain))
    spliced = rewritten(rewritten(other, "compact") + "".join(lines[first_core:]))
    truth = of_core(rewritten("".join(lines)).splitlines(), 1)
    assert set(of_core(spliced.splitlines(), 1)) < set(truth)


def test_printing_a_log_says_what_it_lacks(lines):
    said = [pmuvet("log", "-", input="".join(text)).stderr
            for text in (lines, lines[:3] + lines[4:], lines + lines[:-1])]
    assert said[:2] == ["", "pmuvet: the log is incomplete: record 3 is missing or damaged\n"]
    assert "run 2: the run has no end record" in said[2]


def test_echoes_are_ignored(lines, whole):
    late = [line for place, own in enumerate(lines)
            for line in (own, *lines[max(place - 20, 1):max(place - 19, 1)])]
    assert len(late) > len(lines) and check(late) == whole


def test_a_hang_is_not_put_down_to_a_step_that_may_have_ended(lines):
    place = lines.index(next(line for line in of_core(lines, 1) if " like " in line))
    for text in "".join(lines[:place + 1]), rewritten("".join(lines[:place + 1])):
        run = check([text])
        assert not run.get("rerun_past_hang") and "--records plain" in " ".join(run["damage"])

    step = next(place for place, line in enumerate(lines) if " step pmu/width " in line)
    assert check(lines[:step + 1])["rerun_past_hang"]


@pytest.mark.parametrize("words, message", [(["--records", "short"], "plain or compact"),
                                            ([], "holds no pmuvet record")])
def test_mistakes(words, message):
    run = pmuvet("log", "-", *words, input="U-Boot\n")
    assert run.returncode == 2 and message in run.stderr


def dense_log(count, *, after=0, others=()):
    """So many lines that each expand to 16 KB, with other records after some of them."""
    compact = rewritten(framed(*["note " + "ab " * 130] * 40), "compact")
    (digits,) = re.findall(r" (\+\S+)", compact)
    bodies = ["start 2 aarch64 pmuv3 0.1.0", *[digits] * after, *others,
              *[digits] * (count - after)]
    steps = [0, *(40 if body == digits else 1 for body in bodies)]
    return "".join(record(f"{number} 0 {body}") + "\n"
                   for number, body in zip(itertools.accumulate(steps), bodies))


def test_a_log_that_is_long_enough_for_a_forecast_loses_no_record():
    assert rewritten(dense_log(150)).count(" note ") == 150 * 40


def test_a_small_log_is_not_refused_because_its_first_lines_are_its_longest():
    """At the size of those, its lines would make 280 MB. They make 5."""
    (digits,) = re.findall(r" (\+\S+)", rewritten(framed("note " + "ab " * 20), "compact"))
    short = "".join(record(f"{1 + 200 * 40 + number} 0 {digits}") + "\n" for number in range(17000))
    assert rewritten(dense_log(200) + short).count(" note ") == 200 * 40 + 17000


@pytest.mark.parametrize("command", ["check", "log"])
def test_a_log_past_the_limit_is_refused_long_before_it_is_expanded(command):
    """It would be refused for its facts, if those were reached."""
    facts = [f"fact f{number} x" for number in range(4097)]
    run = pmuvet(command, "-", input=dense_log(17000, after=400, others=facts))
    assert (run.returncode, run.stdout) == (2, "") and "limit of 256 MiB" in run.stderr
