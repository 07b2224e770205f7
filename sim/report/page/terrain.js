// A pixel world's terrain on any tick: the first terrain, and then its edits.

class Terrain {
  // As the bytes of an RGBA pixel, read from the right.
  static SOLID = 0xff4a6577;
  static DUG = 0xff2b2a2c;
  static BUILT = 0xffc0a293;
  static ONLY_IN_GHOST = 0xff54b4ff;
  static ONLY_IN_RUN = 0xff7f6bff;

  constructor({ width, height, runs }, edits) {
    Object.assign(this, { width, height, edits });
    this.initial = new Uint8Array(width * height);
    let start = 0;
    unpack(runs).forEach((length, i) => this.initial.fill(i % 2, start, (start += length)));
    this.solid = this.initial.slice();
    this.applied = 0;
  }

  /** Brings `solid` to that tick, and adds the rows that may have changed to `rows`. */
  seek(tick, rows) {
    const wanted = lowerBound(this.edits.ticks, tick + 1);
    const [y, x0, x1, solid] = ["y", "x0", "x1", "solid"].map((name) => this.edits.values(name));
    const apply = (i) => this.solid.fill(solid[i], y[i] * this.width + x0[i], y[i] * this.width + x1[i] + 1);
    for (let i = Math.min(wanted, this.applied); i < Math.max(wanted, this.applied); i++) rows.add(y[i]);
    if (wanted < this.applied) {
      this.solid.set(this.initial);
      this.applied = 0;
    }
    while (this.applied < wanted) apply(this.applied++);
  }

  /** One canvas pixel a terrain pixel. Those that differ from the ghost's stand out. */
  picture(tick, ghost) {
    if (ghost?.width !== this.width || ghost?.height !== this.height) ghost = null;
    let rows = new Set();
    this.seek(tick, rows);
    ghost?.seek(tick, rows);
    if (!this.canvas || ghost !== this.ghost) rows = new Set(Array(this.height).keys());
    this.ghost = ghost;
    this.canvas ??= Object.assign(document.createElement("canvas"), { width: this.width, height: this.height });
    this.image ??= new ImageData(this.width, this.height);
    if (rows.size === 0) return this.canvas;

    for (const row of rows) this.paintRow(row);
    const [top, bottom] = [Math.min, Math.max].map((pick) => [...rows].reduce((a, b) => pick(a, b)));
    this.canvas.getContext("2d").putImageData(this.image, 0, 0, 0, top, this.width, bottom - top + 1);
    return this.canvas;
  }

  paintRow(row) {
    const pixels = new Uint32Array(this.image.data.buffer);
    const { solid, initial } = this;
    const theirs = this.ghost?.solid ?? solid;
    const colours = [0, Terrain.DUG, Terrain.BUILT, Terrain.SOLID];
    for (let i = row * this.width, end = i + this.width; i < end; i++) {
      if (theirs[i] === solid[i]) pixels[i] = colours[2 * solid[i] + initial[i]];
      else pixels[i] = solid[i] ? Terrain.ONLY_IN_RUN : Terrain.ONLY_IN_GHOST;
    }
  }

  draw(context, camera, tick, ghost) {
    if (this.width * this.height === 0) return;
    const area = [...camera.project([0, 0, 0]), this.width * camera.scale, this.height * camera.scale];
    context.fillStyle = "#1c2636";
    context.fillRect(...area);
    context.imageSmoothingEnabled = camera.scale < 1;
    context.drawImage(this.picture(tick, ghost), ...area);
  }
}
