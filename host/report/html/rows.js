/* global REPORT */
/* exported ROWS, CORES, idOn, rowName, resultOn, resultCount, coresText, coreRanges */

// A row is one check or event on the cores that came to the same end. html_rows.c has the format.

const EXPANDED = new Map();

// From "0-2,7" to [0, 1, 2, 7]. Most rows have the same cores, and so share one array.
function coreNumbers(ranges) {
  if (!EXPANDED.has(ranges)) {
    EXPANDED.set(ranges, ranges.split(",").flatMap(range => {
      const [first, last = first] = range.split("-").map(Number);

      return Array.from({length: last - first + 1}, (_, index) => first + index);
    }));
  }
  return EXPANDED.get(ranges);
}

function coreRanges(cores) {
  const firsts = cores.filter((core, index) => cores[index - 1] !== core - 1);
  const lasts = cores.filter((core, index) => cores[index + 1] !== core + 1);

  return firsts.map((first, index) => first === lasts[index] ? first : `${first}-${lasts[index]}`)
      .join(", ");
}

// `result` is that of the row's first core. The list of several targets has no rows of its own.
const ROWS = (REPORT ? REPORT.rows : []).map(row => ({...row, cores: coreNumbers(row.cores)}));

const CORES = [...new Set([...EXPANDED.values()].flat())].sort((one, other) => one - other);

function idOn(row, core) {
  return `${row.stem}/cpu${core}`;
}

function rowName(row) {
  return idOn(row, row.cores.length > 1 ? "*" : row.cores[0]);
}

function coresText(cores) {
  if (cores.length === 1) {
    return `core ${cores[0]}`;
  }
  return cores.length === CORES.length ? `all ${cores.length} cores` :
                                         `${cores.length} cores: ${coreRanges(cores)}`;
}

function resultCount(rows) {
  return rows.reduce((sum, row) => sum + row.cores.length, 0);
}

// html_patch.c describes a patch.
function patched(base, patch) {
  const pieces = JSON.stringify(base).match(/[^,:]*[,:]|[^,:]+/g);
  let text = "";
  let place = 0;

  for (const [, kept, piece, jump] of patch.matchAll(/(\d+)(?:=([^,:]*[,:]?)|@(\d+);)/g)) {
    text += pieces.slice(place, place += Number(kept)).join("") + (piece || "");
    place = piece ? place + 1 : Number(jump);
  }
  return JSON.parse(text + pieces.slice(place).join(""));
}

// The result on one of the row's cores, as the JSON report has it.
function resultOn(row, core) {
  const [, patch] = row.variants.find(([cores]) => coreNumbers(cores).includes(core));

  return {...patch ? patched(row.result, patch) : row.result, id: idOn(row, core), core};
}
