/* global element, drawing, figure */
/* exported plot, expectedText */

const PLOT = {
  width: 260,
  height: 170,
  left: 46,
  right: 12,
  top: 10,
  bottom: 34
};

function expectedText({low, high}) {
  if (high === null) {
    return `at least ${figure(low)}`;
  }
  return low === high ? figure(low) : `${figure(low)} to ${figure(high)}`;
}

// The expected line goes through the first count, as the harness adds a constant to each.
function expectedEnds({counts, expected}) {
  const first = counts[0];
  const span = counts[counts.length - 1].passes - first.passes;

  return expected && {
    low: first.least + expected.low * span,
    high: expected.high === null ? Infinity : first.least + expected.high * span
  };
}

function ticks(most) {
  const unit = 10 ** Math.floor(Math.log10(most / 3));
  const step = Math.max(1, unit * [1, 2, 5, 10].find(factor => 4 * factor * unit >= most));

  return Array.from({length: Math.ceil(most / step) + 1}, (_, index) => index * step);
}

function scales(counts, ends) {
  const limits = ends ? [ends.low, ends.high].filter(Number.isFinite) : [];
  const marks = ticks(Math.max(4, ...limits, ...counts.map(count => count.most)));
  const top = marks[marks.length - 1];
  const longest = counts[counts.length - 1].passes;

  return {
    marks,
    x: passes => PLOT.left + (PLOT.width - PLOT.left - PLOT.right) * passes / longest,
    y: count => PLOT.top + (PLOT.height - PLOT.top - PLOT.bottom) * (1 - Math.min(count, top) / top)
  };
}

function axes(counts, {marks, x, y}) {
  const label = (left, top, anchor, text) =>
      drawing("text", {x: left, y: top, "text-anchor": anchor}, text);

  return [
    marks.map(mark => [drawing("line", {
      class: "rule",
      x1: PLOT.left,
      x2: PLOT.width - PLOT.right,
      y1: y(mark),
      y2: y(mark)
    }),
                  label(PLOT.left - 6, y(mark) + 3, "end",
                      mark.toLocaleString("en", {notation: "compact"}))]),
    counts.map(count => label(x(count.passes), y(0) + 15, "middle", String(count.passes))),
    label((PLOT.left + PLOT.width) / 2, PLOT.height - 3, "middle", "loop length, in passes"),
    drawing("text", {transform: `translate(9 ${y(0) / 2}) rotate(-90)`, "text-anchor": "middle"},
        "count"),
  ];
}

function expectedShape(counts, ends, {x, y}) {
  const start = [x(counts[0].passes), y(counts[0].least)];
  const right = x(counts[counts.length - 1].passes);
  const corner = ends.high === Infinity ? [start[0], y(Infinity)] : start;

  return [
    drawing("polygon",
        {class: "allowed", points: [start, [right, y(ends.low)], [right, y(ends.high)], corner]}),
    [...new Set([ends.low, ends.high])]
        .filter(Number.isFinite)
        .map(end => drawing("polyline", {class: "expected", points: [start, [right, y(end)]]})),
  ];
}

function measuredShape(counts, {x, y}) {
  return [
    drawing("polyline",
        {class: "measured", points: counts.map(count => [x(count.passes), y(count.least)])}),
    counts.map(({passes,
      least,
      most}) => [drawing("line",
                     {class: "measured", x1: x(passes), x2: x(passes), y1: y(least), y2: y(most)}),
                   drawing("circle", {cx: x(passes), cy: y(least), r: 3.5},
                       drawing("title", {},
                           `${least}${most > least ? ` to ${most}` : ""} in ${passes} passes`))]),
  ];
}

function plot(measurement, broken) {
  const {kernel, counters, counts, expected} = measurement;
  const ends = expectedEnds(measurement);
  const scale = scales(counts, ends);
  const words = `${figure(measurement.per_pass)} a pass` +
      (expected ? `, expected ${expectedText(expected)}` : "");

  return element("figure", {class: broken ? "broken" : ""},
      element("figcaption", {}, element("b", {}, broken && "\u2715 ", kernel), " ",
          element("small", {}, `on ${counters.join(", ")}`), element("br"), words),
      drawing("svg", {
        viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
        role: "img",
        "aria-label":
            `${kernel}: ${counts.map(count => `${count.least} in ${count.passes}`).join(", ")}`
      },
          axes(counts, scale), ends && expectedShape(counts, ends, scale),
          measuredShape(counts, scale)));
}
