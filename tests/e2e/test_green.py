"""Status 0 is a claim about all that was asked for."""

import json
import os
import re

import pytest

from support import ROOT, default_report, pmuvet, record, report, write_json
from synthetic import counts, escaped, event, log_text, mine

GOOD = "check pmu/width/c0/cpu0 pass bits 32 32"
BAD = "check pmu/width/c0/cpu0 fail bits 32 31"
LOADS = mine("loads", *counts(load=8, chase=4))
SOME = ["--only", "pmu/counts/*", "--only", "INST_RETIRED"]


def cut(text, lines=1):
    return "".join(text.splitlines(True)[:-lines])


@pytest.mark.parametrize("name", ["text", "json", "ktap", "junit", "markdown", "html"])
def test_every_format_says_how_much_was_tested_and_what_was_missed(name):
    text = log_text(GOOD, *LOADS, *event("PLAIN", 0x1c1, None, load=1))
    run = pmuvet("check", "-", "--format", name, "--require", "event/*", input=text)
    assert run.returncode == 4
    assert "tested 1 of 2 events, 2 of 4 counters, 1 of 1 core" in run.stdout
    assert "PLAIN: no expectation" in run.stdout and "NOT ALL TESTED" in run.stdout


@pytest.mark.parametrize("options, status", [
    ([], 0), (["--require", "MINE"], 0), (["--require", "pmu/width/*"], 0),
    (["--require", "pmu/*"], 4), (["--require", "PLAIN"], 4), (["--require", "pmu/wdith/*"], 4),
    (["--require", "PLAIN", "--skip", "PLAIN"], 4), (["--only", "*", "--only", "plain"], 4),
    (["--only", "*", "--only", "event/PLAIN/*"], 4), (["--only", "*", "--only", "PLAI*"], 0)])
def test_what_is_required_or_named_must_be_judged(options, status):
    text = log_text(GOOD, "check pmu/wrap/all/cpu0 skip not here", *LOADS,
                    *event("PLAIN", 0x1c1, None, load=1))
    assert report("check", "-", *options, input=text).status == status


def test_a_baseline_never_turns_a_miss_into_a_pass(tmp_path):
    (tmp_path / "log").write_text(log_text(GOOD, *LOADS, "event 0x1c1 listed GHOST", "expect loads",
                                           "refused no such counter"))
    pmuvet("check", "log", "-o", "log.json", cwd=tmp_path)
    for words in "check log --baseline log.json", "diff log log.json", "diff log.json log":
        assert pmuvet(*words.split(), cwd=tmp_path).returncode == 4


def test_an_event_that_a_dead_counter_swallows_is_missed(tmp_path):
    words = ["run", "model-skylake", "--fault", "fixed1-dead"]
    run = report(*words, "--only", "CPU_CLK*", "--only", "INST_RETIRED*")
    assert run.status == 4 and "only on a counter that is dead" in run["missed"][0]

    # A baseline that accepts the dead counter's failure accepts what follows from it.
    words += ["--only", "CPU_CLK*", "--only", "pmu/counts/*"]
    assert pmuvet(*words, "-o", tmp_path / "old.json").returncode == 1
    assert pmuvet(*words, "--baseline", tmp_path / "old.json").returncode == 0


def own_tree(folder, pattern):
    (folder / "arm64/acme/one").mkdir(parents=True)
    (folder / "arm64/mapfile.csv").write_text(f"{pattern},v1,acme/one,core\n")
    write_json(folder / "arm64/acme/one/events.json", [
        {"EventName": "INST_RETIRED", "EventCode": "0x8", "BriefDescription": "Instructions"}])
    return folder


def test_a_tree_without_a_row_for_the_cpu_is_missed(tmp_path):
    tree = own_tree(tmp_path, "0x00000000990f0010")
    run = report("run", "qemu-a53", "--events", tree, *SOME)
    (missed,) = run["missed"]
    assert run.status == 4 and run["facts"]["cpu"] in missed and "990f0010" in missed.lower()
    assert report("run", "qemu-a53", "--events", tree, "--cpu", "acme/one", *SOME).status == 0


def test_a_tree_with_a_row_for_the_cpu_is_used(tmp_path):
    run = report("run", "qemu-a53", "--events", own_tree(tmp_path, "0x00000000410fd030"), *SOME)
    assert (run.status, run["facts"]["table"]) == (0, "acme/one")


@pytest.mark.parametrize("facts, status", [
    ([], 0), (["fact events mine.json"], 4),
    (["fact events mine.json", "fact not-modelled 0x6"], 0)])
@pytest.mark.parametrize("records", [["event 0x6 absent LACKED"],
                                     ["event 0x6 listed LACKED", "refused no such counter"]])
def test_an_event_of_the_users_table_that_the_core_refuses_is_missed(records, facts, status):
    assert report("check", "-", input=log_text(*facts, *LOADS, *records)).status == status


def test_a_core_without_the_counters_that_its_table_needs_says_so_first():
    refusal = "refused no counter that could count it is present"
    text = log_text(*LOADS, "event 0x4000000000000005 listed LOADS", refusal,
                    "event 0x4000000000000006 listed STORES", refusal, image="riscv32 hpm")
    run = pmuvet("check", "-", input=text)
    assert run.returncode == 0 and "tested 1 of 3 events" in run.stdout.splitlines()[-1]
    assert "none of the mhpmcounters that its table needs" in run.stdout.splitlines()[0]


@pytest.mark.parametrize("counters, tested", [("c0-c2", 3), ("0-1,cycle", 3), ("c1..c2, c5", 3)])
def test_counters_may_be_ranges(counters, tested):
    run = report("run", "qemu-aarch64", "--counter", counters, "--only", "pmu/counts/*")
    assert (run.status, len(run.ids("pass"))) == (0, tested)
    assert run["tested"]["counters"] == {"tested": tested, "total": tested}


@pytest.mark.parametrize("counters", ["c0,c99", "c0,c9", "c4-c7", "c2-c0", "c0,cylce"])
def test_a_counter_that_is_not_there_is_wrong_use(counters, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    run = pmuvet("run", "qemu-aarch64", "--counter", counters)
    assert run.returncode == 2 and "--counter" in run.stderr


@pytest.mark.parametrize("texts, failed", [
    ([log_text(GOOD, *LOADS), cut(log_text(BAD, *LOADS), 3)], "run 2"),
    ([log_text(BAD), log_text(GOOD)], "run 1")])
def test_a_failure_in_any_run_of_a_log_stands(texts, failed):
    run = report("check", "-", input="".join(texts))
    assert (run.status, run.by_id["pmu/width/c0/cpu0"]["runs"]) == (1, [failed])


@pytest.mark.parametrize("names", [("bad", "retry", "other"), ("retry", "other", "bad")])
def test_a_good_retry_does_not_hide_a_failing_shard(tmp_path, names):
    for name, records in ("bad", [1, BAD]), ("retry", [1, GOOD]), ("other", [2, *LOADS]):
        (tmp_path / name).write_text(log_text(f"fact shard {records[0]}/2", *records[1:]))
    run = pmuvet("check", *names, cwd=tmp_path)
    assert run.returncode == 1 and "it failed in bad\n" in run.stdout


@pytest.mark.parametrize("texts, status", [
    ([cut(log_text(GOOD)), log_text(GOOD)], 0), ([log_text(GOOD), cut(log_text(GOOD))], 3),
    ([log_text("fact cpu other", BAD), log_text(GOOD)], 4)])
def test_no_run_of_a_log_is_dropped_in_silence(texts, status):
    assert report("check", "-", input="".join(texts)).status == status


def test_resuming_keeps_a_failure_and_takes_a_baseline(tmp_path):
    words = ["run", "model-a53", "--fault", "c3-no-flag", "--only", "pmu/overflow-flag/*", *SOME]
    whole = report(*words, "--log", tmp_path / "whole.log")
    (tmp_path / "cut.log").write_text(cut((tmp_path / "whole.log").read_text(), 4))
    resumed = report(*words, "--resume", tmp_path / "cut.log")
    assert (resumed.status, resumed.ids("fail")) == (1, ["pmu/overflow-flag/c3/cpu0"])
    assert resumed["summary"] == whole["summary"]
    assert report(*words, "--resume", tmp_path / "cut.log", "--baseline",
                  tmp_path / "whole.log").status == 0


@pytest.mark.parametrize("image, options, cause", [
    ("riscv64", SOME[:2], "its image is aarch64, not riscv64"),
    ("aarch64", SOME[:2], "its plan is"), ("aarch64", [*SOME, "--full"], "its plan is"),
    ("aarch64", [*SOME, "--shard", "1/2"], "its shard is")])
def test_a_command_that_prints_another_log_is_wrong_use(tmp_path, image, options, cause):
    pmuvet("run", "qemu-aarch64", *SOME, "--log", tmp_path / "old.log")
    run = pmuvet("run", "qemu-aarch64", "--image", image, *options,
                 "--exec", "cat old.log # {image}", "--log", "new.log", cwd=tmp_path)
    assert run.returncode == 2 and cause in run.stderr


@pytest.mark.parametrize("target, options", [
    ("model-a53", ["--counter", "c0"]), ("model-a53", ["--counter", "cycle,c3"]),
    *(pytest.param(*row, marks=pytest.mark.slow) for row in [
        ("model-sifive", ["--counter", "hpm3"]), ("model-skylake", ["--counter", "0-1"]),
        ("model-sifive-sbi", ["--counter", "hpm4"]), ("model-t2", ["--counter", "pic1"]),
        ("qemu-aarch64-smp", ["--cores", "boot"]), ("qemu-aarch64-smp", ["--cores", "1,3"]),
        ("qemu-riscv64-smp", ["--cores", "1"])])])
def test_a_healthy_part_of_a_run_is_no_regression_from_the_whole(tmp_path, target, options):
    whole = write_json(tmp_path / "whole.json", default_report(target))
    run = report("run", target, *options, "--baseline", whole)
    assert [change for change in run["baseline"]["changes"] if change["kind"] == "regression"] == []
    assert run.status == 0 and run["baseline"]["summary"]["unchanged"] > 10


@pytest.mark.slow
@pytest.mark.skipif("PMUVET_CORES" not in os.environ, reason="`make test-cores-full` runs it")
def test_the_report_of_256_cores_serves_as_a_baseline(tmp_path):
    pmuvet("run", "model-monaka", "--log", tmp_path / "one.log")
    bodies = re.findall(r"@pmu \d+ 0 (.*) \*", (tmp_path / "one.log").read_text())[:-1]
    turn = bodies.index("step inventory")
    head = [body for body in bodies[:turn] if not body.startswith("fact cores")]
    records = [(0, body) for body in [*head, "fact cores " + ",".join(map(str, range(256)))]]
    records += [(core, body.replace("/cpu0 ", f"/cpu{core} "))
                for core in range(256) for body in bodies[turn:]]
    records.append((255, f"end {len(records) + 1}"))
    (tmp_path / "all.log").write_text("".join(
        record(f"{number} {core} {body}") + "\n" for number, (core, body) in enumerate(records)))

    assert pmuvet("check", "all.log", "-o", "all.json", cwd=tmp_path).returncode == 0
    assert (tmp_path / "all.json").stat().st_size > 256 << 20
    run = pmuvet("diff", "all.json", "all.log", "--format", "json", cwd=tmp_path)
    changes = json.loads(run.stdout)
    assert (run.returncode, changes["changes"]) == (0, [])
    assert changes["tested"]["cores"]["tested"] == 256


@pytest.mark.parametrize("counts, status", [("instructions", 0), ("loads", 1)])
def test_the_users_expectation_is_used_where_an_event_counts_though_listed_as_not_modelled(
        tmp_path, counts, status):
    target = json.loads((ROOT / "qemu/targets/qemu-a53.json").read_text())
    path = write_json(tmp_path / "mine.json", {**target, "not_modelled": ["0x8"]})
    assert report("run", path, "--raw", f"0x8={counts}", "--only", "RAW_*").status == status


@pytest.mark.parametrize("lost", ["start", "fact part", "counter 1"])
@pytest.mark.parametrize("records, status", [
    ([BAD, *LOADS], 3), ([GOOD, *mine("loads", *counts(load=9, chase=4))], 3), ([GOOD, *LOADS], 0)])
def test_a_retry_does_not_make_up_for_a_failure_that_has_lost_its_facts(lost, records, status):
    first = [line for line in log_text(*records).splitlines(True) if f" 0 {lost} " not in line]
    assert report("check", "-", input="".join(first) + log_text(GOOD, *LOADS)).status == status


def against(folder, old, new, *options):
    (folder / "old").write_text(log_text(*old))
    return report("check", "-", "--baseline", folder / "old", *options, input=log_text(*new))


def test_a_baselines_failure_accepts_no_new_miss_and_no_required_one(tmp_path):
    plain, hung = event("U", 0x1c1, None), ["event 0x1c1 listed U", "abandoned it hung"]
    assert against(tmp_path, [BAD, *LOADS, *plain], [BAD, *LOADS, *hung]).status == 4
    assert against(tmp_path, [BAD, *LOADS, *hung], [BAD, *LOADS, *hung]).status == 0
    assert against(tmp_path, [BAD, *LOADS, *hung], [BAD, *LOADS, *hung], "--require=U").status == 4


@pytest.mark.parametrize("records, status", [
    (["event 0x6 absent A"], 1), (["event 0x6 listed A", "refused no such counter"], 1),
    (["event 0x6 listed A", "refused --counter leaves out the counters that can count it"], 0)])
def test_other_counters_excuse_only_what_they_leave_out(tmp_path, records, status):
    old = [*LOADS, *event("A", 0x6, "loads", load=8, chase=4)]
    assert against(tmp_path, old, ["scope counter=c0", "scope counter=c1", *LOADS,
                                   *records]).status == status


def test_an_event_that_is_blamed_on_its_counter_can_get_worse(tmp_path):
    old, new = ([BAD, *mine("loads", *counts("0", load=slope, chase=4))] for slope in (9, 900))
    assert (against(tmp_path, old, old).status, against(tmp_path, old, new).status) == (0, 1)


def test_a_counter_that_firmware_keeps_is_missed():
    text = log_text(GOOD, "check pmu/advertised/c7/cpu0 unchecked firmware was using it")
    assert report("check", "-", input=text).status == 4


def test_a_report_keeps_what_was_required(tmp_path):
    (tmp_path / "log").write_text(log_text(GOOD))
    assert pmuvet("check", "log", "--require=zz*", "-onew.json", cwd=tmp_path).returncode == 4
    assert pmuvet("diff", "log", "new.json", cwd=tmp_path).returncode == 4


@pytest.mark.parametrize("options, status", [
    (["--shard", "1/2", "--require", "typo*"], 2), (["--shard", "1/1", "--only", "pmu/typo*"], 4)])
def test_a_shard_does_not_hide_a_mistyped_glob(options, status):
    assert pmuvet("run", "qemu-a53", *SOME, *options).returncode == status


@pytest.mark.parametrize("scope, only, status", [
    ([], "MINE", 4), ([], "pmu/width/*", 0), (["scope counter=c0", "scope counter=c3"], "pmu/*", 4),
    (["scope counter=c0", "scope counter=c1"], "MINE", 0)])
def test_a_dead_counter_in_the_scope_is_missed_though_its_checks_are_left_out(scope, only, status):
    text = log_text(*scope, "counter 3 c3 32 0xff dead", GOOD, *LOADS)
    assert report("check", "-", "--only", only, input=text).status == status


def test_merging_keeps_the_value_that_is_furthest_off(tmp_path):
    bad, worse = log_text(BAD), log_text(BAD.replace("31", "8"))
    (tmp_path / "old").write_text(bad)
    for text in bad + worse, worse + bad:
        assert report("check", "-", "--baseline", tmp_path / "old", input=text).status == 1


def test_a_stale_log_of_the_same_plan_is_not_taken_for_the_run(tmp_path):
    words = ["run", "qemu-a53", *SOME, "--exec", '"$PROGRAM" -M virt -cpu cortex-a53 -display none '
             "-icount shift=0 -nic none -serial file:console -kernel {image}; cat console"]
    runs = [pmuvet(*words, cwd=tmp_path, env={**os.environ, "PROGRAM": program})
            for program in ("qemu-system-aarch64", "false")]
    assert [run.returncode for run in runs] == [0, 2] and "an earlier run" in runs[1].stderr


@pytest.mark.parametrize("term, options, status", [
    ("only=pmu/width/*", "--require pmu/*", 4), ("only=pmu/*", "--require pmu/width/*", 0),
    ("only=pmu/width/*", "--require * --only pmu/width/*", 0),
    ("only=pmu/width/*", "--require * --only pmu/*", 4), ("only=event/*", "--require MI*", 0),
    ("skip=pmu/wrap/*", "--require pmu/*", 4), ("skip=pmu/wrap/*", "--require pmu/width/*", 0),
    ("skip=pmu/wrap/*", "--require pmu/* --skip pmu/wrap/*", 0), ("skip=B", "--require event/*", 4),
    ("counter=c0", "--require pmu/*", 4), ("counter=c0", "--require pmu/*/c0/*", 0),
    ("cores=0", "--require MINE", 4), ("cores=0", "--require MINE --cores 0", 0)])
def test_a_narrowed_log_does_not_meet_a_wider_requirement(term, options, status):
    text = log_text(f"scope {escaped(term)}", GOOD, *LOADS)
    assert report("check", "-", *options.split(), input=text).status == status


@pytest.mark.parametrize("required", ["pmu/wrap/*", "pmu/wrap/c0/cpu0"])
def test_a_requirement_outside_the_scope_is_missed_once_and_names_the_scope(required):
    text = log_text(f"scope {escaped('only=pmu/width/*')}", GOOD)
    missed, = report("check", "-", "--require", required, input=text)["missed"]
    assert "only=pmu/width/*" in missed and "Ids look like" not in missed


def test_what_is_named_as_not_tested_can_be_given_to_skip():
    text = log_text("counter 3 c3 32 0xff untried", GOOD, "check pmu/wrap/c3/cpu0 unchecked idle",
                    "check pmu/chain/all/cpu0 unchecked trapped to EL2")
    names = [line.split(":")[0] for line in report("check", "-", input=text)["missed"]]
    assert len(names) == 2
    assert report("check", "-", *(f"--skip={name}" for name in names), input=text).status == 0


def test_events_that_the_chosen_counters_cannot_count_are_not_in_the_scope():
    assert report("run", "model-sifive", "--cpu", "common", "--counter", "hpm5").status == 0
