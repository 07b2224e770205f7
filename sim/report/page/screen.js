// What the player's screen shows: lines of credits, each in its recorded rectangle.

const isOnScreen = (body) => body.kind === "credit_line";

const hasScreen = (result) => Boolean(result.scenario.credits?.length);

/** A line is named after its roll and its number in it: "credits#3". */
function creditOf(result, name) {
  const cut = name.lastIndexOf("#");
  const { blocks = [], resolution = [1920, 1080] } = result.placed.get(name.slice(0, cut))?.setup ?? {};
  const texts = blocks.flatMap(({ title, lines }) => (title ? [title, ...lines] : lines));
  return { text: texts[Number(name.slice(cut + 1)) - 1] ?? "", resolution };
}

function drawScreen(canvas, run, ghost, tick) {
  const context = freshContext(canvas);
  const [wide, high] = run.scenario.credits[0].resolution;
  const scale = Math.min((canvas.clientWidth - 16) / wide, (canvas.clientHeight - 52) / high);
  const [width, height] = [wide * scale, high * scale];
  context.save();
  context.translate((canvas.clientWidth - width) / 2, (canvas.clientHeight - height) / 2);
  context.beginPath();
  context.rect(0, 0, width, height);
  context.fillStyle = "#05070a";
  context.fill();
  context.clip();
  Object.assign(context, { textAlign: "center", textBaseline: "middle", fillStyle: COLOUR.text, lineWidth: 1 });
  for (const result of [ghost, run].filter(Boolean)) {
    context.strokeStyle = result === ghost ? COLOUR.ghost : "#36425a";
    context.setLineDash(result === ghost ? [4, 3] : []);
    for (const line of result.bodies.between(tick, tick).filter(isOnScreen)) {
      const { text, resolution } = creditOf(result, line.name);
      const [x, w] = [line.x, line.width].map((value) => (value * width) / resolution[0]);
      const [y, h] = [line.y, line.height].map((value) => (value * height) / resolution[1]);
      context.strokeRect(x, y, w, h);
      context.font = `${h * 0.8}px monospace`;
      if (result === run) context.fillText(text, x + w / 2, y + h / 2, w);
    }
  }
  context.restore();
}
