/* global REPORT, STRENGTHS, element, table, badge, terms, commandBlock, plot */
/* exported detail */

const PLOTS_SHOWN = 6;

// What broke comes first, then what moved the event most.
function plots(result) {
  const broken = measurement => result.observations.some(observation => !observation.held &&
          observation.kernel === measurement.kernel &&
          (observation.counter || "")
              .split(", ")
              .some(name => measurement.counters.includes(name)));
  const sorted = [...result.measurements].sort(
      (one, other) => broken(other) - broken(one) || other.per_pass - one.per_pass);
  const draw = measurements =>
      measurements.map(measurement => plot(measurement, broken(measurement)));
  const holder = element("div", {class: "plots", tabindex: -1}, draw(sorted.slice(0, PLOTS_SHOWN)));
  const showAll = event => {
    holder.append(...draw(sorted.slice(PLOTS_SHOWN)));
    holder.focus({preventScroll: true});
    event.target.remove();
  };

  return [
    element("p", {class: "legend"}, element("i", {class: "measured"}),
        "measured, with the spread of repeats", element("i", {class: "expected"}), "expected"),
    holder,
    sorted.length > PLOTS_SHOWN &&
        element("button", {class: "more", click: showAll}, `Show all ${sorted.length} plots`),
  ];
}

function observations(result) {
  return table([result.event ? "Kernel" : "Statement", "Expected", "Measured", "Held"],
      result.observations.map(
          each => [each.what || `${each.kernel} on ${each.counter}`, each.expected,
              [each.measured, each.detail].filter(Boolean).join(", "), each.held ? "yes" : "no"]));
}

function sequence(result) {
  const details = result.sequence_details;

  if (!details) {
    return [];
  }
  return [
    [
      details.shortest ? "Shortest sequence" : "Sequence",
      element("pre", {}, result.sequence.join("\n"))
    ],
    ["In each pass", `expected ${details.expected}, measured ${details.measured}`],
    [details.shortest ? "Run it" : "Shrink it", commandBlock(details.repeat)],
    ["Cycles in that run", details.cycles && details.cycles.join(" to ")]
  ];
}

function detail(result) {
  const errata = (label, ids) => REPORT.errata.filter(erratum => (ids || []).includes(erratum.id))
                                     .map(erratum => [label, `${erratum.id}: ${erratum.summary}`]);

  return [
    element("h3", {}, badge(result.verdict), " ", result.id),
    terms([
      ["Reason", result.reason], ["Code", result.code], ["Should count", result.expectation],
      [
        "Strength",
        result.verdict === "pass" && result.strength &&
            `${result.strength}: ${STRENGTHS[result.strength]}`
      ],
      ["It seems that it", result.seems], ["Rests on", result.clause || result.source],
      ["Notes", result.choices.join(", ")], ...errata("Erratum", result.errata),
      ...errata("It resembles", result.resembles),
      ["Errata listed against it", result.table_errata],
      ["It failed in", (result.runs || []).join(" and in ")], ...sequence(result),
      ["Repeat", result.repeat && commandBlock(result.repeat)]
    ]),
    result.event && result.measurements.length && plots(result),
    result.observations.length && observations(result),
  ];
}
