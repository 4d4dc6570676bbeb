// The samples as points that can be dragged, and an axis that can be turned.

import { Channel } from "./channel.js";
import { enter, problem } from "./problem.js";
import { byId, filled, words } from "./view.js";

const SIZE = 300; // of the square in which the plot is drawn
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const SHAPES = ["M0 -6a6 6 0 1 0 .01 0Z", "M0 -7L7 5H-7Z", "M-5 -5H5V5H-5Z", "M0 -7L7 0L0 7L-7 0Z"];

const svg = byId("plot");
const slider = byId("angle");
const channel = new Channel();
let plane, frame, held;
let moves = {}; // that the data does not have yet, by "point,coordinate"

/** Whether the edit that the form is taking in comes from here. */
export let isEditing = false;

/** The data has changed by other means, so its points may be others. */
export function outdate() {
  channel.cancel();
  [moves, held] = [{}, undefined];
  byId("plane").inert = true;
}

export function showPlane(latest) {
  byId("plane").hidden = !latest;
  if (!latest) return;
  const isNew = byId("plane").inert || latest.points.length !== plane?.points.length;
  const isAhead = !isNew && Object.keys(moves).length > 0;
  plane = { ...latest, points: isAhead ? plane.points : latest.points };
  byId("plane").inert = false;
  byId("plane-error").textContent = "";
  if (isNew) svg.querySelector(".points").replaceChildren(...plane.points.map(pointElement));
  if (isNew || (held === undefined && !plane.points.every(isInside))) reframe(isNew);
  draw();
}

function drawn(tag, attributes, text = "") {
  const element = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

const tidy = (value) => Number(value.toPrecision(12));
const inPrint = (value) => String(value).replace("-", "−");
const toScreen = ([x, y]) => [(x - frame.low[0]) * frame.scale, SIZE - (y - frame.low[1]) * frame.scale];
const isInside = (point) => toScreen(point).every((value) => value > 0 && value < SIZE);

/** Both axes get one scale, so that right angles look right. */
function reframe(isNew) {
  const columns = [0, 1].map((at) => plane.points.map((point) => point[at]));
  const ends = columns.map((values) => [Math.min(...values), Math.max(...values)]);
  const span = 1.6 * Math.max(...ends.map(([low, high]) => high - low)) || 2;
  const power = 10 ** Math.floor(Math.log10(span / 4));
  const tick = power * [1, 2, 5, 10].find((each) => span / (each * power) <= 9);
  const isWhole = columns.flat().every(Number.isInteger);
  const step = isWhole ? Math.max(1, power / 10) : power / 10;
  const low = ends.map(([first, last]) => (first + last - span) / 2);
  frame = { low, scale: SIZE / span, step: isNew ? step : frame.step };

  const lines = [0, 1].flatMap((at) => {
    const first = Math.ceil(low[at] / tick);
    const values = Array.from({ length: Math.floor((low[at] + span) / tick) - first + 1 }, (_, n) => tidy((first + n) * tick));
    return values.flatMap((value) => {
      const place = toScreen([value, value])[at];
      const label = at ? { x: -5, y: place + 4, "text-anchor": "end" } : { x: place, y: SIZE + 14 };
      const d = at ? `M0 ${place}H${SIZE}` : `M${place} 0V${SIZE}`;
      return [drawn("path", { d, class: value ? "" : "zero" }), drawn("text", label, inPrint(value))];
    });
  });
  svg.querySelector(".grid-lines").replaceChildren(...lines);
}

function pointElement(_, index) {
  const kind = plane.classes[index] ?? 0;
  const point = drawn("g", { tabindex: 0, role: "button", class: `point class-${kind % 4}` });
  point.append(drawn("circle", { r: 15 }), drawn("path", { d: SHAPES[kind % 4] }), drawn("title", {}));
  point.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(index, plane.points[index].map((value, at) => value + ARROWS[event.key][at] * frame.step));
  });
  point.addEventListener("pointerdown", (event) => {
    event.stopPropagation();
    held = index;
    svg.setPointerCapture(event.pointerId);
  });
  return point;
}

function move(index, target) {
  const changed = [0, 1].filter((at) => Math.abs(target[at] - plane.points[index][at]) > frame.step / 1e6);
  if (!changed.length) return;
  for (const at of changed) {
    moves[`${index},${at}`] = String((plane.points[index][at] = tidy(target[at])));
  }
  draw();
  channel.run(
    async (post) => {
      const { data } = await post("move", { problem: problem(), moves });
      [moves, isEditing] = [{}, true];
      enter({ data }, { isFinal: held === undefined });
      isEditing = false;
    },
    ({ message }) => (byId("plane-error").textContent = message),
  );
}

const directionAt = (degrees) => [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180));
const degreesOf = ([x, y]) => ((Math.atan2(y, x) * 180) / Math.PI + 360) % 180;
const centre = () => [0, 1].map((at) => plane.points.reduce((sum, p) => sum + p[at], 0) / plane.points.length);

/** The quotient wᵀAw / wᵀBw, where B is the identity if there is none. */
function quotientAt(degrees) {
  const [x, y] = directionAt(degrees);
  const [above, below = 1] = plane.quotient.map(([[a, b], [c, d]]) => a * x * x + (b + c) * x * y + d * y * y);
  return Math.max(above / below, 0);
}

function draw() {
  svg.querySelectorAll(".point").forEach((point, index) => {
    const [x, y] = plane.points[index].map((value) => inPrint(Number(value.toPrecision(6))));
    const name = plane.class_names[plane.classes[index]];
    point.setAttribute("transform", `translate(${toScreen(plane.points[index])})`);
    point.lastChild.textContent = filled(words.point, { number: index + 1, x, y }) + (name ? ` ${name}` : "");
  });
  svg.querySelectorAll(".feature").forEach((label, at) => (label.textContent = plane.features[at]));
  byId("turning").hidden = !plane.quotient;
  if (plane.quotient) drawAxis();
  else for (const path of svg.querySelectorAll(".axis, .drops")) path.removeAttribute("d");
}

function drawAxis() {
  // The slider has whole degrees, and the nearest to the best stands for the best itself.
  const best = degreesOf(plane.best);
  const isBest = slider.valueAsNumber % 180 === Math.round(best) % 180;
  const degrees = isBest ? best : slider.valueAsNumber;
  const [w, middle] = [directionAt(degrees), centre()];
  const along = (distance) => toScreen(middle.map((value, at) => value + distance * w[at]));
  const foot = ([x, y]) => along((x - middle[0]) * w[0] + (y - middle[1]) * w[1]);
  const reach = (2 * SIZE) / frame.scale;
  svg.querySelector(".axis").setAttribute("d", `M${along(-reach)}L${along(reach)}`);
  const drops = plane.points.map((point) => `M${toScreen(point)}L${foot(point)}`);
  svg.querySelector(".drops").setAttribute("d", drops.join(""));

  const height = (angle) => 45 - (40 * quotientAt(angle)) / (quotientAt(best) || 1);
  const angles = [...Array(181).keys(), best].sort((a, b) => a - b);
  byId("curve").setAttribute("d", `M${angles.map((angle) => [angle, height(angle)]).join("L")}`);
  byId("curve-mark").setAttribute("d", `M${isBest ? best : degrees} 46V${height(degrees)}`);
  const value = Number((quotientAt(degrees) < quotientAt(best) * 1e-12 ? 0 : quotientAt(degrees)).toPrecision(4));
  const text = filled(words[plane.quotient[1] ? "criterion" : "variance"], { angle: Number(degrees.toFixed(1)), value });
  byId("reading").textContent = slider.ariaValueText = isBest ? `${text} ${words.best}` : text;
}

function follow(event) {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
  const place = [x, SIZE - y].map((value, at) => frame.low[at] + Math.min(Math.max(value, 0), SIZE) / frame.scale);
  if (held !== "axis") return move(held, place.map((value) => Math.round(value / frame.step) * frame.step));
  slider.value = degreesOf(place.map((value, at) => value - centre()[at]));
  draw();
}

svg.addEventListener("pointerdown", (event) => {
  if (!plane.quotient || event.pointerType === "touch") return; // There, it scrolls the page.
  held = "axis";
  svg.setPointerCapture(event.pointerId);
  follow(event);
});
svg.addEventListener("pointermove", (event) => held !== undefined && follow(event));
// Browsers ignore touch-action on the parts of a drawing.
svg.addEventListener("touchmove", (event) => held !== undefined && event.preventDefault(), { passive: false });
svg.addEventListener("lostpointercapture", () => {
  held = undefined;
  enter({});
});
slider.addEventListener("input", draw);
byId("best").addEventListener("click", () => {
  slider.value = Math.round(degreesOf(plane.best));
  draw();
});
