// Lines, shading, parts, sheets and the gallery.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { BRACKET, assertNear, boxes } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");

function choicesOf(page, name) {
  return page.$$eval(`[name="${name}"] option`, (all) => all.map(({ value }) => value));
}

scenario("every choice of edges draws on every shape", {}, async (visit, { page }) => {
  await visit.set("lines", "listed");
  for (const shape of await choicesOf(page, "shape")) {
    await visit.set("shape", shape);
    await visit.shown();
    const choices = await choicesOf(page, "lines");
    assert.equal(choices.includes("listed"), shape === "cube");
    for (const lines of choices.sort()) {
      await visit.set("lines", lines);
      assert.match(await visit.shown(), /<path/);
    }
    if (shape === "cube") await visit.set("lines", "listed");
  }
});

scenario("a control is there only where it acts", { at: "/?shape=sphere" }, async (visit) => {
  for (const name of [
    "crease",
    "explode",
    "section-at",
    "hatch",
    "layout",
    "dimensions",
    "scale",
    "period",
  ])
    assert.equal(await visit.offers(name), false, name);
  await visit.set("lines", "feature");
  const smooth = await visit.shown();
  await visit.set("crease", "5");
  assert.notEqual(await visit.shown(), smooth);
  await visit.set("view", "front");
  await visit.set("dimensions", "overall");
  assert.match(await visit.picture(), /class="dimension"/);
  await visit.drag(30, 30);
  assert.equal(await visit.offers("dimensions"), false);
  await visit.picture();
});

scenario("the controls show the server's own defaults", {}, async (visit) => {
  for (const at of [
    "shape=cube",
    "shape=torus&hatch=4",
    "shape=cube&section=x&page=a5",
    "example=bracket.stl",
    "json=",
  ]) {
    await visit.open(`/?${at}`);
    const picture = await visit.shown();
    const spelt = new URLSearchParams(at);
    for (const name of ["hidden", "lines", "projection", "stroke_width", "outline_width"])
      spelt.set(name, await visit.value(name));
    await visit.open(`/?${spelt}`);
    assert.equal(await visit.shown(), picture, at);
  }
});

scenario(
  "every switch and slider of a part changes its picture",
  { at: "/?example=bracket.stl" },
  async (visit) => {
    const steps = `tangent=false tangent=true creases=30deg crease=5 stroke_width=2 outline_width=4
    stroke=#003366 hatching=true hatch=8 lamp=true light-0=-90 light-1=80 contours=true slices=9
    slices-axis=x faces=flat fill=#ff0000 section=y section-at=5 axes=true page=custom width=900
    height=500 transparent=true spin=true period=3`.split(/\s+/);
    let last = await visit.shown();
    for (const [name, value] of steps.map((step) => step.split("="))) {
      await visit.set(name, { true: true, false: false }[value] ?? value);
      const next = await visit.shown();
      assert.ok(next !== last, name);
      last = next;
    }
    assert.equal(await visit.isVisible("#others"), false);
    assert.match((await visit.download("bracket.pdf")).toString(), /^%PDF/);
  },
);

scenario(
  "a plot keeps its look on paper, and has a layer for each pen",
  { at: "/?shape=torus&hatch=4&stroke_width=2" },
  async (visit) => {
    await visit.set("page", "a4");
    assert.deepEqual(await visit.options(), { hatch: "1.4", stroke_width: "0.7", page: "a4" });
    assert.match(await visit.picture(), /width="210mm"[^]*inkscape:label="6 hatch"/);
  },
);

scenario(
  "true size is true",
  { at: "/?example=bracket.stl&view=top&lines=outline" },
  async (visit) => {
    await visit.set("page", "true");
    const [, width, height] = (await visit.shown()).match(/width="(.*?)mm" height="(.*?)mm"/);
    assertNear([Number(width), Number(height)], [40 + 20, 64 + 20], 0.01); // with the margins
    await visit.press("Zoom in");
    assert.equal((await visit.options()).scale, "1:1");
  },
);

scenario("parts are hidden, highlighted and exploded", {}, async (visit, { page }) => {
  const names = ["base", "<b>lid, top", "pin"];
  const model = boxes(names);
  await visit.choose({ "kit.obj": model });
  await visit.sees(".parts", /3 of 3 shown/);
  assert.deepEqual(
    await page.$$eval("#parts label", (all) => all.map((one) => one.textContent)),
    names,
  );
  await visit.click("#parts li:nth-child(2) input");
  assert.equal(await visit.picture(), await visit.fetch("/render.svg?only=base,pin", model));
  await visit.press("Highlight pin");
  await visit.set("explode", "0.5");
  assert.equal(
    await visit.picture(),
    await visit.fetch("/render.svg?only=base,pin&highlight=pin&explode=0.5", model),
  );
  await visit.click("#parts li:nth-child(3) input");
  assert.equal(
    await visit.picture(),
    await visit.fetch("/render.svg?only=base&explode=0.5", model),
  );
  assert.ok(await page.$("#parts li:first-child input:disabled"));
  await visit.press("Show all");
  assert.deepEqual(await visit.options(), { explode: "0.5" });

  await visit.open("/?file=kit.obj&omit=*I*");
  await visit.choose({ "kit.obj": model });
  await visit.sees(".parts", /1 of 3 shown/);
});

scenario("a part is found among many", {}, async (visit, { page }) => {
  await visit.choose({ "heap.obj": boxes(Array.from({ length: 300 }, (_, i) => `brick ${i}`)) });
  await visit.sees(".parts", /300 of 300 shown; the first 200/);
  await page.type(".parts [type=search]", "K 299");
  await visit.press("Highlight brick 299");
  assert.deepEqual(await visit.options(), { highlight: "brick 299" });
});

scenario(
  "a sheet is set up and magnified, and the camera outlasts it",
  { at: "/?example=bracket.stl&theta=1" },
  async (visit) => {
    const single = await visit.shown();
    await visit.set("sheet", true);
    assert.equal(await visit.offers("theta"), false);
    for (const [name, value] of Object.entries({
      layout: "first",
      title: "Arm <1>",
      block: "Rev:B",
      page: "a3-landscape",
    }))
      await visit.set(name, value);
    const query = "views=auto&layout=first&title=Arm <1>&block=Rev:B&page=a3-landscape";
    assert.equal(await visit.shown(), await visit.fetch(`/render.svg?${query}`, BRACKET));
    assert.match(await visit.shown(), /class="frame"/);
    assert.equal(
      (await visit.download("bracket.pdf")).toString("latin1"),
      await visit.fetch(`/render.pdf?${query}`, BRACKET),
    );

    const [{ width }, command] = [await visit.box("#picture"), await visit.command()];
    await visit.press("Zoom in");
    await visit.drag(30, 0);
    assertNear((await visit.box("#picture")).width, 1.25 * width, 1);
    assert.equal(await visit.command(), command);

    await visit.set("scale", "50:1");
    await visit.sees("#error", /^Scale: the views do not fit/);
    await visit.set("sheet", false);
    await visit.set("page", "");
    assert.equal(await visit.shown(), single);
  },
);

scenario("each example is one click away, and its command works", {}, async (visit) => {
  const marks = {
    lesson: /class="annotation"/,
    part: /class="tangent"/,
    sheet: /class="dimension"/,
    assembly: /class="annotation"/,
    plot: /6 hatch/,
  };
  for (const [example, mark] of Object.entries(marks)) {
    await visit.click(`#gallery [value=${example}]`);
    const name = (await visit.command()).match(/@(\S+)/)?.[1];
    if (name) {
      await visit.press(`Save ${name}`);
      visit.write({ [name]: await visit.saved(name) });
    }
    assert.match(await visit.picture(), mark, example);
    await visit.screenshot(example);
  }
});

scenario(
  "after any steps, the picture, the command and the address agree",
  {},
  async (visit, { page }) => {
    let seed = Number(process.env.SEED ?? 1);
    const pick = (items) => items[(seed = (seed * 48271) % 0x7fffffff) % items.length];
    const offered = (all) =>
      all
        .filter((one) => !one.closest("[hidden]") && !one.disabled)
        .flatMap(({ name, type, value, checked, min, max, options }) => {
          if (type === "radio") return [[name, value]];
          if (type === "checkbox" && name !== "part") return [[name, !checked]];
          if (type === "range") return [[name, String(Math.min(max, value * 0.7 + min * 0.3))]];
          return [...(options ?? [])].slice(0, 4).map((option) => [name, option.value]);
        })
        // A scale may not fit the page, and a spin takes long.
        .filter(([name]) => !["scale", "spin"].includes(name));
    visit.write({ "pulley.3mf": fs.readFileSync("docs/examples/pulley.3mf") });
    for (const at of ["/?shape=cylinder", "/?example=pulley.3mf", "/#json="]) {
      await visit.open(at);
      for (let step = 0; step < 10; step++) {
        await visit.settle();
        await visit.set(...pick(await page.$$eval("#controls [name]", offered)));
        await visit.picture();
      }
      const picture = await visit.shown();
      const link = await page.evaluate(() => location.search + location.hash);
      await visit.open("/?shape=torus");
      await visit.open(`/${link}`);
      assert.ok((await visit.shown()) === picture, link);
    }
  },
);
