/* exported WHOLE, REPORT, VERDICTS, STRENGTHS, element, drawing, section, table, badge, figure,
   terms, commandBlock, resultLink, groupBy, shortList */
"use strict";

const WHOLE = JSON.parse(document.getElementById("report").textContent);

// Of several targets the address picks one, as report.html?target=NAME. Without it there is none.
const REPORT = WHOLE.targets ?
    WHOLE.targets.find(report => report.rows &&
            report.target === new URLSearchParams(location.search).get("target")) :
    WHOLE;

// Worst first. Each has a sign, so that colour alone never carries a verdict.
const VERDICTS = {
  fail: {sign: "\u2715", meaning: "the expectation did not hold"},
  known: {sign: "!", meaning: "deviates just as an erratum describes"},
  unchecked: {sign: "?", meaning: "measured, but not judged"},
  pass: {sign: "\u2713", meaning: "the expectation held"},
  skip: {sign: "\u2013", meaning: "absent, refused or not modelled"},
};

const STRENGTHS = {
  exact: "on the expected line",
  bound: "within what its definition allows",
  relation: "agrees with other events",
  trend: "moves when provoked",
};

const ITEMS_SHOWN = 12;
const ITEMS_ADDED = 500;

// Strings become text nodes, and nothing in this page is ever parsed as HTML.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      node.addEventListener(name, value);
    } else {
      node.setAttribute(name, value);
    }
  }
  for (const child of children.flat(Infinity)) {
    if (child) {
      node.append(child);
    }
  }
  return node;
}

function element(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

function drawing(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function section(id, title, ...children) {
  return element("section", {id, "aria-label": title}, element("h2", {}, title), children);
}

function table(headings, rows) {
  const row = (tag, cells) => element("tr", {}, cells.map(cell => element(tag, {}, cell)));

  return element("table", {class: "list"}, element("thead", {}, row("th", headings)),
      element("tbody", {}, rows.map(cells => row("td", cells))));
}

// Shows the first items, and a batch more each time that it is asked. `show` makes the nodes.
function shortList(items, show) {
  const holder = element("div", {tabindex: -1});
  const showUpTo = count => {
    const left = items.length - count;
    const more = () => {
      showUpTo(count + ITEMS_ADDED);
      holder.focus({preventScroll: true});
    };

    holder.replaceChildren(element("div", {}, show(items.slice(0, count)),
        left > 0 &&
            element("button", {class: "more", click: more},
                left > ITEMS_ADDED ? `Show ${ITEMS_ADDED} more of ${figure(items.length)}` :
                                     `Show all ${items.length}`)));
  };

  showUpTo(ITEMS_SHOWN);
  return holder;
}

function terms(pairs) {
  return element("dl", {}, pairs.filter(([, value]) => value).map(([name,
    value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value))));
}

function badge(verdict) {
  return element("span", {class: `badge ${verdict}`}, `${VERDICTS[verdict].sign} ${verdict}`);
}

function figure(number) {
  return Number(number.toPrecision(6)).toLocaleString("en", {maximumFractionDigits: 4});
}

function commandBlock(command) {
  return element("code", {class: "command"}, command);
}

function resultLink(id, attributes = {}, label = id) {
  return element("a", {href: `#result=${encodeURIComponent(id)}`, ...attributes}, label);
}

function groupBy(items, keyOf) {
  const groups = new Map();

  for (const item of items) {
    const key = keyOf(item);

    groups.set(key, groups.get(key) || []).get(key).push(item);
  }
  return groups;
}
