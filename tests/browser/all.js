// Every browser test in one process, so that they share a browser. Run with `make browser-test`.
for (const file of require("node:fs").readdirSync(__dirname))
  if (file.endsWith(".test.js")) require(`./${file}`);
