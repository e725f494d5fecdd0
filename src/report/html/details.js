// Everything that the report says about one result, below its pictures.

const MAX_PROBE_ROWS = 500;

function table(headings, rows) {
  const row = (tag, cells) => element("tr", "", ...cells.map((cell) => element(tag, "", cell)));
  return element("table", "",
    element("thead", "", row("th", headings)),
    element("tbody", "", ...rows.map((cells) => row("td", cells))));
}

function facts(result) {
  const { bounds, depth, probes, mse, psnr, differing_pixels: differing } = result;
  const frameDiffers = differing > 0;
  const rows = [
    ["Frame", result.bit_exact && "bit-exact"],
    ["Frame", frameDiffers && (mse > 0
      ? `${countOf(differing, "pixel")} off, by at most ${result.max_difference}`
      : `${countOf(differing, "pixel")} off in alpha alone, which the pictures do not show`)],
    ["Error", mse > 0 && `MSE ${formatError(mse)}, PSNR ${psnr} dB`],
    ["Bounds", bounds && `${bounds.width} \u00d7 ${bounds.height} at ${bounds.x},${bounds.y}`],
    ["Tolerant", frameDiffers &&
      `${countOf(result.area_pixels, "area pixel")}, ${countOf(result.shifted_blocks, "shifted block")}`],
    ["Depth", depth && (depth.bit_exact ? "bit-exact" : `${countOf(depth.differing_pixels, "pixel")} off`)],
    ["Probes", probes && `${formatCount(probes.failures.length)} of ${formatCount(probes.total)} failed`],
    ["Input", result.input],
    ["Reference", result.reference],
    ["CRC-32", result.crc32],
  ].filter(([, value]) => value);
  return element("dl", "", ...rows.flatMap(([name, value]) => [element("dt", "", name), element("dd", "", value)]));
}

// An index outside the list of suspects turns the highlight off.
function selectSuspect(index) {
  const rows = [...(byId("suspects")?.tBodies[0].rows ?? [])];
  viewer.suspect = index < rows.length ? index : -1;
  rows.forEach((row, at) => row.setAttribute("aria-selected", at === viewer.suspect));
  paint();
}

function suspectsSection({ name, blame, blame_features: shared }) {
  if (!blame?.length) return [];
  const suspects = table(["Draw", "Pixels", "Share", "Features"], blame.map(({ draw, pixels, share, features }) =>
    [draw, formatCount(pixels), `${Math.round(share * 100)}%`, (features ?? []).join(", ")]));
  const canHighlight = picturesByName.get(name)?.suspects;
  if (canHighlight) {
    suspects.id = "suspects";
    [...suspects.tBodies[0].rows].forEach((row, index) => {
      row.setAttribute("aria-selected", false);
      row.onclick = () => selectSuspect(viewer.suspect === index ? -1 : index);
    });
  }
  return [
    element("h3", "", canHighlight ? "Suspect draws (pick one to see its pixels)" : "Suspect draws"),
    shared?.length ? element("p", "", "What sets them apart: ", element("b", "", shared.join(", "))) : "",
    suspects,
  ];
}

function probesSection({ probes }) {
  if (!probes?.failures.length) return [];
  const hex = (value) => `0x${value.toString(16)}`;
  const shown = probes.failures.slice(0, MAX_PROBE_ROWS);
  return [
    element("h3", "", shown.length < probes.failures.length ? `The first ${shown.length} failed probes` : "Failed probes"),
    table(["Draw", "Offset", "Actual", "Expected", "Label"], shown.map((probe) =>
      [probe.draw, hex(probe.offset), hex(probe.actual), hex(probe.expected), probe.label ?? ""])),
  ];
}

function warningsSection({ warnings }) {
  if (!warnings?.length) return [];
  return [element("h3", "", "Warnings"), element("ul", "", ...warnings.map((text) => element("li", "", text)))];
}

function showDetails(result) {
  const badges = [result.status, result.change].filter(Boolean).map((word) => element("span", `badge ${word}`, word));
  byId("title").replaceChildren(result.name, ...badges);
  byId("details").replaceChildren(
    result.error ? element("p", "error", result.error) : "",
    ...suspectsSection(result),
    element("h3", "", "Result"),
    facts(result),
    ...warningsSection(result),
    ...probesSection(result),
  );
}
