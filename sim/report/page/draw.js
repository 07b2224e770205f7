// Colours, vectors, and a pen that draws the world's points on a canvas.

const COLOUR = {
  text: "#dce3ee",
  faint: "#8d99ad",
  rule: "#263042",
  back: "#171c26",
  run: "#5cc8ff",
  ghost: "#ffb454",
  bad: "#ff6b7f",
  good: "#7ee2a0",
  dead: "#68738a",
};
const PALETTE = ["#5cc8ff", "#c79bff", "#7ee2a0", "#f5e27a", "#ff9ad5", "#6fe0d6", "#b4c0d6"];
const FONT = "11px system-ui, sans-serif";

const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
const plus = (a, b, times = 1) => a.map((value, i) => value + b[i] * times);
const minus = (a, b) => plus(a, b, -1);
const placeOf = ({ x = 0, y = 0, z = 0 }) => [x, y, z];
const point3 = ([x, y, z = 0]) => [x, y, z];
const radians = (degrees) => (degrees * Math.PI) / 180;
const cosSin = (degrees) => [Math.cos(radians(degrees)), Math.sin(radians(degrees))];

/** `local` is forward, left and up from a view at that yaw and pitch. */
function fromView([forward, left, up], yaw, pitch = 0) {
  const [[yawCos, yawSin], [pitchCos, pitchSin]] = [cosSin(yaw), cosSin(pitch)];
  const level = forward * pitchCos - up * pitchSin;
  return [level * yawCos - left * yawSin, level * yawSin + left * yawCos, forward * pitchSin + up * pitchCos];
}

/** Sizes a canvas to its element, and returns its context, cleared, in CSS pixels. */
function freshContext(canvas, width = canvas.clientWidth, height = canvas.clientHeight) {
  const density = window.devicePixelRatio;
  const [columns, rows] = [width, height].map((size) => Math.max(Math.round(size * density), 1));
  if (canvas.width !== columns || canvas.height !== rows) [canvas.width, canvas.height] = [columns, rows];
  const context = canvas.getContext("2d");
  context.setTransform(density, 0, 0, density, 0, 0);
  context.clearRect(0, 0, width, height);
  context.font = FONT;
  return context;
}

/** A picture that is painted again only when its key changes. */
class Layer {
  canvas = document.createElement("canvas");

  update(key, width, height, paint) {
    const whole = `${key} ${width} ${height} ${window.devicePixelRatio}`;
    if (whole !== this.key) paint(freshContext(this.canvas, width, height));
    this.key = whole;
    return this.canvas;
  }
}

/** Styles are `{ colour, fill, line, width, dashed }`; `fill` and `line` are opacities. */
class Pen {
  constructor(context, camera) {
    this.context = context;
    this.camera = camera;
    this.isGhost = false;
    this.labels = [];
  }

  finish({ colour, fill = 0, line = 1, width = 1.25, dashed = false }) {
    const context = this.context;
    context.fillStyle = context.strokeStyle = this.isGhost ? COLOUR.ghost : colour;
    if (fill > 0 && !this.isGhost) {
      context.globalAlpha = Math.min(fill, 1);
      context.fill();
    }
    if (line > 0) {
      context.globalAlpha = Math.min(line, 1) * (this.isGhost ? 0.85 : 1);
      context.lineWidth = width;
      context.setLineDash(dashed || this.isGhost ? [4, 3] : []);
      context.stroke();
    }
    context.globalAlpha = 1;
  }

  path(points, style) {
    this.context.beginPath();
    for (const point of points) this.context.lineTo(...this.camera.project(point));
    this.finish(style);
  }

  polygon(points, style) {
    this.path([...points, points[0]], style);
  }

  /** Never smaller than a few pixels, so that it can be found from far away. */
  box(centre, size, style) {
    const { across, down, scale } = this.camera;
    const [x, y] = this.camera.project(centre);
    const [width, height] = [across, down].map((axis) => Math.max(size[axis] * scale, 3));
    this.context.beginPath();
    this.context.rect(x - width / 2, y - height / 2, width, height);
    this.finish(style);
  }

  /** `pixels` is its radius on the screen. */
  dot(centre, pixels, style) {
    this.context.beginPath();
    this.context.arc(...this.camera.project(centre), Math.max(pixels, 0), 0, 2 * Math.PI);
    this.finish(style);
  }

  /** An arc level with the ground, as points. */
  static arc(centre, radius, from = 0, to = 360) {
    const steps = Math.ceil(Math.abs(to - from) / 6) + 1;
    return Array.from({ length: steps + 1 }, (_, i) =>
      plus(centre, fromView([radius, 0, 0], from + ((to - from) * i) / steps)),
    );
  }

  /** Centred `lift` pixels above a point. It moves up to keep clear of others, or is left out. */
  label(text, point, lift, colour = COLOUR.text) {
    const [x, y] = this.camera.project(point);
    if (this.isGhost || !this.camera.shows(point) || this.labels.length > 80) return;
    const half = this.context.measureText(text).width / 2 + 2;
    const isFree = (top) =>
      this.labels.every((one) => Math.abs(one.x - x) > one.half + half || Math.abs(one.y - top) > 11);
    const free = [0, 12, 24].map((more) => y - lift - more).find(isFree);
    if (free !== undefined) this.labels.push({ text, x, y: free, half, colour });
  }

  /** Labels go on last, above everything. */
  writeLabels() {
    const context = this.context;
    Object.assign(context, { textAlign: "center", lineWidth: 3, lineJoin: "round", strokeStyle: COLOUR.back });
    context.setLineDash([]);
    for (const { text, x, y, colour } of this.labels) {
      context.fillStyle = colour;
      context.strokeText(text, x, y);
      context.fillText(text, x, y);
    }
  }
}
