// Calls the server at the first argument through the generated client, and prints what came back.
import { readFileSync } from "node:fs";
import * as api from "./client";
import { client } from "./client/client.gen";

async function main() {
  client.setConfig({ baseUrl: process.argv[2] });
  const upload = await api.createUpload({ body: new Blob([readFileSync("bracket.stl")]) });
  const path = { id: upload.data!.url.replace("/uploads/", "") };
  const drawn = await api.drawUploadAsJson({
    path,
    query: { theta: 0.5, phi: "60deg", d: 900, balloons: false, slices: 3 },
  });
  const mesh = await api.drawBody({
    body: { vertices: [[0, 0, 0], [1, 1, 1]], edges: [[0, 1]], theta: 0.5 },
    headers: { Accept: "application/json" },
  });
  const first = (await api.listModels({ query: { limit: 1 } })).data!.models[0].path;
  const model = await api.drawModelAsJson({ path: { path: first }, query: { width: 70 } });
  console.log(JSON.stringify({
    theta: drawn.data?.camera?.eye.theta,
    d: drawn.data?.camera?.d,
    width: model.data?.width,
    vertices: mesh.data?.mesh?.vertices,
    first,
    deleted: (await api.deleteUpload({ path })).response?.status,
    afterwards: (await api.drawUploadAsSvg({ path })).error?.status,
  }));
}

main();
