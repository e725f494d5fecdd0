// The table of results: sorting, filtering, stepping, and the keys.

const STATUSES = ["fail", "error", "missing", "updated", "pass", "exact"];
const CHANGES = ["worse", "new", "better", "same"];
const { summary, results } = data.report;

const compare = (a, b) => Number(a > b) - Number(a < b);
const worstFirst = (a, b) =>
  compare(b.change === "worse", a.change === "worse") ||
  compare(STATUSES.indexOf(a.status), STATUSES.indexOf(b.status)) ||
  compare(b.mse ?? 0, a.mse ?? 0);

function numberColumn(title, valueOf, format) {
  return {
    title,
    order: (a, b) => compare(valueOf(b) ?? -1, valueOf(a) ?? -1),
    cell: (result) => element("td", "number", valueOf(result) === undefined ? "" : format(valueOf(result))),
    isNumber: true,
    isUsed: results.some((result) => valueOf(result) !== undefined),
  };
}

const wordCell = (word) => element("td", word, word ?? "");

const COLUMNS = [
  { title: "Name", order: (a, b) => compare(a.name, b.name), cell: ({ name }) => element("td", "", name), isUsed: true },
  { title: "Status", order: worstFirst, cell: ({ status }) => wordCell(status), isUsed: true },
  {
    title: "Change",
    order: (a, b) => compare(CHANGES.indexOf(a.change), CHANGES.indexOf(b.change)),
    cell: ({ change }) => wordCell(change),
    isUsed: results.some(({ change }) => change),
  },
  numberColumn("MSE", (result) => result.mse, formatError),
  numberColumn("Pixels", (result) => result.differing_pixels, formatCount),
  numberColumn("Max", (result) => result.max_difference, formatCount),
  numberColumn("Warnings", (result) => result.warnings?.length || undefined, formatCount),
].filter(({ isUsed }) => isUsed);

const list = { column: COLUMNS[1], reversed: false, status: "total", shown: [], selected: null };

const rowOf = new Map(results.map((result) => {
  const row = element("tr", "", ...COLUMNS.map(({ cell }) => cell(result)));
  row.setAttribute("aria-selected", false);
  row.onclick = () => select(result);
  return [result, row];
}));

function select(result) {
  byId("result").hidden = !result;
  if (!result) return;
  rowOf.get(result).scrollIntoView({ block: "nearest" });
  if (result === list.selected) return;
  rowOf.get(list.selected)?.setAttribute("aria-selected", false);
  rowOf.get(result).setAttribute("aria-selected", true);
  list.selected = result;
  showDetails(result);
  showPictures(result);
}

function step(distance) {
  const next = list.shown[list.shown.indexOf(list.selected) + distance];
  if (next) select(next);
}

function matchesFilter(result) {
  const wanted = byId("filter").value.trim().toLowerCase();
  const texts = [result.name, result.change, result.error, result.warnings, result.blame_features].flat();
  return [result.status, "total"].includes(list.status) && texts.some((text) => text?.toLowerCase().includes(wanted));
}

function refresh() {
  const { column, reversed } = list;
  list.shown = results.filter(matchesFilter).sort((a, b) => (reversed ? column.order(b, a) : column.order(a, b)));
  const rows = document.createDocumentFragment();
  for (const result of list.shown) rows.append(rowOf.get(result));
  byId("rows").replaceChildren(rows);
  byId("no-match").hidden = list.shown.length > 0;
  [...byId("columns").children].forEach((heading, index) => {
    const direction = Boolean(column.isNumber) === reversed ? "ascending" : "descending";
    heading.setAttribute("aria-sort", COLUMNS[index] === column ? direction : "none");
  });
  for (const button of byId("statuses").children) button.setAttribute("aria-pressed", button.value === list.status);
  select(list.shown[0]);
}

function headingFor(column) {
  const heading = element("th", column.isNumber && "number", element("button", "", column.title));
  heading.onclick = () => {
    Object.assign(list, { column, reversed: list.column === column && !list.reversed });
    refresh();
  };
  return heading;
}

function statusButton(status) {
  const button = element("button", status, element("b", "", formatCount(summary[status])), ` ${status}`);
  button.value = status;
  button.onclick = () => {
    list.status = status;
    refresh();
  };
  return button;
}

function omissionNote() {
  const failures = results.filter((result) => result.status === "fail" && result.differing_pixels > 0);
  const entries = failures.map(({ name }) => picturesByName.get(name));
  const whole = entries.filter((entry) => entry?.whole).length;
  const none = entries.filter((entry) => !entry).length;
  if (whole === failures.length) return "";
  return `To keep this page small, it has whole frames for ${formatCount(whole)} of ${countOf(failures.length, "failure")}, ` +
    `close-ups for ${formatCount(failures.length - whole - none)}${none ? `, and no picture for ${formatCount(none)}` : ""}.`;
}

const KEYS = {
  arrowdown: () => step(1),
  arrowright: () => step(1),
  arrowup: () => step(-1),
  arrowleft: () => step(-1),
  " ": (event) => flipView(event.shiftKey ? -1 : 1),
  a: () => setView("actual"),
  e: () => setView("expected"),
  d: () => setView("difference"),
  "+": () => zoomBy(2),
  "=": () => zoomBy(2),
  "-": () => zoomBy(1 / 2),
  0: () => setZoom(1),
  w: goToWorstPixel,
  s: () => selectSuspect(viewer.suspect + 1),
  escape: () => selectSuspect(-1),
  "/": () => byId("filter").select(),
};

document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (event.target === byId("filter")) {
    if (!["enter", "arrowdown", "arrowup"].includes(key)) return;
    byId("filter").blur();
  }
  if (event.ctrlKey || event.metaKey || event.altKey || !KEYS[key]) return;
  event.preventDefault();
  KEYS[key](event);
};

byId("filter").oninput = refresh;
byId("columns").append(...COLUMNS.map(headingFor));
byId("statuses").append(...["total", ...STATUSES].filter((status) => summary[status]).map(statusButton));
showNote("omitted", omissionNote());
document.title = `gereplay: ${formatCount(summary.fail + summary.error)} of ${formatCount(summary.total)} failed`;
refresh();
