// Placed things, bodies, actors and recent events. Each is drawn from the keys or columns that it
// has, so a new mechanic is visible without a line here.

const KIND_COLOURS = new Map([
  ["water", "#4d9dff"],
  ["wave", "#9cd0ff"],
  ["leaf", "#8fd16a"],
  ["leaves", "#8fd16a"],
  ["smoke", "#aab2c0"],
  ["objective", "#7ee2a0"],
]);
const CROWD = 12; // With more actors than this, paths and cones are for the chosen one alone.
const FLASH_SECONDS = 0.5; // How long an event or a hit stays marked.

function colourOf(kind) {
  const hash = [...kind].reduce((sum, letter) => sum + letter.codePointAt(0), 0);
  return KIND_COLOURS.get(kind) ?? PALETTE[1 + (hash % (PALETTE.length - 1))];
}

/** The box that a placed thing fills, if it has one. */
function placedBox({ min, max, position, box }) {
  if (min && max) {
    const size = minus(point3(max), point3(min));
    return { centre: plus(point3(min), size, 0.5), size };
  }
  return position && Array.isArray(box) ? { centre: point3(position), size: point3(box) } : null;
}

function drawPlaced(pen, result, tick, bodies) {
  const recorded = new Map(bodies.map((body) => [body.name, body]));
  for (const [name, { key, setup }] of result.placed) {
    const box = placedBox(setup);
    const centre = box?.centre ?? (setup.position && point3(setup.position));
    const style = { colour: colourOf(key), line: 0.7 };
    for (const item of setup.items ?? []) pen.dot(point3(item), 4, style);
    if (!centre || (!box && result.isPixel)) continue; // There it is a body, and may move.
    const isBroken = result.latest(name, ["wall_broken"], tick);
    const hole = isBroken && setup.hole && placedBox(setup.hole);
    const isSolid = setup.min && (!isBroken || hole);
    const fill = isSolid ? 0.3 * (recorded.get(name)?.opacity ?? 1) : 0;
    if (box) pen.box(centre, box.size, { ...style, fill, dashed: fill === 0 });
    else pen.path(Pen.arc(centre, setup.radius ?? 8), { ...style, dashed: true });
    if (hole) pen.box(hole.centre, hole.size, { colour: COLOUR.back, fill: 1, line: 0 });
    const lift = box ? (box.size[pen.camera.down] * pen.camera.scale) / 2 : 0;
    const state = result.latest(name, null, tick)?.detail;
    pen.label(sentence(name, bracketed(state)), centre, lift + 4, style.colour);
  }
}

/** The outline of a box turned by a unit quaternion, as the camera sees it. */
function drawTurnedBox(pen, centre, size, [w, x, y, z], style) {
  const edges = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)],
    [2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)],
    [2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)],
  ].map((axis, i) => axis.map((value) => value * size[i]));
  // A box's shadow is bounded by its three edges in order of angle, and then by them reversed.
  const { across, down } = pen.camera;
  const angle = (edge) => Math.atan2(edge[down], edge[across]);
  const ring = [...edges, ...edges.map((edge) => minus([0, 0, 0], edge))].sort((a, b) => angle(a) - angle(b));
  let corner = ring.slice(0, 3).reduce((point, edge) => plus(point, edge, -0.5), centre);
  pen.polygon(ring.map((edge) => (corner = plus(corner, edge))), style);
}

function drawBody(pen, result, body) {
  const place = placeOf(body);
  const opacity = body.opacity > 0 ? Math.max(body.opacity, 0.15) : 1;
  const style = { colour: colourOf(body.kind), fill: 0.45 * opacity, line: opacity };
  const size = [body.size_x, body.size_y, body.size_z].map((length) => length || body.size || 0);
  if (size.some((length) => length > 0)) {
    const turn = [body.qw, body.qx, body.qy, body.qz];
    const [cos, sin] = cosSin((body.yaw ?? 0) / 2);
    drawTurnedBox(pen, place, size, turn.some(Boolean) ? turn : [cos, 0, 0, sin], style);
  } else if (body.radius > 0 && body.kind === "wave") {
    pen.path(Pen.arc(place, body.radius), { ...style, fill: 0 });
  } else {
    pen.dot(place, Math.max((body.radius ?? 0) * pen.camera.scale, 3), style);
  }
  if (body.kind === "camera") {
    const lens = { width: 60, height: 40, range: 50 / pen.camera.scale };
    drawCone(pen, { ...body, eye: place }, lens, style.colour);
  } else if (body.heading !== undefined && !body.kind.startsWith("rope")) {
    const nose = plus(place, fromView([9 / pen.camera.scale, 0, 0], -body.heading));
    pen.path([place, nose], { colour: style.colour });
  }
}

/** From its hook, round its bends, to the user whom its length reaches. */
function drawRope(pen, result, tick, hook, bodies) {
  const points = [hook, ...bodies.filter(({ name }) => name.startsWith(`${hook.name}.`))].map(placeOf);
  const lengthOf = (line) =>
    line.slice(1).reduce((sum, point, i) => sum + Math.hypot(...minus(point, line[i])), 0);
  const users = result.actors.filter(({ name }) => result.latest(name, ["rope"], tick));
  const lines = users.map((actor) => [...points, result.centre(actor, tick)]);
  lines.sort((a, b) => Math.abs(lengthOf(a) - hook.length) - Math.abs(lengthOf(b) - hook.length));
  pen.path(lines[0] ?? points, { colour: COLOUR.text });
}

function drawTrail(pen, result, tick, body) {
  const { ticks } = result.bodies;
  const names = result.bodies.values("name");
  const end = lowerBound(ticks, tick + 1);
  const trail = [];
  for (let row = Math.max(lowerBound(ticks, tick - 2 * result.rate), end - 5000); row < end; row++) {
    if (names[row] === body.name) trail.push(placeOf(result.bodies.row(row)));
  }
  pen.path(trail, { colour: colourOf(body.kind), line: 0.4 });
}

function drawBodies(pen, result, tick, bodies) {
  const counts = new Map();
  for (const { kind } of bodies) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  for (const body of bodies) {
    if (result.placed.get(body.name)?.setup.min) continue; // Drawn as a placed thing.
    drawBody(pen, result, body);
    if (body.kind === "rope") drawRope(pen, result, tick, body, bodies);
    if (counts.get(body.kind) <= 8) drawTrail(pen, result, tick, body);
    if (counts.get(body.kind) <= 2) pen.label(body.kind, placeOf(body), 8, colourOf(body.kind));
  }
}

function drawPath(pen, result, actor, first, last, line) {
  const points = [];
  for (let tick = first; tick < last; tick += Math.ceil((last - first) / 500)) {
    points.push(result.position(actor, tick));
  }
  pen.path([...points, result.position(actor, last)], { colour: COLOUR.run, line });
}

function drawActor(pen, result, actor, tick, isChosen) {
  const centre = result.centre(actor, tick);
  const health = result.value(actor, "health", tick) ?? 1;
  result.teams ??= [...new Set(result.actors.map(({ setup }) => setup.team))];
  const colour = health > 0 ? PALETTE[result.teams.indexOf(actor.setup.team) % PALETTE.length] : COLOUR.dead;
  pen.box(centre, actor.size, { colour, fill: isChosen ? 0.55 : 0.25, width: isChosen ? 2 : 1.25 });
  const [yaw, pitch] = ["yaw", "pitch"].map((column) => result.value(actor, column, tick) ?? 0);
  pen.path([centre, plus(centre, fromView([actor.size[0] * 0.85, 0, 0], yaw, pitch))], { colour });
  if (pen.camera.scale * actor.size[0] < 5 && !isChosen && result.actors.length > CROWD) return;
  const status = health > 0 ? health !== (actor.setup.health ?? health) && short(health) : "dead";
  const doing = health > 0 && result.latest(actor.name, ["guard"], tick)?.detail;
  const lift = (actor.size[pen.camera.down] * pen.camera.scale) / 2 + 5;
  const text = sentence(actor.name, bracketed(sentence(doing, status)));
  pen.label(text, centre, lift, health > 0 ? COLOUR.text : COLOUR.faint);
}

function drawFlashes(pen, result, tick) {
  const span = FLASH_SECONDS * result.rate;
  const fading = (row) => 1 - (tick - row.tick) / (span + 1);
  for (const event of result.events.between(tick - span, tick, 100)) {
    const place = placeOf(event);
    if (place.every((value) => value === 0) || event.kind === "aim") continue;
    pen.dot(place, 14 - 10 * fading(event), { colour: COLOUR.text, line: 0.6 * fading(event) });
  }
  for (const hit of result.hits.between(tick - span, tick, 100)) {
    pen.dot(placeOf(hit), 4, { colour: COLOUR.bad, fill: fading(hit), line: fading(hit) });
  }
}

/** The state of what has no place in the world: scenes, objectives, whose turn it is. */
function statusLines(result, tick) {
  const lines = [];
  for (const [name, { key, setup }] of result.placed) {
    if (placedBox(setup) || setup.position || key === "credits") continue;
    const events = [result.latest(name, ["scene"], tick), result.latest(name, null, tick)];
    const texts = events.filter(Boolean).map(({ kind, detail }) => sentence(kind !== key && kind, detail));
    lines.push(`${name}: ${[...new Set(texts)].join(", ") || key}`);
  }
  const kinds = result.events.values("kind");
  const end = lowerBound(result.events.ticks, tick + 1);
  const row = Math.max(...["turn", "match_end", "level"].map((kind) => kinds.lastIndexOf(kind, end - 1)));
  if (end > 0 && row >= 0) lines.push(eventText(result.events.row(row)));
  return lines.slice(-8);
}

/** All that one result has in the world on one tick. */
function drawResult(pen, result, tick, chosenName) {
  const bodies = result.bodies.between(tick, tick).filter((body) => !isOnScreen(body));
  const chosen = result.actorNamed.get(chosenName);
  const isCrowd = result.actors.length > CROWD;
  const seen = result.actors.filter((actor) => {
    const centre = result.centre(actor, tick);
    return pen.camera.shows(centre, actor.size) && (!isCrowd || pen.camera.isNearCut(centre));
  });
  for (const actor of isCrowd ? [chosen].filter(Boolean) : result.actors) {
    if (actor === chosen && !pen.isGhost) drawPath(pen, result, actor, tick, result.last, 0.2);
    drawPath(pen, result, actor, result.first, tick, actor === chosen ? 0.8 : 0.35);
  }
  const reaching = result.actors.filter(
    ({ setup }) => setup.autoaim || setup.melee || setup.guard || setup.circle,
  );
  for (const actor of reaching) {
    if (reaching.length <= CROWD || actor === chosen) drawReach(pen, result, actor, tick);
  }
  if (seen.includes(chosen)) drawActor(pen, result, chosen, tick, true);
  for (const actor of seen) if (actor !== chosen) drawActor(pen, result, actor, tick, false);
  if (!pen.isGhost) drawPlaced(pen, result, tick, bodies);
  drawBodies(pen, result, tick, bodies);
  drawShots(pen, result, tick);
  drawFlashes(pen, result, tick);
}
