// The camera's four numbers, and the gestures that move them.
const assert = require("node:assert/strict");
const { BRACKET, TRIANGLE, assertNear } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");

scenario("it opens on the classic cube, with few controls", {}, async (visit, { page }) => {
  assert.equal(await visit.picture(), await visit.fetch("/cube.svg"));
  assert.deepEqual(await visit.numbers(), { rho: 18, theta: 0.5, phi: 1, d: 1000 });
  const names = await page.$$eval("#panel [name]", (all) => [
    ...new Set(
      all.filter((one) => one.checkVisibility()).map(({ name }) => name.replace("-number", "")),
    ),
  ]);
  assert.deepEqual(names, "source shape view projection rho theta phi d hidden".split(" "));
  await visit.screenshot("start");
});

scenario("the numbers can be typed and slid", {}, async (visit, { page }) => {
  for (const [name, value] of Object.entries({ rho: "9", theta: "30°", phi: "1,2", d: "400" }))
    await visit.set(name, value);
  assert.equal(await visit.picture(), await visit.fetch("/cube.svg?eye=9,30deg,1.2&d=400"));
  assert.equal(await visit.value("d"), "400");
  await visit.set("rho", "far");
  assert.equal((await visit.numbers()).rho, 9);
  await page.focus("[name=phi]");
  await page.keyboard.press("ArrowRight");
  assert.equal((await visit.options()).phi, "1.21");
  await page.click("[name=theta]", { offset: { x: 1, y: 15 } });
  assert.equal((await visit.numbers()).theta, -3.14);
});

scenario(
  "the numbers follow a drag, whose moves are folded together",
  {},
  async (visit, { network }) => {
    await visit.settle();
    const { height } = await visit.box("#stage");
    network.hold(/cube\.svg/);
    await visit.drag(height / 4, height / 10);
    assert.equal(network.held.length, 1);
    network.release();
    const { theta, phi, d } = await visit.numbers();
    // The stage's shorter side is half a turn.
    assertNear([theta, phi, d], [0.5 - Math.PI / 4, 1 - Math.PI / 10, 1000], 0.02);
    assertNear(Number(await visit.value("theta")), theta, 0.01);
    assert.equal(network.count(/cube\.svg/), 3);
    assert.equal(await visit.picture(), await visit.fetch(`/cube.svg?theta=${theta}&phi=${phi}`));
  },
);

scenario("a fitted model stays fitted as it turns, until Fit is released", {}, async (visit) => {
  await visit.choose({ "bracket.stl": BRACKET });
  await visit.sees("#file-facts", /triangle/);
  const before = await visit.numbers();
  await visit.drag(90, 60);
  const { d } = await visit.numbers();
  assert.notEqual(d, before.d);
  assertNear(d, (await visit.facts("camera", BRACKET)).camera.d, 0.1);
  await visit.click("#fit");
  await visit.drag(-90, 0);
  assert.equal((await visit.numbers()).d, d);
});

scenario("rho keeps the target of a model that is off the origin", {}, async (visit) => {
  await visit.choose({ "far.obj": "v 500 0 0\nv 502 0 0\nv 500 2 2\nf 1 2 3\n" });
  await visit.sees("#file-facts", /triangle/);
  await visit.set("rho", "30");
  assert.deepEqual(await visit.options(), { rho: "30", target: "501,1,1" });
});

scenario("zoom goes toward the pointer", { at: "/?d=fit" }, async (visit, { page }) => {
  await visit.settle();
  const [corner, other] = (await visit.facts("points")).points;
  const { x, y, width } = await visit.box("#picture");
  await page.mouse.move(
    Math.round(x + (corner[0] * width) / 300),
    Math.round(y + (corner[1] * width) / 300),
  );
  await page.mouse.wheel({ deltaY: -300 });
  await visit.sees("#command", /center=/);
  const after = (await visit.facts("points")).points;
  assertNear(after[0], corner, 0.5);
  const span = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  assert.ok(span(after[0], after[1]) > 1.2 * span(corner, other));
});

scenario("a named view, zoom, another projection and a drag do not jump", {}, async (visit) => {
  await visit.set("view", "iso");
  await visit.settle();
  await visit.press("Zoom in");
  await visit.set("projection", "perspective");
  const before = await visit.facts("points");
  await visit.drag(2, 0);
  assert.equal(await visit.value("projection"), "perspective");
  assert.equal(await visit.value("view"), "");
  assertNear((await visit.facts("points")).points, before.points, 2);

  await visit.set("view", "front");
  assert.equal((await visit.facts("camera")).camera.projection, "perspective");
});

scenario("from each named view to Free the picture stays", {}, async (visit) => {
  for (const view of ["iso", "front", "back", "left", "right", "top", "bottom"]) {
    await visit.set("view", view);
    await visit.set("view", "");
    assert.equal((await visit.options()).view, undefined);
    const named = JSON.parse(await visit.fetch(`/cube.json?view=${view}`));
    assertNear((await visit.facts("points")).points, named.points, 0.001);
  }
});

scenario("each tab keeps its camera, and a new file has its own up axis", {}, async (visit) => {
  await visit.settle();
  await visit.drag(50, 20);
  const turned = await visit.picture();
  await visit.set("source", "file");
  await visit.sees("#error", /Choose a model/);
  await visit.choose({ "bracket.stl": BRACKET });
  await visit.sees("#file-facts", /triangle/);
  await visit.set("up", "x");
  await visit.set("source", "shape");
  assert.equal(await visit.picture(), turned);
  await visit.set("source", "file");
  assert.equal(await visit.value("up"), "x");

  await visit.set("hidden", "dash");
  await visit.choose({ "next.obj": TRIANGLE });
  await visit.sees("#command", /next\.obj/);
  assert.equal(await visit.value("up"), "y");
  assert.deepEqual(await visit.options(), { hidden: "dash" });
});

scenario("the keys work, and are named on the screen", {}, async (visit, { page }) => {
  await visit.settle();
  const hint = await page.$eval("#hint", ({ innerText }) => innerText);
  for (const key of ["←", "↑", "↓", "→", "Shift", "+", "−", "0"])
    assert.ok(hint.includes(key), key);
  await page.focus("#openapi-link");
  for (const key of ["Tab", "ArrowLeft", "ArrowLeft", "ArrowUp", "+"])
    await page.keyboard.press(key);
  const { theta, phi, d } = await visit.numbers();
  assertNear([theta, phi, d], [0.5 + Math.PI / 18, 1 + Math.PI / 36, 1250], 0.002);
  await page.keyboard.down("Shift");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.up("Shift");
  assert.equal((await visit.options()).center, "158.33,150");
  await page.keyboard.press("0");
  assert.equal((await visit.options()).d, "fit");
});
