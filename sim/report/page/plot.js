// One column of the chosen actor or body, over time.

class Plot extends Strip {
  static MARGIN = 12;

  key() {
    const { subject, column, isApart } = this.page;
    return [subject, column?.table, column?.name, isApart, Boolean(this.page.shownGhost())].join(" ");
  }

  /** Where both have a value. */
  static difference(ours, theirs, unit, colour) {
    const theirsAt = new Map(Array.from(theirs.ticks, (tick, i) => [tick, theirs.values[i]]));
    const found = { ticks: [], values: [], colour };
    ours.ticks.forEach((tick, i) => {
      if (!theirsAt.has(tick)) return;
      found.ticks.push(tick);
      found.values.push(apart(ours.values[i], theirsAt.get(tick), unit));
    });
    return found;
  }

  lines() {
    const { run, subject, column, isApart } = this.page;
    const ghost = this.page.shownGhost();
    const ours = { ...run.series(column.table, column.name, subject), colour: COLOUR.run };
    if (!ghost) return [ours];
    const theirs = { ...ghost.series(column.table, column.name, subject), colour: COLOUR.ghost };
    if (!isApart) return [theirs, ours];
    const colour = this.page.failureIn(column.table, column.name) ? COLOUR.bad : COLOUR.run;
    return [Plot.difference(ours, theirs, column.unit, colour)];
  }

  paint(context) {
    const { column } = this.page;
    if (!column) return;
    const lines = this.lines();
    const finite = lines.flatMap(({ values }) => values).filter(Number.isFinite);
    context.fillStyle = COLOUR.faint;
    context.textAlign = "left";
    if (finite.length === 0) return context.fillText("no values", Strip.LEFT + 8, this.height / 2);
    const [least, most] = [Math.min, Math.max].map((pick) => finite.reduce((a, b) => pick(a, b)));
    const top = this.page.run.isPixel && column.name === "y" ? least : most; // As in the view.
    const share = (value) => (most > least ? Math.abs(top - value) / (most - least) : 0.5);
    const y = (value) => Plot.MARGIN + share(value) * (this.height - 2 * Plot.MARGIN);

    context.textAlign = "right";
    for (const value of new Set([least, most])) {
      context.fillStyle = COLOUR.faint;
      context.fillText(short(value), Strip.LEFT - 8, y(value) + 4, Strip.LEFT - 12);
      context.fillStyle = COLOUR.rule;
      context.fillRect(Strip.LEFT, y(value), this.width - Strip.LEFT - Strip.RIGHT, 1);
    }
    const isContinuous = column.table === "trajectory" || column.table === "bodies";
    for (const { ticks, values, colour } of lines) {
      context.fillStyle = context.strokeStyle = colour;
      context.lineWidth = colour === COLOUR.ghost ? 3 : 1.5;
      context.beginPath();
      values.forEach((value, i) => {
        if (isContinuous) context.lineTo(this.x(ticks[i]), y(value));
        else context.fillRect(this.x(ticks[i]) - 2, y(value) - 2, 4, 4);
      });
      context.stroke();
    }
  }
}
