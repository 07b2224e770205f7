"""The report, in real Chromium."""

import os
import shutil
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import tickproof as tp

# How many pixels of a canvas are close to a colour.
COUNT = """([id, colour]) => {
  const canvas = document.getElementById(id);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += data[i + 3] > 100 && colour.every((part, k) => Math.abs(data[i + k] - part) < 30);
  return count;
}"""
GHOST, LOCK, SOLID, TEXT = (255, 180, 84), (126, 226, 160), (119, 101, 74), (220, 227, 238)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        program = shutil.which("chromium") or shutil.which("google-chrome")
        assert program, "these tests need chromium on the PATH"
        yield playwright.chromium.launch(
            executable_path=program, chromium_sandbox=os.geteuid() != 0
        )


@pytest.fixture
def page(browser):
    """Fails the test on any script error, dialog or use of the network."""
    opened, troubles = browser.new_page(), []
    opened.on("pageerror", lambda error: troubles.append(error.stack))
    opened.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    opened.on("request", lambda sent: sent.url.startswith("file:") or troubles.append(sent.url))
    yield opened
    opened.close()
    assert troubles == []


def pixels(page, canvas, colour):
    page.evaluate("page.draw()")
    return page.evaluate(COUNT, [canvas, colour])


def test_a_failure_opens_at_its_first_difference_and_can_be_scrubbed(cli, cover, tmp_path, page):
    cli("bless")
    cli("check", "--report", "reports")
    assert not (tmp_path / "reports").exists()
    cover.write_text(cover.read_text().replace("[320, 0, 28]", "[320, 0, 28]\nhealth = 10"))
    cli("bless", status=1)
    cover.write_text(cover.read_text().replace("\nhealth = 10", "").replace("0.5", "0.75"))
    assert "reports/cover.html" in cli("check", "--report", "reports", status=1).text
    assert os.listdir(tmp_path / "reports") == ["cover.html"]

    page.goto((tmp_path / "reports/cover.html").as_uri())
    tick = page.locator("#tick")
    expect(tick).to_have_value("31")
    expect(page.locator("#story")).to_contain_text("15 ticks later")
    assert pixels(page, "side", GHOST) > 50
    assert pixels(page, "side", LOCK) == 0
    for key, wanted in [("ArrowRight", 32), ("End", 60), ("Home", 0), ("d", 31), ("]", 46)]:
        page.keyboard.press(key)
        expect(tick).to_have_value(str(wanted))
    assert pixels(page, "side", LOCK) > 50
    page.keyboard.press("g")
    assert pixels(page, "side", GHOST) == 0

    box = page.locator("#timeline").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 1, box["y"] + 20)
    page.mouse.up()
    expect(tick).to_have_value("0")
    page.select_option("#speed", "16")
    page.click("#play")
    expect(tick).to_have_value("60")

    page.select_option("#subject", "imp")
    page.select_option("#column", "health")
    assert page.evaluate("page.strips[1].lines()[0].values") == [100] * 46 + [90] * 15


def test_only_a_difference_beyond_its_tolerance_is_marked(tmp_path, page):
    def run(*positions):
        actors = (f'[[actor]]\nname = "p{i}"\nposition = {at}\n' for i, at in enumerate(positions))
        (tmp_path / "a.toml").write_text("tolerance = { x = 1, y = 1 }\n" + "".join(actors))
        return tp.run(tmp_path / "a.toml")

    golden = run([0, 0, 0], [99, 0, 0])
    run([2, 0.5, 0], [99.5, 0, 0]).report(against=golden).save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    marked = page.locator("#state .differs td:first-child")
    expect(marked).to_have_text(["x"])
    page.select_option("#subject", "p1")
    expect(marked).to_have_count(0)


@pytest.mark.parametrize("name", ["cover", "hidden_nearest", "gallery"])
def test_the_rays_are_those_that_explain_says_were_hidden(root, tmp_path, page, name):
    run = tp.run(root / f"scenarios/autoaim/{name}.toml")
    run.report().save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    drawn = dict(page.evaluate("[...page.run.hiddenPoints]"))
    for shot in run.events.query("kind == 'aim'").itertuples():
        why = run.explain(shot.tick).decisions.query("subject == @shot.subject")
        assert (
            len(drawn.get(f"{shot.tick} {shot.subject}", []))
            == why.text.str.count("hidden by").sum()
        )
    if name == "cover":
        assert drawn == {"31 player": [[320, 0, 28]]}


def test_a_wall_from_a_model_is_drawn_before_it_breaks(cli, root, tmp_path, page):
    scenario = root / "examples/level/wall.toml"
    cli("run", scenario, "-o", "run.h5")
    cli("report", "run.h5", "-o", "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("#notes")).to_contain_text("The model of wall is not shown")
    cli("report", "run.h5", "--scenario", scenario, "-o", "page.html")
    page.reload()
    expect(page.locator("#notes")).to_be_hidden()
    assert page.evaluate("placedBox(page.run.placed.get('wall').setup).size") == [16, 128, 96]


def test_names_stay_text(cli, tmp_path, page):
    name = """</script><img src=x onerror=alert(1)>&amp;"'<!--{{data}}"""
    scenario = tmp_path / "scenarios/a<b>&.toml"
    scenario.parent.mkdir()
    actor = f"description = '''{name}'''\n[[actor]]\nname = '''{name}'''\n"
    scenario.write_text(actor + "position = [0, 0, 0]")
    cli("bless")
    scenario.write_text(actor + "position = [1, 0, 0]")
    cli("check", "--report", ".", "--junit", "junit.xml", status=1)
    assert f"{name}.x is 1, was 0" in ElementTree.parse(tmp_path / "junit.xml").findtext(
        ".//failure"
    )
    page.goto((tmp_path / "a<b>&.html").as_uri())
    expect(page.locator("#story")).to_contain_text(f"{name}.x is 1, was 0")
    expect(page.locator("#title")).to_contain_text("a<b>&.toml")
    assert page.locator("img").count() == 0

    page.goto("about:blank")
    page.set_content(tp.run(scenario)._repr_html_())
    expect(page.frame_locator("iframe").locator("#state-name")).to_have_text(name)


def test_the_level_travels_with_a_result_but_not_with_a_golden(cli, tmp_path, page):
    (tmp_path / "scenarios").mkdir()
    faces = (f"v {x} 0 0\nv {x + 1} 0 0\nv {x} 9 0\nf -3 -2 -1\n" for x in range(600))
    (tmp_path / "scenarios/big.obj").write_text("".join(faces))
    (tmp_path / "scenarios/a.toml").write_text(
        'level = { mesh = "big.obj", up = "z" }\n[[actor]]\nname = "p"\nposition = [0, 0, 28]'
    )

    def shown(*arguments):
        cli("report", *arguments, "-o", "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        return page.evaluate("page.level.count"), "big.obj" in page.inner_text("#notes")

    cli("bless")
    cli("run", "scenarios/a.toml", "-o", "run.h5")
    tp.run(tmp_path / "scenarios/a.toml").save(tmp_path / "saved.h5")
    assert (tmp_path / "saved.h5").read_bytes() == (tmp_path / "run.h5").read_bytes()
    assert shown("golden/a.h5") == (600, False)
    (tmp_path / "scenarios/big.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    assert shown("golden/a.h5") == (0, True)
    shutil.rmtree(tmp_path / "scenarios")
    assert shown("run.h5") == (600, False)
    assert shown("golden/a.h5", "--against", "run.h5") == (600, False)
    assert "will not overwrite" in cli("report", "run.h5", "-o", "run.h5", status=2).text


def test_terrain_is_as_it_was_on_each_tick(root, tmp_path, page):
    runs = (tp.open(path) for path in sorted((root / "golden/pixel").glob("*.h5")))
    run = next(one for one in runs if len(one.table("edits")) > 0)
    terrain = run.dataset("terrain")
    run.report().save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    for key, state in ("End", terrain.final), ("Home", terrain.initial):
        page.keyboard.press(key)
        assert pixels(page, "top", SOLID) > 1000
        drawn = page.evaluate("page.run.terrain.solid.reduce((sum, one, i) => sum + one * i, 0)")
        assert drawn == state.values.ravel().nonzero()[0].sum()


def test_every_kind_of_event_and_body_can_be_drawn(root, tmp_path, page):
    seen = set()
    for path in sorted((root / "golden").rglob("*.h5")):
        run = tp.open(path)
        kinds = {*run.events.kind, *run.bodies.kind}
        if kinds <= seen:
            continue
        seen |= kinds
        run.report(against=run).save(tmp_path / "page.html")
        page.goto((tmp_path / "page.html").as_uri())
        for tick in run.events.groupby("kind").tick.first():
            page.evaluate(f"page.jump({tick}); page.draw()")
    assert {"aim", "attack", "plate", "explosion"} <= seen


def test_credits_show_their_lines(root, tmp_path, page):
    run = tp.open(root / "golden/cinema/credits.h5")
    run.report(tick=int(run.bodies.tick.median())).save(tmp_path / "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    assert pixels(page, "screen", TEXT) > 100
    page.keyboard.press("Home")
    assert pixels(page, "screen", TEXT) == 0


def test_a_run_too_large_for_a_page_keeps_the_ticks_around_the_failure(cli, tmp_path, page):
    rows = "".join(f"a{i},{i * 40},0,0\n" for i in range(500))
    (tmp_path / "crowd.csv").write_text("name,x,y,z\n" + rows)
    (tmp_path / "a.toml").write_text(
        'duration = 30\n[[actor]]\ntable = "crowd.csv"\n'
        '[[input]]\nactor = "a7"\ntick = 1700\nturn = 60\n'
        '[[expect]]\nvalue = "a7.yaw"\nwhen = "always"\nmax = 0\n'
    )
    cli("run", "a.toml", "-o", "run.h5", status=1)
    cli("report", "run.h5", "-o", "page.html")
    page.goto((tmp_path / "page.html").as_uri())
    expect(page.locator("#tick")).to_have_value("1700")
    expect(page.locator("#notes")).to_contain_text("to 1800 of 1800")
    assert page.evaluate("page.run.first") > 0
    assert page.evaluate("page.run.value(page.run.actors[7], 'yaw', 1709)") == 10
