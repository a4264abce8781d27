// Layout, touch and forced colours.
const assert = require("node:assert/strict");
const { isFirefox } = require("./support/browser.js");
const { assertNear } = require("./support/models.js");
const { scenario } = require("./support/scenario.js");

scenario(
  "nothing covers the picture, at any size",
  { at: "/?example=bracket.stl" },
  async (visit, { page }) => {
    for (const [width, height] of [
      [1920, 1080],
      [1024, 600],
      [830, 900],
      [667, 375],
      [320, 568],
    ]) {
      await page.setViewport({ width, height });
      await visit.settle();
      const [picture, stage, toolbar] = await Promise.all(
        ["#picture", "#stage", "#toolbar"].map((id) => visit.box(id)),
      );
      assert.ok(picture.width > 100, `${picture.width} px at ${width}`);
      assert.ok(
        picture.left >= stage.left && picture.right <= stage.right && picture.top >= stage.top,
      );
      assert.ok(picture.bottom <= toolbar.top);
      assert.ok(
        await page.$eval("html", (root) => root.scrollWidth <= root.clientWidth),
        `it scrolls sideways at ${width}`,
      );
    }
  },
);

scenario(
  "in forced colours a choice shows as selected",
  { forcedColours: true, at: "/?d=fit" },
  async (visit, { page }) => {
    await visit.settle();
    assert.ok(await page.evaluate(() => matchMedia("(forced-colors: active)").matches));
    const look = async (selector) => {
      const { x, y, height } = await visit.box(selector);
      return page.screenshot({
        clip: { x: x + 4, y: y + height / 2, width: 2, height: 2 },
        encoding: "base64",
      });
    };
    assert.equal(await look("[value=dash]"), await look("[value=remove]"));
    assert.notEqual(await look("[value=show]"), await look("[value=dash]"));
    assert.notEqual(await look("#fit"), await look("#zoom-in"));
    await visit.screenshot("forced-colours");
  },
);

const phone = { touch: true };

scenario(
  "on a phone every target is 44 px",
  { ...phone, at: "/?example=bracket.stl&hatch=5&section=x&fill=red" },
  async (visit, { page }) => {
    await visit.settle();
    await visit.screenshot("phone");
    const sizes = await page.$$eval("a, button, input, select, summary", (all) => {
      for (const group of document.querySelectorAll("details")) group.open = true;
      return all
        .filter((one) => one.checkVisibility())
        .map((one) => {
          const { width, height } = (
            one.type === "checkbox" ? one.closest("label") : one
          ).getBoundingClientRect();
          return { name: one.name || one.textContent, side: Math.min(width, height) };
        });
    });
    assert.ok(sizes.length > 50);
    assert.deepEqual(
      sizes.filter(({ side }) => side < 43.5),
      [],
    );
  },
);

async function swipe(page, [x, y], [right, down]) {
  const finger = await page.touchscreen.touchStart(x, y);
  for (let step = 1; step <= 8; step++)
    await finger.move(x + (right * step) / 8, y + (down * step) / 8);
  await finger.end();
}

scenario("on a phone, scrolling over a slider leaves it alone", phone, async (visit, { page }) => {
  await visit.settle();
  const onSlider = async (part) => {
    await page.$eval("[name=theta]", (slider) => slider.scrollIntoView({ block: "center" }));
    await visit.settle();
    const { x, y, width, height } = await visit.box("[name=theta]");
    return [x + part * width, y + height / 2];
  };
  await swipe(page, await onSlider(0.57), [-24, 2]); // from its thumb
  const { theta } = await visit.numbers();
  assert.ok(theta < 0, theta);
  for (const part of [0.4, 0.9]) {
    const start = await onSlider(part);
    const scrolled = await page.evaluate(() => scrollY);
    await swipe(page, start, [3, -60]);
    assert.equal((await visit.numbers()).theta, theta);
    assertNear(Number(await visit.value("theta")), theta, 0.01);
    // Firefox's synthetic touches never scroll.
    if (!isFirefox) assert.ok((await page.evaluate(() => scrollY)) > scrolled);
  }
});

scenario("on a phone one finger turns, and two zoom", phone, async (visit, { page }) => {
  await visit.settle();
  await swipe(page, [150, 200], [70, 0]);
  const turned = await visit.numbers();
  assert.ok(turned.theta < 0);
  const fingers = [
    await page.touchscreen.touchStart(150, 200),
    await page.touchscreen.touchStart(210, 200),
  ];
  await fingers[0].move(120, 200);
  await fingers[1].move(240, 200);
  for (const finger of fingers) await finger.end();
  const pinched = await visit.numbers();
  assertNear([pinched.d, pinched.theta], [2000, turned.theta], 0.2);
});
