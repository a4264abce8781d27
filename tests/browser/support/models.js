// Models for the tests, and a check of their numbers.
const assert = require("node:assert/strict");
const fs = require("node:fs");

exports.BRACKET = fs.readFileSync("docs/examples/bracket.stl");
exports.TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n";

/** OBJ text with a unit cube of each name, two units apart along x from `start`. */
exports.boxes = (names, start = 0) =>
  names
    .flatMap((name, i) => [
      `o ${name}`,
      ...[0, 1, 2, 3, 4, 5, 6, 7].map(
        (n) => `v ${start + 2 * i + (n & 1)} ${(n >> 1) & 1} ${n >> 2}`,
      ),
      ...["1342", "5687", "1265", "3784", "1573", "2486"].map(
        (face) => `f ${[...face].map((corner) => corner - 9).join(" ")}`,
      ),
    ])
    .join("\n");

exports.assertNear = (found, expected, tolerance) => {
  const [a, b] = [[found].flat(2), [expected].flat(2)];
  assert.equal(a.length, b.length);
  assert.ok(
    a.length > 0 && a.every((value, i) => Math.abs(value - b[i]) <= tolerance),
    `${a} is not near ${b}`,
  );
};
