/* global REPORT, VERDICTS, element, section, badge, resultLink, groupBy, shortList, ROWS, CORES,
   resultOn, coreRanges */
/* exported grids */

const GRIDS_OPENED = 3;

const ARROWS = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0]
};

// A grid is one stop for Tab. The arrow keys move inside it, over any empty cells.
function moveInGrid(event) {
  const step = ARROWS[event.key];
  const rows = [...event.currentTarget.querySelectorAll("tbody tr")];
  const cell = event.target.closest("td");

  if (!step || !cell) {
    return;
  }
  event.preventDefault();
  for (let row = rows.indexOf(cell.parentNode) + step[0], column = cell.cellIndex + step[1];
       rows[row] && rows[row].cells[column]; row += step[0], column += step[1]) {
    const link =
        step[0] ? nearestLink(rows[row], column) : rows[row].cells[column].querySelector("a");

    if (link) {
      event.target.tabIndex = -1;
      link.tabIndex = 0;
      link.focus();
      return;
    }
  }
}

function nearestLink(row, column) {
  const distance = link => Math.abs(link.parentNode.cellIndex - column);

  return [...row.querySelectorAll("a")].sort((one, other) => distance(one) - distance(other))[0];
}

function gridCell(result) {
  return element("td", {},
      result &&
          resultLink(result.id, {
            class: `cell ${result.verdict}`,
            tabindex: -1,
            title: `${result.id}: ${result.reason}`,
            "aria-label": `${result.id}: ${result.verdict}`
          },
              VERDICTS[result.verdict].sign));
}

function gridTable(counters, rows) {
  const line = ([property, results]) => {
    const byCounter = new Map(results.map(result => [result.counter, result]));

    return element("tr", {}, element("th", {scope: "row", title: property}, property),
        counters.map(counter => gridCell(byCounter.get(counter))));
  };

  return element("table", {class: "grid"},
      element("thead", {},
          element("tr", {}, element("td"),
              counters.map(
                  counter => element("th", {scope: "col"}, element("span", {}, counter))))),
      element("tbody", {}, rows.map(line)));
}

// In as many columns as fit side by side, each with the counters' names above it.
function gridBody(checks) {
  const known = ["all", ...REPORT.counters.map(counter => counter.name)];
  const used = new Set(checks.map(result => result.counter));
  const counters = [...new Set([...known, ...used])].filter(name => used.has(name));
  const rows = [...groupBy(checks, result => result.property)];
  const parts =
      Math.max(1, Math.min(Math.floor(48 / (counters.length + 8)), Math.ceil(rows.length / 8)));
  const height = Math.ceil(rows.length / parts);
  const body = element("div", {class: "grids", keydown: moveInGrid},
      Array.from({length: parts},
          (_, part) => gridTable(counters, rows.slice(part * height, (part + 1) * height))));

  body.querySelector("a").tabIndex = 0;
  return body;
}

function gridOf(checks) {
  const idle = new Set([
    ...groupBy(checks, result => result.property)
  ].filter(([, results]) => results.every(result => result.verdict ===
                   "skip")).map(([name]) => name));
  const ran = checks.filter(result => !idle.has(result.property));
  const holder = element("div", {}, ran.length && gridBody(ran));
  const toggle = event => {
    const shown = event.target.checked ? checks : ran;

    holder.replaceChildren(shown.length ? gridBody(shown) : "");
  };

  return element("div", {}, holder,
      idle.size &&
          element("label", {}, element("input", {type: "checkbox", change: toggle}),
              ` Show the ${idle.size} checks that were skipped on every counter`));
}

// The cells lead to the first of the cores. A closed card has no grid yet.
function coreCard({cores, fails}, index, checks) {
  const rows = checks.filter(row => row.cores.includes(cores[0]));
  const byVerdict = groupBy(rows, row => row.result.verdict);
  const draw = () => card.open && card.children.length === 1 &&
      card.append(gridOf(rows.map(row => resultOn(row, cores[0]))));
  const card = element("details", {class: "card core", toggle: draw},
      element("summary", {},
          element("b", {}, `${cores.length > 1 ? "Cores" : "Core"} ${coreRanges(cores)}`),
          Object.keys(VERDICTS).map(verdict => byVerdict.has(verdict) &&
                  element("span", {}, badge(verdict), ` ${byVerdict.get(verdict).length}`)),
          cores.length > 1 && element("span", {}, element("small", {}, "on each"))));

  card.open = index === 0 || (fails && index < GRIDS_OPENED);
  draw();
  return card;
}

// Cores on which each check has the same verdict. Those with a failure come first.
function alikeCores(checks) {
  const marks = new Map();
  const failing = new Set();

  for (const [cores, rows] of groupBy(checks, row => row.cores)) {
    const own = cores.length < CORES.length ? rows.map(row => row.stem + row.result.verdict) : [];
    const fails = rows.some(row => row.result.verdict === "fail");

    for (const core of cores) {
      marks.set(core, (marks.get(core) || []).concat(own));
      if (fails) {
        failing.add(core);
      }
    }
  }
  return [
    ...groupBy(CORES.filter(core => marks.has(core)), core => marks.get(core).sort().join("\n"))
        .values()
  ].map(cores => ({cores, fails: failing.has(cores[0])}))
      .sort((one, other) => other.fails - one.fails);
}

function grids() {
  const checks = ROWS.filter(row => !row.result.event);

  return checks.length &&
      section("mechanics", "Mechanics",
          shortList(alikeCores(checks),
              shown => shown.map((alike, index) => coreCard(alike, index, checks))));
}
