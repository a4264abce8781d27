"""/openapi.json against the OpenAPI 3.1 schema, and the server against /openapi.json."""

import json
import subprocess
from pathlib import Path
from urllib.parse import urlencode

import harness

EXAMPLES = harness.ROOT / "docs" / "examples"
SCHEMAS = "/components/schemas/"
TWO_PARTS = [word for name in ("bracket", "screw")
             for word in ("-F", f"file=@{EXAMPLES}/bracket.stl;filename={name}.stl")]


def validate(document, values=()):
    done = subprocess.run(["node", Path(__file__).with_name("validate.cjs")], check=True,
                          input=json.dumps({"document": document, "values": values}).encode(),
                          stdout=subprocess.PIPE)
    return json.loads(done.stdout)


class OpenApiTest(harness.ServerTest):
    flags = ("--models", EXAMPLES, "--list-models")

    def setUp(self):
        self.api = self.get("/openapi.json").json

    def follow(self, node):
        if "$ref" not in node:
            return node
        _, _, section, name = node["$ref"].split("/")
        return self.api["components"][section][name]

    def assert_valid(self, values):
        self.assertEqual(validate(self.api, values)["values"], [None] * len(values))

    def test_the_document_is_valid(self):
        self.assertIsNone(validate(self.api)["document"])

    def test_the_validators_see_faults(self):
        del self.api["info"]["version"]
        faults = validate(self.api, [[SCHEMAS + "Drawing", {"width": 1, "height": 1, "x": 1}]])
        self.assertTrue(faults["document"] and faults["values"][0])

    def test_every_operation_answers_in_a_declared_type(self):
        for template, item in self.api["paths"].items():
            for method, operation in item.items():
                upload = self.post("/uploads", EXAMPLES / "mesh.json").json["url"].split("/")[-1]
                path = template.format(shape="torus", path="bracket.stl", id=upload)
                with self.subTest(method=method, path=path):
                    query = "?vertices=0,0,0;1,1,1&edges=0,1" if "/render" in path else ""
                    response = (self.post(path, EXAMPLES / "mesh.json") if method == "post"
                                else self.get(path + query, "-X", method.upper()))
                    self.assertLess(response.status, 300)
                    declared = self.follow(operation["responses"][str(response.status)])
                    self.assertIn(response.headers.get("content-type", "").split(";")[0],
                                  declared.get("content", [""]))

    def test_every_example_is_valid_and_accepted(self):
        parameters = [self.follow(p) for p in self.api["paths"]["/render.png"]["get"]["parameters"]]
        examples = {p["name"]: p["schema"]["examples"][0] for p in parameters}
        for name, example in examples.items():
            query = urlencode({name: json.dumps(example) if example is False else example})
            if name in ("vertices", "edges", "faces"):
                response = self.get("/render.png?" + urlencode(
                    {"vertices": examples["vertices"], "edges": examples["edges"], name: example}))
            else:
                response = self.get(f"/render.png?{query}", *TWO_PARTS)
            self.assertEqual(response.status, 200, response.body)
        body = self.api["components"]["requestBodies"]["meshBody"]["content"]["application/json"]
        self.assertEqual(self.post("/render.svg", body["example"]).status, 200)
        self.assert_valid(
            [[f"/components/parameters/{name}/schema", value] for name, value in examples.items()]
            + [[SCHEMAS + "Mesh", body["example"]],
               [SCHEMAS + "Mesh", json.loads((EXAMPLES / "mesh.json").read_text())]])

    def test_real_answers_match_their_schemas(self):
        drawings = [self.get(path) for path in (
            "/cube.json", "/cube.json?rho=1&hidden=dash&fields=points,paths,visible",
            "/models/bracket.stl.json?view=iso&page=a4", "/render.json?vertices=1,2,3",
            "/models/bracket.stl.json?views=auto&fields=views,texts,holes,layers",
            "/models/pulley.3mf.json?section=y&marks=0,0,0:O&"
            "fields=vertices,depth,layers,parts,marks,section,views,texts")]
        problems = [self.get("/cube.svg?rho=0"), self.get("/nothing"),
                    self.post("/render.svg", b"\x00\x01"), self.get("/cube.png?width=1e6")]
        self.assertEqual([problem.status for problem in problems], [400, 404, 415, 422])
        self.assert_valid([[SCHEMAS + "Drawing", drawing.json] for drawing in drawings]
                          + [[SCHEMAS + "Problem", problem.json] for problem in problems])
