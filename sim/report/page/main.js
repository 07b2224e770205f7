// The page's state, its controls, and when to draw.

class Page {
  static WIDEST_ACTION = 3000; // units; beyond this, the views open on the chosen actor alone
  static MOST_BODIES_LISTED = 1000;

  constructor(data) {
    this.run = new Result(data.run, data);
    this.ghost = data.ghost ? new Result(data.ghost) : null;
    this.level = new Level(data.level);
    this.tick = data.tick;
    this.differences = data.differences;
    const changes = data.differences?.changes ?? [];
    const failed = data.differences?.first_tick ?? data.failures.find(({ tick }) => tick !== null)?.tick;
    this.failureTick = failed === undefined ? null : clamp(failed, this.run.first, this.run.last);
    const logs = [this.run, this.ghost].flatMap((result) => (result ? [result.events, result.hits] : []));
    this.stops = Float64Array.from(new Set(logs.flatMap(({ ticks }) => [...ticks]))).sort();

    showHeader(data, this);
    showFindings(data, this);
    this.strips = [new Timeline(byId("timeline"), this, changes), new Plot(byId("plot"), this)];
    this.addViews();
    this.addControls(data);
    this.chooseFirstSubject(changes, data.differences?.values ?? []);
    this.fitAction();
    this.draw();
    this.watchSize();
  }

  addViews() {
    const { isPixel } = this.run;
    this.views = [new View(byId("top"), new Camera(0, 1, isPixel ? 1 : -1), this)];
    if (!isPixel) this.views.push(new View(byId("side"), new Camera(0, 2, -1), this));
    const isEmpty = this.run.actors.length === 0 && this.level.count === 0 && hasScreen(this.run);
    if (isEmpty) this.views = [];
    for (const id of ["top", "side"]) {
      byId(id).parentElement.hidden = !this.views.some(({ canvas }) => canvas.id === id);
    }
    byId("screen").parentElement.hidden = !hasScreen(this.run);
  }

  addControls(data) {
    const { run } = this;
    const bodies = [...new Set(run.bodies.values("name"))].slice(0, Page.MOST_BODIES_LISTED);
    for (const name of new Set([...run.actorNamed.keys(), ...run.placed.keys(), ...bodies])) {
      byId("subject").add(new Option(name, name));
    }
    for (const id of ["ghost-label", "apart-label"]) byId(id).hidden = !this.ghost;
    byId("first-difference").hidden = this.failureTick === null;
    if (data.differences?.same !== false) byId("first-difference").textContent = "Failure";
    Object.assign(byId("tick"), { min: run.first, max: run.last });

    const step = (way) => (event) => this.jump(this.tick + way * (event.shiftKey ? 10 : 1));
    const keys = new Map([
      [" ", (byId("play").onclick = () => this.setPlaying(!this.playing))],
      ["[", (byId("previous").onclick = () => this.jump(this.nextStop(this.tick, -1) ?? run.first))],
      ["]", (byId("next").onclick = () => this.jump(this.nextStop(this.tick, 1) ?? run.last))],
      ["d", (byId("first-difference").onclick = () => this.jump(this.failureTick ?? this.tick))],
      ["f", (byId("fit").onclick = () => (this.showsAll ? this.fitAction() : this.fitAll()))],
      ["g", () => byId("ghost").click()],
      ["arrowleft", step(-1)],
      ["arrowright", step(1)],
      ["home", () => this.jump(run.first)],
      ["end", () => this.jump(run.last)],
    ]);
    document.addEventListener("keydown", (event) => {
      const action = keys.get(event.key.toLowerCase());
      const isShortcut = event.metaKey || event.ctrlKey !== event.altKey; // Both together are AltGr.
      if (!action || isShortcut || event.target === byId("tick")) return;
      event.preventDefault();
      action(event);
    });
    byId("tick").onchange = ({ target }) => this.jump(Math.round(Number(target.value)));
    byId("subject").onchange = ({ target }) => this.choose(target.value);
    for (const id of ["ghost", "apart", "column"]) byId(id).onchange = () => this.redraw();
    byId("side-axis").onclick = () => {
      const { camera } = this.views[1];
      camera.across = 1 - camera.across;
      camera.centre = this.focus();
      this.redraw();
    };
  }

  /** A notebook's frame may have no size until it is shown. */
  watchSize() {
    const area = () => byId("views").clientWidth * byId("views").clientHeight;
    let hadSize = area() > 0;
    new ResizeObserver(() => {
      if (!hadSize && area() > 0) this.fitAction();
      hadSize ||= area() > 0;
      this.redraw();
    }).observe(byId("views"));
  }

  /** Whoever changed first; else whoever acts first; else the first actor. */
  chooseFirstSubject(changes, values) {
    const listed = new Set(Array.from(byId("subject").options, ({ value }) => value));
    const state = values.find(({ table, tick }) => ["trajectory", "bodies"].includes(table) && tick !== null);
    const suspects = [state, changes[0]].filter(Boolean).sort((a, b) => a.tick - b.tick);
    const usual = [this.run.actors[0]?.name, this.run.bodies.values("name")[0]];
    const names = [...suspects.map(({ subject }) => subject), ...usual, ...listed];
    this.choose(names.find((name) => listed.has(name)));
    const own = state?.subject === this.subject ? state : values.find(({ subject }) => subject === this.subject);
    const wanted = this.columns.findIndex(({ table, name }) => table === own?.table && name === own?.column);
    byId("column").selectedIndex = wanted >= 0 ? wanted : this.liveliestColumn();
  }

  /** The first column of state whose value ever changes. */
  liveliestColumn() {
    const varies = ({ table, name }) => {
      if (table !== "trajectory" && table !== "bodies") return false;
      const { values } = this.run.series(table, name, this.subject);
      return values.some((value) => value !== values[0]);
    };
    return Math.max(this.columns.findIndex(varies), 0);
  }

  choose(name) {
    const before = byId("column").value;
    const isActor = this.run.actorNamed.has(name);
    byId("subject").value = this.subject = name;
    this.columns = [...this.run.tables]
      .filter(([table]) => table !== (isActor ? "bodies" : "trajectory"))
      .sort(([a], [b]) => (b === "bodies") - (a === "bodies"))
      .flatMap(([table, { columns }]) =>
        [...columns.values()]
          .filter((one) => !one.isText && one.name !== "tick" && one.isMatrix === (table === "trajectory"))
          .map(({ name, unit }) => ({ table, name, unit })),
      );
    const options = this.columns.map(({ table, name, unit }) => {
      const path = table === "trajectory" ? name : `${table}.${name}`;
      return new Option(sentence(path, unit !== "1" && bracketed(unit)), path, false, path === before);
    });
    byId("column").replaceChildren(...options);
    this.setTick(this.tick);
  }

  /** What the comparison found in a column, if that column failed it. */
  failureIn(table, column) {
    const { values = [], shapes = [] } = this.differences ?? {};
    const found = values.find((one) => one.table === table && one.column === column);
    // Columns whose shapes differ have not been compared value by value.
    const isMisshapen = shapes.some((text) => text.startsWith(`/${table}`));
    return found ?? (isMisshapen ? { tick: 0, atol: 0, rtol: 0 } : null);
  }

  get column() {
    return this.columns[byId("column").selectedIndex];
  }

  get isApart() {
    return byId("apart").checked;
  }

  shownGhost() {
    return byId("ghost").checked ? this.ghost : null;
  }

  /** Where the chosen thing is, or last was. The side view cuts the level there. */
  focus() {
    const { run, tick, subject } = this;
    const actor = run.actorNamed.get(subject);
    if (actor) return run.centre(actor, tick);
    const body = run.bodies.between(tick, tick).find(({ name }) => name === subject);
    if (body && !isOnScreen(body)) this.lastFocus = placeOf(body);
    return placedBox(run.placed.get(subject)?.setup ?? {})?.centre ?? this.lastFocus ?? [0, 0, 0];
  }

  /** The tick of the next event or hit after `tick`, or with `way` -1, before it. */
  nextStop(tick, way) {
    return this.stops[way > 0 ? lowerBound(this.stops, tick + 1) : lowerBound(this.stops, tick) - 1];
  }

  /** Points that outline where things happen. */
  action() {
    const { run } = this;
    const sample = (count, most) =>
      Array.from({ length: Math.min(count, most) }, (_, i) => Math.floor((i * count) / Math.min(count, most)));
    const ticks = [...sample(run.last - run.first, 40).map((i) => run.first + i), run.last];
    const corners = (centre, size) => [plus(centre, size, -0.5), plus(centre, size, 0.5)];
    const boxes = [...run.placed.values()].map(({ setup }) => placedBox(setup)).filter(Boolean);
    const bodies = sample(run.bodies.ticks.length, 2000).map((row) => run.bodies.row(row));
    return [
      ...run.actors
        .slice(0, 500)
        .flatMap((actor) => ticks.flatMap((tick) => corners(run.centre(actor, tick), actor.size))),
      ...boxes.flatMap(({ centre, size }) => corners(centre, size)),
      ...bodies.filter((body) => !isOnScreen(body)).map(placeOf),
    ];
  }

  fitAction() {
    let bounds = boundsOf(this.action());
    if (Math.max(...minus(bounds[1], bounds[0])) > Page.WIDEST_ACTION) {
      bounds = boundsOf([plus(this.focus(), [-600, -600, -200]), plus(this.focus(), [600, 600, 200])]);
    }
    const size = minus(bounds[1], bounds[0]);
    if (this.views[1]) this.views[1].camera.across = size[1] > 1.5 * size[0] ? 1 : 0;
    for (const view of this.views) view.fit(bounds, 48 + 0.05 * Math.max(...size));
    this.showsAll = false;
    this.redraw();
  }

  fitAll() {
    const { terrain } = this.run;
    const whole = terrain
      ? [[0, 0, 0], [terrain.width, terrain.height, 0]]
      : [...this.level.bounds(), ...this.action()];
    const bounds = boundsOf(whole);
    for (const view of this.views) view.fit(bounds, 8 + 0.02 * Math.max(...minus(bounds[1], bounds[0])));
    this.showsAll = true;
    this.redraw();
  }

  setTick(tick) {
    this.tick = clamp(tick, this.run.first, this.run.last);
    byId("tick").value = this.tick;
    for (const view of this.views) view.follow(this.focus());
    this.redraw();
  }

  jump(tick) {
    this.setPlaying(false);
    this.setTick(tick);
  }

  setPlaying(playing) {
    this.playing = playing;
    byId("play").textContent = playing ? "Pause" : "Play";
    if (!playing) return;
    this.playhead = this.tick === this.run.last ? this.run.first : this.tick;
    this.lastFrame = performance.now();
    this.redraw();
  }

  advance() {
    const now = performance.now();
    const seconds = Math.min((now - this.lastFrame) / 1000, 0.25); // A hidden tab gets no frames.
    this.lastFrame = now;
    this.playhead += seconds * this.run.rate * Number(byId("speed").value);
    this.setTick(Math.floor(this.playhead));
    if (this.tick === this.run.last) this.setPlaying(false);
  }

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (this.playing) this.advance();
      this.draw();
    });
  }

  draw() {
    for (const part of [...this.views, ...this.strips]) part.draw();
    if (hasScreen(this.run)) drawScreen(byId("screen"), this.run, this.shownGhost(), this.tick);
    byId("time").textContent = `${(this.tick / this.run.rate).toFixed(3)} s`;
    byId("side-axis").textContent = `side (${this.views[1]?.camera.across ? "y" : "x"}, z)`;
    const status = statusLines(this.run, this.tick);
    if (this.shownGhost() && this.failureIn("terrain", "final")) {
      status.push("red is solid only in the run, orange only in the ghost");
    }
    byId("top-name").textContent = [...(this.run.isPixel ? [] : ["top (x, y)"]), ...status].join("\n");
    showHappenings(this);
    showState(this);
  }
}

const page = new Page(JSON.parse(byId("data").textContent));
