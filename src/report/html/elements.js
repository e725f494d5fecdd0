// Text from the report only ever becomes text nodes, so no file name can turn into markup.

/** @type {(id: string) => any} */
const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

function showNote(id, text) {
  byId(id).textContent = text;
  byId(id).hidden = !text;
}

const formatCount = new Intl.NumberFormat("en").format;
const formatError = (mse) => String(mse >= 100 ? Math.round(mse) : Number(mse.toPrecision(3)));
const countOf = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

// `report` is the JSON report. src/report/html_json.h describes the entries of `closeUps` and `frames`.
const data = JSON.parse(byId("data").textContent);
const picturesByName = new Map([...data.closeUps, ...data.frames].map((entry) => [entry.name, entry]));
