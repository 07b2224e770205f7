// One view of the world, which can be dragged and zoomed.

class Camera {
  /** `across` and `down` are the world's axes on the screen. `sign` is -1 if `down` points up. */
  constructor(across, down, sign) {
    Object.assign(this, { across, down, sign, centre: [0, 0, 0], scale: 1, width: 1, height: 1 });
  }

  x(value) {
    return this.width / 2 + (value - this.centre[this.across]) * this.scale;
  }

  y(value) {
    return this.height / 2 + (value - this.centre[this.down]) * this.scale * this.sign;
  }

  project(point) {
    return [this.x(point[this.across]), this.y(point[this.down])];
  }

  unproject(x, y) {
    const point = [...this.centre];
    point[this.across] += (x - this.width / 2) / this.scale;
    point[this.down] += ((y - this.height / 2) / this.scale) * this.sign;
    return point;
  }

  /** The least and greatest corners of what it shows. */
  bounds() {
    const corners = [this.unproject(0, 0), this.unproject(this.width, this.height)];
    return boundsOf(corners);
  }

  /** Whether any of a box of that size around `point` is on the screen. */
  shows(point, size = [0, 0, 0]) {
    const within = (axis, pixels) =>
      Math.abs(point[axis] - this.centre[axis]) * 2 <= pixels / this.scale + size[axis];
    return within(this.across, this.width) && within(this.down, this.height);
  }

  /** A side view cuts the level at `depth`. From above, everything is near. */
  isNearCut(point) {
    return this.down !== 2 || Math.abs(point[1 - this.across] - this.depth) <= Level.SLAB;
  }

  copy() {
    return Object.assign(new Camera(), this, { centre: [...this.centre] });
  }
}

function boundsOf(points) {
  const finite = points.filter((point) => point.every(Number.isFinite));
  if (finite.length === 0) finite.push([0, 0, 0]);
  return [Math.min, Math.max].map((pick) =>
    finite.reduce((best, point) => best.map((value, axis) => pick(value, point[axis]))),
  );
}

class View {
  static SETTLE_MS = 150; // While it is being moved, the old picture of the level is stretched.

  /** `page` has `level`, `redraw()` and `choose(name)`. */
  constructor(canvas, camera, page) {
    Object.assign(this, { canvas, camera, page, layer: new Layer(), isMoving: false });
    canvas.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.drag = { held: camera.unproject(event.offsetX, event.offsetY), x: event.offsetX, y: event.offsetY };
    });
    canvas.addEventListener("pointermove", (event) => this.drag && this.hold(this.drag.held, event));
    canvas.addEventListener("pointercancel", () => (this.drag = null));
    canvas.addEventListener("pointerup", ({ offsetX, offsetY }) => {
      const isClick = this.drag && Math.hypot(offsetX - this.drag.x, offsetY - this.drag.y) < 4;
      if (isClick) this.pick(offsetX, offsetY);
      this.drag = null;
    });
  }

  measure() {
    this.camera.width = Math.max(this.canvas.clientWidth, 1);
    this.camera.height = Math.max(this.canvas.clientHeight, 1);
  }

  fit([least, most], margin) {
    const { camera } = this;
    this.measure();
    const size = minus(most, least);
    camera.centre = plus(least, size, 0.5);
    camera.scale = Math.min(
      camera.width / (size[camera.across] + 2 * margin),
      camera.height / (size[camera.down] + 2 * margin),
    );
  }

  /** Jumps, since a camera that glides would redraw the level on every frame. */
  follow(point) {
    if (!this.drag && point.every(Number.isFinite) && !this.camera.shows(point)) this.camera.centre = point;
  }

  /** Puts `point` under the pointer. */
  hold(point, { offsetX, offsetY }) {
    this.camera.centre = plus(this.camera.centre, minus(point, this.camera.unproject(offsetX, offsetY)));
    this.isMoving = true;
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      this.isMoving = false;
      this.page.redraw();
    }, View.SETTLE_MS);
    this.page.redraw();
  }

  zoom(event) {
    event.preventDefault();
    const point = this.camera.unproject(event.offsetX, event.offsetY);
    const pixels = event.deltaMode === 0 ? event.deltaY : event.deltaY * 30;
    this.camera.scale = clamp(this.camera.scale * Math.exp(-pixels / 500), 1e-7, 1e4);
    this.hold(point, event);
  }

  pick(x, y) {
    const { run, tick } = this.page;
    const things = [
      ...run.actors.map((actor) => [actor.name, run.centre(actor, tick)]),
      ...run.bodies.between(tick, tick).map((body) => [body.name, placeOf(body)]),
    ];
    let best = { pixels: 30 };
    for (const [name, point] of things) {
      const pixels = Math.hypot(...minus(this.camera.project(point), [x, y]));
      if (pixels < best.pixels) best = { pixels, name };
    }
    if (best.name) this.page.choose(best.name);
  }

  drawLevel(context) {
    const { camera, page } = this;
    const depth = camera.down === 2 ? page.focus()[1 - camera.across] : 0;
    camera.depth = depth;
    if (!this.isMoving || !this.painted) {
      this.painted = camera.copy();
      const key = `${camera.across} ${camera.centre} ${camera.scale} ${depth}`;
      this.layer.update(key, camera.width, camera.height, (layer) =>
        camera.down === 2 ? page.level.drawCut(layer, camera, depth) : page.level.drawPlan(layer, camera),
      );
    }
    const stretch = camera.scale / this.painted.scale;
    const corner = camera.project(this.painted.unproject(0, 0));
    const { width, height } = this.painted;
    context.drawImage(this.layer.canvas, ...corner, width * stretch, height * stretch);
  }

  drawRuler(context, unit) {
    const length = 10 ** Math.floor(Math.log10(120 / this.camera.scale));
    const bottom = this.camera.height - 8;
    context.fillStyle = COLOUR.faint;
    context.textAlign = "left";
    context.fillRect(8, bottom, length * this.camera.scale, 2);
    context.fillText(`${short(length)} ${unit}`, 8, bottom - 4);
  }

  draw() {
    const { run, tick, subject } = this.page;
    const ghost = this.page.shownGhost();
    this.measure();
    const context = freshContext(this.canvas);
    if (run.terrain) run.terrain.draw(context, this.camera, tick, ghost?.terrain);
    else this.drawLevel(context);
    const pen = new Pen(context, this.camera);
    for (const result of [ghost, run]) {
      pen.isGhost = result === ghost;
      if (result?.has(tick)) drawResult(pen, result, tick, subject);
    }
    pen.writeLabels();
    this.drawRuler(context, run.isPixel ? "pixels" : "units");
  }
}
