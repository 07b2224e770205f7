// What an actor can reach or sense, from its parameters and events: cones, rays and blades.
// This only illustrates. `tickproof explain` has the exact reasons.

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

/** Red rays were tried and found hidden. The green one is the lock; a grey one found nothing. */
function drawShot(pen, result, shot, line) {
  const shooter = result.actorNamed.get(shot.subject);
  const rule = shooter?.setup.autoaim;
  if (!rule) return;
  const view = viewOf(result, shooter, shot.tick);
  const locked = result.actorNamed.get(shot.other);
  for (const point of result.hiddenPoints.get(`${shot.tick} ${shot.subject}`) ?? []) {
    pen.path([view.eye, point], { colour: COLOUR.bad, line: 0.55 * line, width: 1 });
    pen.dot(point, 2, { colour: COLOUR.bad, fill: line, line: 0 });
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
