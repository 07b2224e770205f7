// The timeline: a lane for each kind of event, with the run's marks above the ghost's.

/** A canvas whose horizontal axis is the run's ticks, and which scrubs when dragged. */
class Strip {
  static LEFT = 92;
  static RIGHT = 14;

  constructor(canvas, page) {
    Object.assign(this, { canvas, page, layer: new Layer() });
    const scrub = (event) => page.jump(this.tickAt(event.offsetX));
    canvas.addEventListener("pointerdown", (event) => {
      canvas.setPointerCapture(event.pointerId);
      scrub(event);
    });
    canvas.addEventListener("pointermove", (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) scrub(event);
    });
  }

  get pixelsPerTick() {
    const { first, last } = this.page.run;
    return (this.width - Strip.LEFT - Strip.RIGHT) / (last - first || 1);
  }

  x(tick) {
    return Strip.LEFT + (tick - this.page.run.first) * this.pixelsPerTick;
  }

  tickAt(x) {
    return Math.round(this.page.run.first + (x - Strip.LEFT) / this.pixelsPerTick);
  }

  /** Subclasses have `paint(context)`, and a `key()` that changes whenever its picture would. */
  draw() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const context = freshContext(this.canvas);
    const picture = this.layer.update(this.key(), this.width, this.height, (layer) => this.paint(layer));
    context.drawImage(picture, 0, 0, this.width, this.height);
    const markers = [[this.page.failureTick, COLOUR.bad, 3], [this.page.tick, COLOUR.text, 1]];
    for (const [tick, colour, width] of markers) {
      context.fillStyle = colour;
      context.globalAlpha = width > 1 ? 0.5 : 1;
      if (tick !== null) context.fillRect(this.x(tick) - width / 2, 0, width, this.height);
    }
    context.globalAlpha = 1;
  }
}

class Timeline extends Strip {
  static LANE = 14;
  static MOST_LANES = 8;
  static AXIS = 18;

  constructor(canvas, page, changes) {
    super(canvas, page);
    const results = [page.run, page.ghost].filter(Boolean);
    const kinds = [...new Set(results.flatMap(({ events }) => [...new Set(events.values("kind"))]))];
    if (kinds.length > Timeline.MOST_LANES) kinds.splice(Timeline.MOST_LANES - 1, Infinity, "others");
    this.kinds = kinds;
    this.changes = changes;
    this.lanes = [...this.kinds];
    if (results.some(({ hits }) => hits.ticks.length > 0)) this.hitLane = this.lanes.push("hits") - 1;
    if (changes.length > 0) this.lanes.push("changes");
    canvas.style.height = `${Timeline.AXIS + Math.max(this.lanes.length, 1) * Timeline.LANE + 4}px`;
    canvas.addEventListener("pointermove", ({ offsetX }) => (canvas.title = this.tooltip(offsetX)));
  }

  /** A click near an event lands on it. */
  tickAt(x) {
    const tick = super.tickAt(x);
    const near = [this.page.nextStop(tick - 1, 1), this.page.nextStop(tick, -1)]
      .filter((stop) => stop !== undefined && Math.abs(this.x(stop) - x) <= 3)
      .sort((a, b) => Math.abs(a - tick) - Math.abs(b - tick));
    return near[0] ?? tick;
  }

  tooltip(x) {
    const tick = this.tickAt(x);
    return [`tick ${tick}`, ...happenings(this.page.run, tick).slice(0, 12)].join("\n");
  }

  key() {
    return Boolean(this.page.shownGhost());
  }

  paintAxis(context) {
    const { first, last } = this.page.run;
    const least = Math.max(60 / this.pixelsPerTick, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * [1, 2, 5, 10].find((times) => power * times >= least);
    context.textAlign = "center";
    for (let tick = Math.ceil(first / step) * step; tick <= last; tick += step) {
      context.fillStyle = COLOUR.faint;
      context.fillText(tick, this.x(tick), 12);
      context.fillStyle = COLOUR.rule;
      context.fillRect(this.x(tick), Timeline.AXIS - 2, 1, this.height);
    }
  }

  paint(context) {
    const top = (lane) => Timeline.AXIS + lane * Timeline.LANE;
    const mark = (tick, lane, from, height) =>
      this.page.run.has(tick) && context.fillRect(this.x(tick) - 2, top(lane) + from, 4, height);
    this.paintAxis(context);
    context.textAlign = "right";
    context.fillStyle = COLOUR.faint;
    this.lanes.forEach((name, lane) => context.fillText(name, Strip.LEFT - 8, top(lane) + 10, Strip.LEFT - 12));

    const ghost = this.page.shownGhost();
    const rows = [[this.page.run, COLOUR.run, 1, ghost ? 6 : 11], [ghost, COLOUR.ghost, 7, 5]];
    for (const [result, colour, from, height] of rows.filter(([shown]) => shown)) {
      context.fillStyle = colour;
      result.events.values("kind").forEach((kind, row) => {
        const lane = this.kinds.indexOf(kind);
        mark(result.events.ticks[row], lane < 0 ? this.kinds.length - 1 : lane, from, height);
      });
      for (const tick of result.hits.ticks) mark(tick, this.hitLane, from, height);
    }
    context.fillStyle = COLOUR.bad;
    for (const { tick } of this.changes) mark(tick, this.lanes.length - 1, 1, 11);
  }
}
