// Shows one failure's pictures, and the values under the pointer.

const VIEWS = ["actual", "expected", "difference"];
const MAX_ZOOM = 32;
const CLOSE_ZOOM = 8;

const viewer = {
  result: null,
  pictures: null, // {x, y, width, height, whole, actual, expected, suspects}, once decoded
  view: "difference",
  zoom: { frame: 1, closeUp: 4 },
  suspect: -1, // an index into the result's blame
  pointer: null, // {x, y} in the frame
};

async function decodePng(base64) {
  const image = new Image();
  image.src = `data:image/png;base64,${base64}`;
  await image.decode();
  const canvas = Object.assign(element("canvas"), { width: image.width, height: image.height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.drawImage(image, 0, 0);
  return context.getImageData(0, 0, image.width, image.height);
}

async function decodePictures(entry) {
  const { width, height, data: actual } = await decodePng(entry.actual);
  const delta = (await decodePng(entry.delta)).data;
  const expected = actual.map((value, at) => (at % 4 === 3 ? 255 : (value + delta[at]) & 255));
  const suspects = entry.suspects && new Uint32Array((await decodePng(entry.suspects)).data.buffer);
  return { x: entry.x, y: entry.y, whole: entry.whole, width, height, actual, expected, suspects };
}

function differenceAt({ actual, expected }, at) {
  const channel = (offset) => Math.abs(actual[at + offset] - expected[at + offset]);
  return Math.max(channel(0), channel(1), channel(2));
}

// Red, yellow, white as in --diff, so that an error of one level is already bright.
function heatColour(difference) {
  const heat = Math.log2(difference) / 4;
  return heat < 1 ? [255, 255 * heat, 0] : [255, 255, 255 * (heat - 1)];
}

const brightness = (pixels, at) => (pixels[at] + 2 * pixels[at + 1] + pixels[at + 2]) / 4;
const isFromSuspect = (pictures, pixel, suspect) => ((pictures.suspects[pixel] >>> suspect) & 1) === 1;

function paintDifference(pictures) {
  const pixels = pictures.actual.slice();
  for (let at = 0; at < pixels.length; at += 4) {
    const difference = differenceAt(pictures, at);
    if (difference) pixels.set(heatColour(difference), at);
    else pixels.fill(brightness(pixels, at) / 3, at, at + 3);
  }
  return pixels;
}

// The suspect's pixels turn towards magenta, and all others fade.
function highlightSuspect(pixels, pictures, suspect) {
  for (let at = 0; at < pixels.length; at += 4) {
    const grey = brightness(pixels, at);
    if (isFromSuspect(pictures, at / 4, suspect)) pixels.set([200 + grey / 4, grey / 2, 200 + grey / 4], at);
    else pixels.fill(grey / 2, at, at + 3);
  }
}

function paint() {
  const { pictures, view, suspect } = viewer;
  for (const button of byId("views").children) button.setAttribute("aria-pressed", button.value === view);
  byId("legend").style.visibility = view === "difference" && suspect < 0 ? "" : "hidden";
  if (!pictures) return;
  const pixels = view === "difference" ? paintDifference(pictures) : pictures[view].slice();
  if (suspect >= 0 && pictures.suspects) highlightSuspect(pixels, pictures, suspect);
  const canvas = Object.assign(byId("canvas"), { width: pictures.width, height: pictures.height });
  canvas.getContext("2d").putImageData(new ImageData(pixels, pictures.width), 0, 0);
  layOut();
}

const zoomKind = () => (viewer.pictures.whole ? "frame" : "closeUp");
const currentZoom = () => viewer.zoom[zoomKind()];

// Puts an outline over a rectangle of the frame, or hides it.
function place(id, rectangle) {
  byId(id).hidden = !rectangle;
  if (!rectangle) return;
  const zoom = currentZoom();
  Object.assign(byId(id).style, {
    left: `${(rectangle.x - viewer.pictures.x) * zoom}px`,
    top: `${(rectangle.y - viewer.pictures.y) * zoom}px`,
    width: `${(rectangle.width ?? 1) * zoom}px`,
    height: `${(rectangle.height ?? 1) * zoom}px`,
  });
}

function layOut() {
  const { pictures, result, view } = viewer;
  const zoom = currentZoom();
  Object.assign(byId("frame").style, { width: `${pictures.width * zoom}px`, height: `${pictures.height * zoom}px` });
  byId("zoom-reset").textContent = `${zoom}:1`;
  place("bounds", view === "difference" && pictures.whole && result.bounds);
  showPixel();
}

function colourReadout(label, pixels, at) {
  const colour = [...pixels.subarray(at, at + 3)];
  const swatch = element("span", "swatch");
  swatch.style.background = `rgb(${colour})`;
  return element("span", "", swatch, `${label} ${colour.map((value) => String(value).padStart(3)).join(" ")}`);
}

// With the pointer elsewhere, the worst pixel is shown.
function showPixel() {
  const { pictures, result, pointer } = viewer;
  const point = pointer ?? result.worst_difference;
  place("marker", currentZoom() >= 4 && point);
  if (!point) {
    byId("pixel").textContent = "Point at a pixel to see its values.";
    return;
  }
  const pixel = (point.y - pictures.y) * pictures.width + (point.x - pictures.x);
  const difference = differenceAt(pictures, pixel * 4);
  const draws = (result.blame ?? []).filter((_, index) => pictures.suspects && isFromSuspect(pictures, pixel, index));
  byId("pixel").replaceChildren(
    element("span", "", `${pointer ? "" : "worst: "}${point.x},${point.y}`.padEnd(14)),
    colourReadout("actual", pictures.actual, pixel * 4),
    colourReadout("expected", pictures.expected, pixel * 4),
    element("span", difference ? "fail" : "exact", difference ? `off by ${difference}` : "equal"),
    draws.length ? `from draw ${draws.map(({ draw }) => draw).join(", ")}` : "",
  );
}

function pointAt(event) {
  const { pictures } = viewer;
  if (!pictures) return;
  const box = byId("canvas").getBoundingClientRect();
  const toPixel = (offset, size) => Math.min(Math.max(Math.floor(offset / currentZoom()), 0), size - 1);
  viewer.pointer = event.type === "pointerleave" ? null : {
    x: pictures.x + toPixel(event.clientX - box.left, pictures.width),
    y: pictures.y + toPixel(event.clientY - box.top, pictures.height),
  };
  showPixel();
}

function windowPosition({ x, y }) {
  const box = byId("canvas").getBoundingClientRect();
  return [box.left + (x - viewer.pictures.x + 0.5) * currentZoom(), box.top + (y - viewer.pictures.y + 0.5) * currentZoom()];
}

// The pixel under the pointer stays there. Otherwise the worst pixel comes to the middle.
function setZoom(zoom) {
  const { pictures, pointer, result } = viewer;
  if (!pictures) return;
  const pointerPosition = pointer && windowPosition(pointer);
  viewer.zoom[zoomKind()] = Math.min(Math.max(zoom, 1), MAX_ZOOM);
  layOut();
  const point = pointer ?? result.worst_difference;
  if (!point) return;
  const stage = byId("stage").getBoundingClientRect();
  const [wantedX, wantedY] = pointerPosition ?? [stage.left + stage.width / 2, stage.top + stage.height / 2];
  const [x, y] = windowPosition(point);
  byId("stage").scrollBy(x - wantedX, y - wantedY);
}

const zoomBy = (factor) => viewer.pictures && setZoom(currentZoom() * factor);

function goToWorstPixel() {
  viewer.pointer = null;
  if (viewer.pictures) setZoom(Math.max(currentZoom(), CLOSE_ZOOM));
}

function setView(view) {
  viewer.view = view;
  paint();
}

const flipView = (step) => setView(VIEWS.at((VIEWS.indexOf(viewer.view) + step) % VIEWS.length));

function pictureNote(result, entry) {
  const advice = "Run gereplay on this input alone, with --html or --diff, to see";
  if (entry && !entry.whole) {
    return `Only the pixels around the worst difference fit in this page. ${advice} the whole frame.`;
  }
  if (!entry && result.status === "fail" && result.differing_pixels > 0) {
    return `This failure's pictures did not fit in this page. ${advice} them.`;
  }
  return "";
}

async function showPictures(result) {
  const entry = picturesByName.get(result.name);
  Object.assign(viewer, { result, pictures: null, suspect: -1, pointer: null });
  showNote("picture-note", pictureNote(result, entry));
  byId("viewer").hidden = !entry;
  if (!entry) return;
  const pictures = await decodePictures(entry);
  if (viewer.result !== result) return; // the reader has stepped on
  viewer.pictures = pictures;
  paint();
  setZoom(currentZoom());
}

for (const button of byId("views").children) button.onclick = () => setView(button.value);
byId("zoom-in").onclick = () => zoomBy(2);
byId("zoom-out").onclick = () => zoomBy(1 / 2);
byId("zoom-reset").onclick = () => setZoom(1);
byId("worst").onclick = goToWorstPixel;
byId("frame").onpointermove = byId("frame").onpointerleave = pointAt;
byId("ramp").style.background = `linear-gradient(to right, ${[1, 16, 255].map((level) => `rgb(${heatColour(level)})`)})`;
