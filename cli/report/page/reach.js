// What an actor can reach or sense, from its parameters and events: cones, rays and blades.
// This only illustrates. `tickproof explain` has the exact reasons.

const AIM_POINTS = new Map([
  // Right and up, as shares of the target's half-size, in the order tried.
  ["centre", [0, 0]],
  ["head", [0, 1]],
  ["top_right", [1, 1]],
  ["top_left", [-1, 1]],
  ["lower_right", [1, -1]],
  ["lower_left", [-1, -1]],
]);

function viewOf(result, actor, tick) {
  return {
    eye: plus(result.centre(actor, tick), [0, 0, actor.setup.autoaim?.eye ?? 0]),
    yaw: result.value(actor, "yaw", tick),
    pitch: result.value(actor, "pitch", tick),
  };
}

/** From above, the fan of its width; from the side, the fan of its height. */
function drawCone(pen, { eye, yaw, pitch }, { width, height, range }, colour) {
  const isSide = pen.camera.down === 2;
  const full = isSide ? height : width;
  const rim = Pen.arc([0, 0, 0], range, -full / 2, full / 2).map(([ahead, aside]) =>
    plus(eye, fromView(isSide ? [ahead, 0, aside] : [ahead, aside, 0], yaw, pitch)),
  );
  pen.polygon([eye, ...rim], { colour, fill: 0.07, line: 0.4, width: 1 });
}

function drawBlade(pen, result, actor, tick) {
  const phase = result.latest(actor.name, ["attack", "interrupted"], tick);
  if (phase?.kind !== "attack" || phase.detail === "recovery") return;
  const { reach, arc, active, blade } = { ...actor.setup.melee, ...actor.setup.melee.combo?.[phase.value - 1] };
  const [eye, yaw] = [result.centre(actor, tick), result.value(actor, "yaw", tick)];
  const isLive = phase.detail === "active";
  const share = isLive ? clamp((tick - phase.tick) / (active * result.rate || 1), 0, 1) : 0;
  const swept = Pen.arc(eye, reach, yaw + arc[0], yaw + arc[0] + (arc[1] - arc[0]) * share);
  const colour = isLive ? COLOUR.bad : COLOUR.faint;
  pen.polygon([eye, ...Pen.arc(eye, reach, yaw + arc[0], yaw + arc[1])], { colour, line: 0.4, dashed: true });
  pen.polygon([eye, ...swept], { colour, fill: 0.2, line: 0 });
  const width = pen.isGhost ? 2 : clamp(2 * blade * pen.camera.scale, 2, 12);
  pen.path([eye, swept.at(-1)], { colour, line: 0.8, width });
}

function drawReach(pen, result, actor, tick) {
  const { autoaim, guard, melee, circle } = actor.setup;
  if (!(result.value(actor, "health", tick) > 0)) return;
  const view = viewOf(result, actor, tick);
  const faint = { colour: COLOUR.faint, line: 0.5, dashed: true };
  if (autoaim) drawCone(pen, view, autoaim, COLOUR.run);
  if (melee) drawBlade(pen, result, actor, tick);
  if (pen.isGhost || pen.camera.down === 2) return;
  if (circle) pen.path(Pen.arc(point3(circle.centre), circle.radius), faint);
  if (guard) {
    drawCone(pen, { ...view, pitch: 0 }, { width: guard.field_of_view, range: guard.sight }, PALETTE[3]);
    pen.path(Pen.arc(view.eye, guard.hearing), faint);
    if (guard.patrol?.length) pen.polygon(guard.patrol.map(point3), faint);
  }
}

function aimPoints(result, target, tick, { eye, yaw }, inset) {
  const centre = result.centre(target, tick);
  const [dx, dy] = minus(centre, eye);
  const bearing = dx === 0 && dy === 0 ? yaw : (Math.atan2(dy, dx) * 180) / Math.PI;
  const [sizeX, sizeY, sizeZ] = target.size;
  const half = [Math.min(sizeX, sizeY), sizeZ].map((size) => Math.max(size / 2 - inset, 0));
  return [...AIM_POINTS.values()].map(([right, up]) =>
    plus(centre, fromView([0, -right * half[0], up * half[1]], bearing)),
  );
}

/** Targets in the cone that the shot would have taken before the one it did: all were hidden. */
function passedOver(result, shooter, shot, view) {
  const { width, height, range, select } = shooter.setup.autoaim;
  const axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map((axis) => fromView(axis, view.yaw, view.pitch));
  const localOf = (actor) => {
    const offset = minus(result.centre(actor, shot.tick), view.eye);
    return axes.map((axis) => axis.reduce((sum, value, i) => sum + value * offset[i], 0));
  };
  const costOf = ([f, l, u]) => (select === "angle" ? Math.atan2(Math.hypot(l, u), f) : Math.hypot(f, l, u));
  const locked = result.actorNamed.get(shot.other);
  const limit = locked ? costOf(localOf(locked)) : Infinity;
  return result.actors.filter((actor) => {
    if (actor === shooter || (actor.setup.team && actor.setup.team === shooter.setup.team)) return false;
    const [f, l, u] = localOf(actor);
    return (
      result.value(actor, "health", shot.tick - 1) > 0 &&
      costOf([f, l, u]) < limit &&
      Math.hypot(f, l, u) <= range &&
      Math.abs(Math.atan2(l, f)) <= radians(width / 2) &&
      Math.abs(Math.atan2(u, Math.hypot(f, l))) <= radians(height / 2)
    );
  });
}

/** Red rays were tried and found hidden. The green one is the lock; a grey one found nothing. */
function drawShot(pen, result, shot, line) {
  const shooter = result.actorNamed.get(shot.subject);
  const rule = shooter?.setup.autoaim;
  if (!rule) return;
  const view = viewOf(result, shooter, shot.tick);
  const locked = result.actorNamed.get(shot.other);
  if (rule.mode !== "doom" && !pen.isGhost) {
    const pointsOf = (target) => aimPoints(result, target, shot.tick, view, rule.inset);
    const hidden = passedOver(result, shooter, shot, view).slice(0, 20).flatMap(pointsOf);
    const tried = [...AIM_POINTS.keys()].indexOf(shot.detail);
    if (locked && tried > 0) hidden.push(...pointsOf(locked).slice(0, tried));
    for (const point of hidden) {
      pen.path([view.eye, point], { colour: COLOUR.bad, line: 0.55 * line, width: 1 });
      pen.dot(point, 2, { colour: COLOUR.bad, fill: line, line: 0 });
    }
  }
  const end = locked ? placeOf(shot) : plus(view.eye, fromView([rule.range, 0, 0], view.yaw, view.pitch));
  const style = { colour: locked ? COLOUR.good : COLOUR.faint, line, width: 1.75 };
  pen.path([view.eye, end], style);
  if (locked) pen.dot(end, 3, { ...style, fill: line });
}

function drawShots(pen, result, tick) {
  const span = FLASH_SECONDS * result.rate;
  const shots = result.events.between(tick - span, tick, 200).filter(({ kind }) => kind === "aim");
  for (const shot of new Map(shots.map((one) => [one.subject, one])).values()) {
    drawShot(pen, result, shot, 1 - (0.8 * (tick - shot.tick)) / span);
  }
}
