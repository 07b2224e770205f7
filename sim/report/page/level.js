// The level's triangles: a floor plan from above, and a cut through them from the side.

class Level {
  static STEEPEST_FLOOR = 0.2; // The least upward part of a floor's unit normal.
  static SLAB = 192; // How far before and behind the cut the side view shows.

  constructor(packedAxes) {
    this.axes = packedAxes.map(unpack);
    this.count = this.axes[0].length / 3;
    const extreme = (pick) =>
      this.axes.map((values) =>
        Float64Array.from({ length: this.count }, (_, t) =>
          pick(values[3 * t], values[3 * t + 1], values[3 * t + 2]),
        ),
      );
    [this.least, this.most] = [extreme(Math.min), extreme(Math.max)];

    const [up, down] = [[], []];
    this.walls = [];
    for (let t = 0; t < this.count; t++) {
      const upward = this.upward(t);
      (Math.abs(upward) < Level.STEEPEST_FLOOR ? this.walls : upward > 0 ? up : down).push(t);
    }
    // Ceilings would hide everything. A mesh with nothing else is wound the other way.
    this.floors = (up.length > 0 ? up : down).sort((a, b) => this.most[2][a] - this.most[2][b]);
  }

  corner(triangle, index) {
    return this.axes.map((values) => values[3 * triangle + index]);
  }

  upward(triangle) {
    const [u, v] = [1, 2].map((i) => minus(this.corner(triangle, i), this.corner(triangle, 0)));
    const normal = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    return normal[2] / (Math.hypot(...normal) || 1);
  }

  /** Two opposite corners, or none. */
  bounds() {
    if (this.count === 0) return [];
    return [
      this.least.map((values) => values.reduce((a, b) => Math.min(a, b))),
      this.most.map((values) => values.reduce((a, b) => Math.max(a, b))),
    ];
  }

  /** A test of whether a triangle's bounds are on the screen. */
  seenBy(camera) {
    const { across, down } = camera;
    const [least, most] = camera.bounds();
    return (t) =>
      this.most[across][t] >= least[across] &&
      this.least[across][t] <= most[across] &&
      this.most[down][t] >= least[down] &&
      this.least[down][t] <= most[down];
  }

  trace(context, camera, triangle) {
    const [across, down] = [this.axes[camera.across], this.axes[camera.down]];
    const first = 3 * triangle;
    context.moveTo(camera.x(across[first]), camera.y(down[first]));
    // Back to the first corner by a line: closePath slows as a path grows.
    for (const i of [first + 1, first + 2, first]) context.lineTo(camera.x(across[i]), camera.y(down[i]));
  }

  /** In small batches, since one huge path fills very slowly. */
  paint(context, camera, triangles, finish) {
    for (let start = 0; start < triangles.length; start += 64) {
      context.beginPath();
      for (const triangle of triangles.slice(start, start + 64)) this.trace(context, camera, triangle);
      finish();
    }
  }

  /** Higher floors are lighter. */
  drawPlan(context, camera) {
    const isSeen = this.seenBy(camera);
    const heightOf = (t) => this.most[2][t];
    const [lowest, highest] = [this.floors[0], this.floors.at(-1)].map(heightOf);
    const shades = Array.from({ length: 24 }, () => []);
    for (const t of this.floors.filter(isSeen)) {
      shades[Math.round(((heightOf(t) - lowest) / (highest - lowest || 1)) * 23)].push(t);
    }
    context.lineJoin = "round";
    context.lineWidth = 0.75;
    shades.forEach((triangles, shade) => {
      context.fillStyle = context.strokeStyle = `hsl(219 20% ${18 + shade * 0.7}%)`;
      this.paint(context, camera, triangles, () => (context.fill(), context.stroke()));
    });
    context.strokeStyle = "#76849f";
    this.paint(context, camera, this.walls.filter(isSeen), () => context.stroke());
  }

  /** Where a triangle crosses the plane at `depth` along `axis`: two points, or none. */
  crossing(triangle, axis, depth) {
    const points = [];
    for (let i = 0; i < 3; i++) {
      const [a, b] = [this.corner(triangle, i), this.corner(triangle, (i + 1) % 3)];
      if (a[axis] > depth === b[axis] > depth) continue;
      points.push(plus(a, minus(b, a), (depth - a[axis]) / (b[axis] - a[axis])));
    }
    return points;
  }

  drawCut(context, camera, depth) {
    const axis = 1 - camera.across;
    const isSeen = this.seenBy(camera);
    const near = [];
    for (let t = 0; t < this.count; t++) {
      const isNear = this.least[axis][t] <= depth + Level.SLAB && this.most[axis][t] >= depth - Level.SLAB;
      if (isNear && isSeen(t)) near.push(t);
    }
    context.fillStyle = context.strokeStyle = "#252d3c";
    context.lineJoin = "round";
    context.lineWidth = 1;
    // One by one, because faces wound opposite ways cancel in one path.
    for (const t of near) this.paint(context, camera, [t], () => (context.fill(), context.stroke()));
    context.beginPath();
    for (const t of near) {
      const [from, to] = this.crossing(t, axis, depth);
      if (!to) continue;
      context.moveTo(...camera.project(from));
      context.lineTo(...camera.project(to));
    }
    Object.assign(context, { strokeStyle: "#93a2c0", lineWidth: 1.5, lineCap: "round" });
    context.stroke();
  }
}
