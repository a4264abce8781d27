// A request to the service, and how a person would type it.

/**
 * @typedef {{shape: string} | {file: File} | {json: string}} Source
 * @typedef {"svg" | "png" | "json"} Output
 * @typedef {{source: Source, output: Output, options: Record<string, string>}} Drawing
 */

/**
 * Relative to the page, so that it also works under a proxy's prefix.
 * @param {Drawing} drawing
 */
function urlOf({ source, output, options }) {
  const url = new URL(`${"shape" in source ? source.shape : "render"}.${output}`, location.href);
  url.search = new URLSearchParams(options).toString().replaceAll("%2C", ",");
  return url.href;
}

/** @param {Source} source */
function bodyOf(source) {
  return "file" in source ? source.file : "json" in source ? source.json : null;
}

/** @param {Drawing} drawing */
function fileNameOf({ source, output }) {
  const name =
    "shape" in source ? source.shape : "file" in source ? source.file.name.replace(/\.\w+$/, "") : "";
  // A JSON answer must not overwrite the JSON mesh that it came from.
  return `${name || "drawing"}${name && output === "json" ? "-drawing" : ""}.${output}`;
}

/** @param {string} word */
function shellQuote(word) {
  return /^[\w@./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/**
 * The URL where that is enough, and else a curl line. The token itself is never shown.
 * @param {Drawing} drawing
 * @param {boolean} needsToken
 */
function commandOf(drawing, needsToken) {
  const { source } = drawing;
  if ("shape" in source && !needsToken) return urlOf(drawing);
  const words = ["curl"];
  if (needsToken) words.push('-H "Authorization: Bearer $WIREFRAME_TOKEN"');
  if ("file" in source) words.push("--data-binary", shellQuote(`@${source.file.name}`));
  if ("json" in source) words.push("--json", shellQuote(source.json.replace(/\s*\n\s*/g, " ")));
  words.push(shellQuote(urlOf(drawing)), "-o", shellQuote(fileNameOf(drawing)));
  return words.join(" ");
}
