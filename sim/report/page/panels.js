// The text beside the views. Whatever a user wrote goes in through textContent, and stays text.

const byId = (id) => document.getElementById(id);

function element(tag, textContent, className = "") {
  return Object.assign(document.createElement(tag), { textContent, className });
}

/** Items are `{ text, className, onclick }`. A section with none is hidden. */
function fillList(id, items) {
  const list = byId(id);
  list.replaceChildren(
    ...items.map(({ text, className, onclick }) =>
      Object.assign(element("li", text, onclick ? "link" : className), { onclick }),
    ),
  );
  (list.closest("section") ?? list).hidden = items.length === 0;
}

function happenings(result, tick) {
  const most = 200;
  return [
    ...result.events.between(tick, tick, most).map(eventText),
    ...result.hits.between(tick, tick, most).map(hitText),
  ];
}

function showHeader(data, page) {
  document.title = `${data.title} - tickproof`;
  byId("title").textContent = data.title;
  const against = page.ghost ? `Ghost: ${data.ghostTitle}` : "";
  const description = sentence(page.run.scenario.description, against);
  Object.assign(byId("description"), { textContent: description, title: description });
  const differs = data.differences?.same === false;
  const verdict = differs ? "differs" : data.failures.length > 0 ? "failed" : page.ghost ? "same" : "replay";
  byId("verdict").textContent = verdict;
  byId("verdict").classList.toggle("bad", differs || data.failures.length > 0);
  const unseen = [...page.run.placed].filter(([, { setup }]) => setup.model && !setup.min);
  const notes = unseen.map(([name]) => `The model of ${name} is not shown. Give this result's scenario with --scenario.`);
  fillList("notes", [...data.notes, ...notes].map((text) => ({ text })));
}

function showFindings(data, page) {
  const linked = (text, tick) => ({ text, onclick: page.run.has(tick ?? NaN) ? () => page.jump(tick) : null });
  fillList("story", (data.story ?? []).map((text) => linked(text, Number(text.match(/\btick (\d+)/)?.[1]))));
  fillList("failures", data.failures.map(({ text, tick }) => linked(text, tick)));
  const [heading, ...reasons] = (data.reasons ?? "").split("\nwhat happened\n")[0].trimEnd().split("\n");
  fillList("reasons", reasons.slice(0, 200).map((text) => ({ text })));
  byId("reasons").previousElementSibling.textContent = `Decisions on ${heading}`;
}

function showHappenings({ run, ghost, tick }) {
  const ours = happenings(run, tick);
  const theirs = ghost ? happenings(ghost, tick) : ours;
  const items = [
    ...ours.map((text) => ({ text, className: theirs.includes(text) ? "" : "differs" })),
    ...theirs
      .filter((text) => !ours.includes(text))
      .map((text) => ({ text: `ghost: ${text}`, className: "ghost" })),
  ];
  if (items.length > 12) items.splice(12, Infinity, { text: "and more" });
  fillList("happened", items.length > 0 ? items : [{ text: "no events", className: "hint" }]);
}

/** The numbers of an actor or a body on one tick, by column. */
function stateOf(result, name, tick) {
  if (!result?.has(tick)) return new Map();
  const actor = result.actorNamed.get(name);
  if (actor) {
    const columns = [...result.trajectory.columns.values()].filter(({ isMatrix }) => isMatrix);
    return new Map(columns.map((column) => [column.name, result.value(actor, column.name, tick)]));
  }
  const body = result.bodies.between(tick, tick).find((row) => row.name === name) ?? {};
  return new Map(Object.entries(body).filter(([key, value]) => key !== "tick" && typeof value === "number"));
}

/** Angles go the shorter way round. */
function apart(value, twin, unit) {
  return unit === "deg" ? value - twin - 360 * Math.round((value - twin) / 360) : value - twin;
}

function showState(page) {
  const { run, ghost, tick, subject } = page;
  const table = run.actorNamed.has(subject) ? "trajectory" : "bodies";
  const fails = (column, value, twin) => {
    const failure = page.failureIn(table, column);
    if (!failure || tick < failure.tick) return false;
    const gap = Math.abs(apart(value, twin, run[table].columns.get(column).unit));
    return !(gap <= failure.atol + failure.rtol * Math.abs(twin));
  };
  const row = (cells, className) => {
    const made = element("tr", "", className);
    made.append(...cells.slice(0, ghost ? 3 : 2).map((text) => element("td", text)));
    return made;
  };
  const [ours, theirs] = [run, ghost].map((result) => stateOf(result, subject, tick));
  const rows = [...ours].map(([column, value]) => {
    const twin = theirs.get(column);
    if (twin === undefined) return row([column, short(value), ""]);
    const digits = value !== twin && short(value) === short(twin) ? String : short;
    return row([column, digits(value), digits(twin)], fails(column, value, twin) ? "differs" : "");
  });
  byId("state-name").textContent = subject ?? "";
  byId("state").replaceChildren(row(["", "run", "ghost"]), ...rows);
  byId("state").closest("section").hidden = rows.length === 0;
}
