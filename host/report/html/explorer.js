/* global VERDICTS, STRENGTHS, element, section, badge, figure, detail, ROWS, CORES, idOn, rowName,
   resultOn, resultCount, coresText */
/* exported explorer, explore, reveal */

// Rows are made a batch at a time, so that thousands of results cost no more than hundreds.
const BATCH = 200;

const ENTRIES = Object.keys(VERDICTS).flatMap(
    verdict => ROWS.filter(row => row.result.verdict === verdict).map(row => ({
      row,
      verdict,
      kind: row.result.event ? "event" : "check",
      strength: row.result.strength,
      words: [
        rowName(row), row.result.reason, row.result.code, row.result.expectation,
        ...row.result.errata
      ].join(" ").toLowerCase(),
    })));

function choice(label, values) {
  return element("select", {"aria-label": label, change: () => refilter()},
      element("option", {value: ""}, `Any ${label}`),
      values.map(value => element("option", {}, value)));
}

const controls = {
  search: element("input", {
    type: "search",
    id: "search",
    "aria-label": "Search results",
    placeholder: "Search names, codes, reasons and errata ( / )",
    input: () => refilter(),
    keydown: event => event.key === "Enter" && list.focus()
  }),
  verdict: choice("verdict", Object.keys(VERDICTS)),
  kind: choice("kind", ["event", "check"]),
  strength: choice("strength", Object.keys(STRENGTHS)),
  core: choice("core", CORES.map(String)),
};
const tally = element("output", {id: "tally"});
const pane = element(
    "div", {id: "detail", class: "card", tabindex: 0, role: "region", "aria-label": "Detail"});
const list = element("div", {
  id: "list",
  role: "listbox",
  tabindex: 0,
  "aria-label": "Results",
  keydown: moveInList,
  scroll: () =>
      list.scrollTop + 2 * list.clientHeight > list.scrollHeight && extend(list.children.length)
});
let matches = [];
let selected = 0;
let onlyCore = null;

// Where a filter names a core, a row stands for that core alone.
function listRow({row}, index) {
  const shared = onlyCore === null && row.cores.length > 1;
  const result = resultOn(row, firstCore(row));

  return element("div", {role: "option", id: `row-${index}`, click: () => select(index)},
      badge(result.verdict), element("b", {}, shared ? rowName(row) : result.id),
      element("small", {}, shared && element("em", {}, `${coresText(row.cores)} \u00b7 `),
          result.reason));
}

function firstCore(row) {
  return onlyCore === null ? row.cores[0] : onlyCore;
}

// The detail is of one core, and a menu leads to the row's others.
function rowDetail(row) {
  const body = element("div");
  const show = core => body.replaceChildren(element("div", {}, detail(resultOn(row, core))));
  const menu = row.cores.length > 1 &&
      element("select", {change: event => show(Number(event.target.value))},
          row.cores.map(core => element("option", {}, String(core))));

  show(firstCore(row));
  if (!menu) {
    return body;
  }
  menu.value = firstCore(row);
  return [
    element("label", {class: "shared"},
        element("small", {}, `This verdict holds on ${coresText(row.cores)}`,
            row.variants.length > 1 ? ". Their details differ." : ", with the same details."),
        " Core ", menu),
    body
  ];
}

function extend(past) {
  for (let index = list.children.length; index < Math.min(past + BATCH, matches.length); index++) {
    list.append(listRow(matches[index], index));
  }
}

function select(index) {
  if (index >= list.children.length) {
    extend(index);
  }
  if (list.children[selected]) {
    list.children[selected].removeAttribute("aria-selected");
  }

  const row = list.children[selected = index];

  pane.replaceChildren(
      element("div", {}, row ? rowDetail(matches[index].row) : "No result matches."));
  if (row) {
    row.setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", row.id);
    list.scrollTop = Math.max(Math.min(list.scrollTop, row.offsetTop),
        row.offsetTop + row.offsetHeight - list.clientHeight);
  }
}

function moveInList(event) {
  const step = {
    ArrowUp: -1,
    ArrowDown: 1,
    PageUp: -10,
    PageDown: 10,
    Home: -Infinity,
    End: Infinity
  }[event.key];

  if (step) {
    event.preventDefault();
    select(Math.max(0, Math.min(matches.length - 1, selected + step)));
  }
}

// A word such as cpu7, or an id that ends in it, names a core as the menu does.
function readSearch(text) {
  const parts = text.toLowerCase().split(/\s+/).map(
      word => word.match(/^(?:(.*\/)?cpu(\d+|\*)|(.*))$/).slice(1));

  return {
    words: parts.map(([stem, , word]) => stem || word || ""),
    cores: parts.map(([, core]) => core).filter(core => core && core !== "*")
  };
}

function refilter() {
  const {search, core, ...menus} = controls;
  const {words, cores} = readSearch(search.value);
  const wanted = [...cores, core.value].filter(Boolean).map(Number);
  const set =
      Object.entries(menus).map(([name, menu]) => [name, menu.value]).filter(([, value]) => value);

  onlyCore = wanted.length ? wanted[0] : null;
  matches = ENTRIES.filter(entry => words.every(word => entry.words.includes(word)) &&
          set.every(([name, value]) => entry[name] === value) &&
          wanted.every(number => number === onlyCore && entry.row.cores.includes(number)));

  const count = wanted.length ? matches.length : resultCount(matches.map(entry => entry.row));

  tally.textContent = `${figure(count)} of ${figure(resultCount(ROWS))}`;
  list.replaceChildren();
  select(0);
}

function explore(filter) {
  for (const [name, control] of Object.entries(controls)) {
    control.value = filter[name] || "";
  }
  refilter();
  list.focus({preventScroll: true});
  document.getElementById("results").scrollIntoView();
}

function reveal(id) {
  explore({search: id});
  select(Math.max(0, matches.findIndex(entry => idOn(entry.row, onlyCore) === id)));
}

// It opens on the first failure or else on the first event that was judged, which has plots.
function explorer(parent) {
  parent.append(section("results", "Results",
      element("div", {class: "controls"}, Object.values(controls), tally),
      element("div", {class: "panes"}, list, pane)));
  refilter();
  select(Math.max(0, matches.findIndex(({verdict,
    kind}) => verdict === "fail" || (kind === "event" && ["pass", "known"].includes(verdict)))));
}
