// Reads {document, values: [[JSON pointer of a schema, value], ...]} from standard input.
// Prints what is wrong with the document, and with each value: null where nothing is.
"use strict";
const Ajv = require("ajv/dist/2020");
const { readFileSync } = require("node:fs");

async function main() {
  const { Validator } = await import(require.resolve("@seriousme/openapi-schema-validator"));
  const { document, values } = JSON.parse(readFileSync(0, "utf8"));
  const verdict = await new Validator().validate(structuredClone(document));
  const ajv = new Ajv({ strict: false, validateFormats: false }).addSchema(document, "api");
  const faults = values.map(([pointer, value]) =>
    ajv.validate(`api#${pointer}`, value) ? null : ajv.errorsText(),
  );
  console.log(JSON.stringify({ document: verdict.valid ? null : verdict.errors, values: faults }));
}

main();
