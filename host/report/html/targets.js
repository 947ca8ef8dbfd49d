/* global WHOLE, element, section, table, terms */
/* exported targetsPage */

// The first page of a report of several targets.
function targetsPage() {
  const tone = status => ["pass", "fail", "fail"][status] || "known";
  const cellsOf = ({target, status, rows, image, table: events, summary_line: line}) => {
    const [, outcome, rest] = line.match(/^(.*?): (.*)$/s);

    return [
      rows ? element("a", {href: `?target=${encodeURIComponent(target)}`}, target) : target,
      element("b", {class: status ? "regression" : "improvement"}, outcome), rest, image, events
    ];
  };

  document.body.append(
      element("header", {},
          element("div", {},
              element("p", {class: "kicker"}, "pmuvet \u00b7 performance counter validation"),
              element("h1", {}, `${WHOLE.targets.length} targets`),
              element("p", {}, WHOLE.summary_line),
              terms([["Date", WHOLE.date], ["Label", WHOLE.label]])),
          element("p", {id: "outcome", class: tone(WHOLE.status)}, WHOLE.outcome)),
      element("main", {},
          section("targets", "Targets",
              table(["Target", "Outcome", "Results", "Image", "Table"],
                  WHOLE.targets.map(cellsOf)))));
  document.getElementById("plain").remove();
}
