/* global REPORT, VERDICTS, STRENGTHS, element, section, table, badge, figure, terms, commandBlock,
   resultLink, groupBy, shortList, ROWS, CORES, idOn, rowName, resultCount, coresText, explore */
/* exported heading, summary, failures, baseline, coverage, errata, platform */

const EVIDENCE = {
  hardware: "Counted on hardware",
  rtl: "Counted on RTL, in simulation",
  emulator: "Counted in an emulator, not on hardware",
  model: "Counted against a model, not on hardware",
};

function shortTable(headings, items, cellsOf) {
  return shortList(items, shown => table(headings, shown.map(cellsOf)));
}

function heading() {
  const facts = REPORT.facts;
  const doubtful = REPORT.status || REPORT.warnings.length;
  const tone = REPORT.status === 1 ? "fail" : doubtful ? "known" : "pass";
  const caveats = [
    REPORT.runs_merged.length && `in ${REPORT.runs_merged.length} merged runs`,
    REPORT.runs > 1 && !REPORT.runs_merged.length && `in run ${REPORT.run} of ${REPORT.runs}`,
    !REPORT.status && REPORT.summary.fail && `with ${REPORT.summary.fail} failing as before`,
    !REPORT.status && REPORT.summary.known && `with ${REPORT.summary.known} known to deviate`,
    REPORT.summary_line.split("; ").pop(),
  ];
  const scope = [facts.selection, facts.checked].filter(Boolean).join(", then ").trim();

  return element("header", {},
      element("div", {},
          element("p", {class: "kicker"}, "pmuvet \u00b7 performance counter validation"),
          element("h1", {}, facts.target || facts.board || facts.image || "Unknown image"), terms([
            ["Evidence", EVIDENCE[REPORT.evidence] || "The log does not say"], ["CPU", facts.cpu],
            ["Revision", facts.revision], ["Board", REPORT.board], ["Image", REPORT.image],
            ["Event table", REPORT.table], ["Date", REPORT.date], ["Label", REPORT.label],
            ["Mode", facts.mode], ["Counted in", facts["counted-in"]],
            ["Injected fault", facts.fault],
            ["Scope", facts.narrowed && `Part of the suite${scope ? ": " + scope : ""}`]
          ])),
      element("p", {id: "outcome", class: tone}, REPORT.outcome,
          caveats.map(text => text && element("small", {}, text))));
}

function notices() {
  const notice = (title, ...body) =>
      element("div", {class: "notice", role: "alert"}, element("strong", {}, title), body);

  const causes = REPORT.causes.map(cause => cause.text);
  const failuresOf = ({example, failures: count}) =>
      example && element("p", {}, `Failures: ${figure(count)}. See `, resultLink(example));

  return [
    REPORT.missed.length && notice("Not tested", REPORT.missed.map(text => element("p", {}, text))),
    REPORT.warnings.filter(text => !causes.includes(text))
        .map(text => notice("Warning", element("p", {}, text))),
    REPORT.no_pmu && notice("There is no PMU", element("p", {}, REPORT.no_pmu)),
    REPORT.damage.length &&
        notice("Incomplete: this is about the log, and says nothing of the PMU",
            REPORT.damage.map(text => element("p", {}, text)),
            REPORT.rerun &&
                [element("p", {}, "To run what is missing:"), commandBlock(REPORT.rerun)],
            REPORT.rerun_past_hang &&
                [
                  element("p", {}, "Or, if the target hangs there, to go on past that step:"),
                  commandBlock(REPORT.rerun_past_hang)
                ]),
    REPORT.causes.map(cause => notice("Cause", element("p", {}, cause.text), failuresOf(cause),
                          cause.advice && element("p", {}, cause.advice))),
  ];
}

function summary() {
  const tile = verdict => element("button", {
    class: `tile ${verdict}${REPORT.summary[verdict] ? "" : " none"}`,
    click: () => explore({verdict})
  },
      element("b", {}, figure(REPORT.summary[verdict])), badge(verdict),
      element("small", {}, VERDICTS[verdict].meaning));

  return section("summary", "Summary", notices(),
      element("div", {class: "tiles"}, ["pass", "fail", "known", "unchecked", "skip"].map(tile)));
}

// A cell for each core, with the number of its failures.
function failuresByCore(failed) {
  const counts = new Map(CORES.map(core => [core, 0]));
  const cell = ([core, count]) => element("button", {
    class: count ? "fail" : "skip",
    tabindex: count ? 0 : -1,
    "aria-label": `core ${core}: ${count} failed`,
    click: () => explore({core: String(core), verdict: count && "fail"})
  },
      element("small", {}, `cpu${core}`),
      element("b", {}, count ? `${VERDICTS.fail.sign} ${count}` : "0"));

  failed.forEach(row => row.cores.forEach(core => counts.set(core, counts.get(core) + 1)));
  return [
    element("h3", {}, "Failures on each core"),
    element("div", {id: "by-core"}, [...counts].map(cell))
  ];
}

function failures() {
  const failed = ROWS.filter(row => row.result.verdict === "fail");
  const several = CORES.length > 1;
  const cellsOf = row => {
    const {result, cores} = row;
    const first = result.observations.find(observation => !observation.held) || {};

    return [
      resultLink(idOn(row, cores[0]), {}, rowName(row)), ...several ? [coresText(cores)] : [],
      result.event ? `${result.reason}, in ${first.kernel}` : first.what, first.expected,
      [
        first.measured, first.detail && `, ${first.detail}`,
        row.variants.length > 1 && element("small", {}, ` on core ${cores[0]}`)
      ]
    ];
  };

  return failed.length &&
      section("failures", "Failures",
          shortTable(["Result", ...several ? ["On"] : [], "What", "Expected", "Measured"], failed,
              cellsOf),
          several && failuresByCore(failed));
}

function baseline() {
  if (!REPORT.baseline) {
    return null;
  }

  const {old, summary: counts, facts, changes} = REPORT.baseline;
  const kinds = Object.keys(counts).filter(kind => kind !== "unchanged");
  const side = verdict => verdict ? badge(verdict) : "absent";
  const sorted = kinds.flatMap(kind => changes.filter(change => change.kind === kind));

  return section("baseline", "Against the baseline", terms([
    ["Baseline", old], ...Object.entries(counts).map(([kind,
      count]) => [kind, (count || kind === "regression") && figure(count)])
  ]),
      facts.length &&
          table(
              ["Fact", "Before", "After"], facts.map(fact => [fact.name, fact.before, fact.after])),
      sorted.length &&
          shortTable(["Change", "Result", "Before", "After", "Detail"], sorted,
              change => [element("b", {class: change.kind}, change.kind),
                  change.after ? resultLink(change.id) : change.id, side(change.before),
                  side(change.after), change.detail]));
}

function bars(title, rows) {
  const total = rows.reduce((sum, row) => sum + row.count, 0);
  const bar = row => element("button", {class: "bar", click: () => explore(row.filter)},
      element("span", {}, element("b", {}, row.name), " ", element("small", {}, row.meaning)),
      element("span", {class: "track"},
          row.count && element("i", {class: row.tone, style: `width:${100 * row.count / total}%`})),
      element("b", {}, figure(row.count)));

  return element("div", {class: "card"}, element("h3", {}, title), rows.map(bar));
}

function coverageOf(kind, rows) {
  const count = (verdict, strength) => resultCount(rows.filter(
      ({result}) => result.verdict === verdict && (!strength || result.strength === strength)));
  const row = verdict =>
      ({name: verdict, tone: verdict, count: count(verdict), filter: {kind, verdict}});
  const passes =
      kind === "check" ? [row("pass")] : Object.entries(STRENGTHS).map(([strength, meaning]) => ({
        name: strength,
        meaning,
        tone: `pass ${strength}`,
        count: count("pass", strength),
        filter: {kind, verdict: "pass", strength}
      }));
  const judged = count("pass") + count("fail") + count("known");

  return bars(`${kind === "check" ? "Counter mechanics" : "Events"}: ` +
          `${figure(judged)} of ${figure(resultCount(rows))} judged`,
      [...passes, ...["fail", "known", "unchecked", "skip"].map(row)]);
}

// One doubt is one reason, whichever kernel raised it.
function withoutKernel(reason) {
  return reason.split(", in the kernel ")[0];
}

function coverage() {
  const open = ROWS.filter(({result}) => ["unchecked", "skip"].includes(result.verdict));
  const groups = groupBy(open, ({result}) => result.verdict + withoutKernel(result.reason));
  const summaryOf = rows => ({
    verdict: rows[0].result.verdict,
    reason: withoutKernel(rows[0].result.reason),
    count: resultCount(rows)
  });
  const reasons = [...groups.values()].map(summaryOf).sort(
      (one, other) => other.verdict.localeCompare(one.verdict) || other.count - one.count);
  const cellsOf = ({verdict, reason, count}) => [badge(verdict),
      element("button", {class: "link", click: () => explore({verdict, search: reason})}, reason),
      figure(count)];

  return section("coverage", "Coverage",
      element("div", {class: "columns"}, coverageOf("event", ROWS.filter(row => row.result.event)),
          coverageOf("check", ROWS.filter(row => !row.result.event))),
      reasons.length && [
        element("h3", {}, "What was not judged, and why"),
        shortTable(["Verdict", "Reason", "Results"], reasons, cellsOf)
      ]);
}

function errata() {
  const names = (result, {id}) => [...result.errata, ...result.resembles || []].includes(id);
  const cellsOf =
      erratum => [element("button", {class: "link", click: () => explore({search: erratum.id})},
                      erratum.id),
          [
            erratum.lacking &&
                `Only resembled, since the run does not give the fact ${erratum.lacking}: `,
            erratum.summary, element("br"), element("small", {}, erratum.reference)
          ],
          figure(resultCount(ROWS.filter(row => names(row.result, erratum))))];

  return (REPORT.errata.length || REPORT.stale_errata.length) &&
      section("errata", "Errata",
          REPORT.errata.length &&
              table(["Erratum", "Deviation", "Results"], REPORT.errata.map(cellsOf)),
          REPORT.stale_errata.length &&
              element(
                  "p", {}, `These apply but no longer show: ${REPORT.stale_errata.join(", ")}.`));
}

function platform() {
  const card = (title, pairs) =>
      pairs.length && element("div", {class: "card"}, element("h3", {}, title), terms(pairs));
  const names =
      (groups, nameOf) => [...groups].map(([key, items]) => [key, items.map(nameOf).join(", ")]);

  return section("platform", "Platform",
      element("div", {class: "columns"}, card("Facts", Object.entries(REPORT.facts)),
          card("Registers at entry", Object.entries(REPORT.state)),
          card("Counters",
              names(groupBy(REPORT.counters, counter => `${counter.width} bits, ${counter.life}`),
                  counter => counter.name)),
          card("Kernels left out",
              names(groupBy(Object.entries(REPORT.kernels_left_out), pair => pair[1]),
                  pair => pair[0]))));
}
