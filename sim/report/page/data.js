// Unpacks what packing.cpp wrote, and answers questions about one result.

const ARRAY_TYPES = { Uint8: Uint8Array, Float32: Float32Array, Float64: Float64Array };

function unpack({ type, count, offset, data }) {
  if (type === "constant") return new Float64Array(count).fill(offset);
  const text = atob(data);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const packed = new ARRAY_TYPES[type](bytes.buffer);
  if (offset === 0) return packed;
  const values = new Float64Array(packed);
  for (let i = 0; i < count; i++) values[i] += offset;
  return values;
}

/** The first position in `sorted` whose value is at least `value`. */
function lowerBound(sorted, value) {
  let low = 0;
  for (let high = sorted.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Table {
  constructor(packed = {}, texts = []) {
    this.columns = new Map();
    for (const [name, { unit, isText, isMatrix, ...rest }] of Object.entries(packed)) {
      const numbers = unpack(rest);
      const values = isText ? Array.from(numbers, (id) => texts[id]) : numbers;
      this.columns.set(name, { name, unit, isText, isMatrix, values });
    }
    this.ticks = this.values("tick");
  }

  values(name) {
    return this.columns.get(name)?.values ?? [];
  }

  row(index) {
    const row = {};
    for (const { name, values } of this.columns.values()) row[name] = values[index];
    return row;
  }

  /** The rows from tick `first` to tick `last`; the latest, if there are more than `most`. */
  between(first, last, most = Infinity) {
    const end = lowerBound(this.ticks, last + 1);
    const start = Math.max(lowerBound(this.ticks, first), end - most);
    return Array.from({ length: Math.max(end - start, 0) }, (_, i) => this.row(start + i));
  }
}

class Result {
  constructor({ scenario, tables, texts, terrain }, { solids = {}, hiddenPoints = [] } = {}) {
    this.scenario = scenario ?? {};
    this.rate = this.scenario.tick_rate ?? 60;
    this.isPixel = this.scenario.world === "pixel";
    this.tables = new Map(Object.entries(tables).map(([name, t]) => [name, new Table(t, texts)]));
    for (const name of ["trajectory", "events", "hits", "bodies", "edits"]) {
      this[name] = this.tables.get(name) ?? new Table();
    }
    this.terrain = terrain ? new Terrain(terrain, this.edits) : null;
    this.first = this.trajectory.ticks[0];
    this.last = this.trajectory.ticks.at(-1);

    const setups = new Map((this.scenario.actor ?? []).map((setup) => [setup.name, setup]));
    this.actors = this.trajectory.values("actor").map((name, index) => {
      const setup = setups.get(name) ?? {};
      const [x, y, z = 0] = setup.size ?? [32, 32, 56];
      return { name, index, setup, size: [x, y, z] };
    });
    this.actorNamed = new Map(this.actors.map((actor) => [actor.name, actor]));

    // Things placed in the level are lists of named tables.
    this.placed = new Map();
    for (const [key, list] of Object.entries(this.scenario)) {
      if (key === "actor" || !Array.isArray(list)) continue;
      for (const setup of list) {
        if (setup?.name) this.placed.set(setup.name, { key, setup: { ...solids[setup.name], ...setup } });
      }
    }
    this.hiddenPoints = new Map(hiddenPoints.map(({ tick, subject, points }) => [`${tick} ${subject}`, points]));

    this.eventRows = new Map(); // By subject.
    this.events.values("subject").forEach((subject, row) => {
      if (!this.eventRows.has(subject)) this.eventRows.set(subject, []);
      this.eventRows.get(subject).push(row);
    });
  }

  has(tick) {
    return tick >= this.first && tick <= this.last;
  }

  value(actor, column, tick) {
    const row = lowerBound(this.trajectory.ticks, tick);
    return this.trajectory.values(column)[row * this.actors.length + actor.index];
  }

  position(actor, tick) {
    return ["x", "y", "z"].map((axis) => this.value(actor, axis, tick) ?? 0);
  }

  /** In a pixel world an actor's position is the centre of its lowest pixel. */
  centre(actor, tick) {
    const [x, y, z] = this.position(actor, tick);
    return [x, this.isPixel ? y + 0.5 - actor.size[1] / 2 : y, z];
  }

  /** The latest event of `subject`, up to `tick`, whose kind is one of `kinds`. */
  latest(subject, kinds, tick) {
    const rows = this.eventRows.get(subject) ?? [];
    const kindOf = this.events.values("kind");
    for (let i = lowerBound(rows, lowerBound(this.events.ticks, tick + 1)); i-- > 0; ) {
      if (!kinds || kinds.includes(kindOf[rows[i]])) return this.events.row(rows[i]);
    }
    return null;
  }

  /** One column over time: of an actor, or of the rows that name `subject`. */
  series(tableName, column, subject) {
    const table = this.tables.get(tableName) ?? new Table();
    const all = table.values(column);
    if (tableName === "trajectory") {
      const actor = this.actorNamed.get(subject);
      if (!actor || all.length === 0) return { ticks: [], values: [] };
      const values = Array.from(table.ticks, (_, row) => all[row * this.actors.length + actor.index]);
      return { ticks: table.ticks, values };
    }
    const names = ["name", "subject", "other", "attacker", "victim"]
      .filter((name) => table.columns.has(name))
      .map((name) => table.values(name));
    const found = { ticks: [], values: [] };
    all.forEach((value, row) => {
      if (names.length > 0 && !names.some((one) => one[row] === subject)) return;
      found.ticks.push(table.ticks[row]);
      found.values.push(value);
    });
    return found;
  }
}

const bracketed = (word) => (word ? `(${word})` : "");
const sentence = (...words) => words.filter(Boolean).join(" ");
const short = (number) => String(Number(number.toPrecision(6)));

function eventText({ subject, kind, other, detail }) {
  return sentence(subject, kind, other, bracketed(detail));
}

function hitText({ attacker, victim, sector, weapon, damage = 0 }) {
  const how = sentence(weapon && `with ${weapon}`, `for ${short(damage)}`);
  return sentence(attacker, "hit", victim, bracketed(sector), how);
}
