"""/uploads: a model that is sent once and drawn often."""

import gzip
import tempfile
from pathlib import Path

import harness
import probes
from probes import TRIANGLE

MB = 1 << 20
KEPT = "wireframe_upload_bytes"
CACHED = "wireframe_model_cache_entries"


class UploadTest(harness.ServerTest):
    def upload(self, body, *arguments, query=""):
        response = self.post("/uploads" + query, body, *arguments)
        self.assertEqual(response.status, 201, response.body)
        return response.json["url"]

    def test_it_draws_as_a_post_does(self):
        mesh = probes.mesh_bytes(3000, "stl")
        for url in (self.upload(mesh),
                    self.upload(gzip.compress(mesh), "-H", "Content-Encoding: gzip")):
            for tail in (".svg?view=iso", ".json?hidden=dash", ".png?fill=gray", "?lines=all"):
                self.assertEqual(self.get(url + tail).body, self.post("/render" + tail, mesh).body)

    def test_the_answer_gives_a_new_secret_address(self):
        first, second = (self.post("/uploads", TRIANGLE) for _ in range(2))
        self.assertRegex(first.json["url"], r"^/uploads/[0-9a-f]{32}$")
        self.assertEqual(first.json, {"url": first.headers["location"], "expires_in": 600})
        self.assertNotEqual(first.json["url"], second.json["url"])
        self.assertEqual(self.get(first.json["url"] + ".svg").headers["cache-control"],
                         "private, no-cache")

    def test_options_that_came_with_it_are_defaults(self):
        form = self.get("/uploads?height=70", "-F", "width=50", "-F",
                        f"file=@{harness.ROOT / 'docs/examples/bracket.stl'}").json["url"]
        in_json = self.upload({"vertices": [[0, 0, 0], [1, 1, 1]], "width": 50, "height": 70})
        for url in (form, in_json):
            drawn = self.get(url + ".json?height=90").json
            self.assertEqual((drawn["width"], drawn["height"]), (50, 90))
            self.assertEqual(self.get(url + ".json").json["height"], 70)

    def test_delete_forgets_it(self):
        before = probes.metrics(self.server)[KEPT]
        url = self.upload(TRIANGLE)
        self.assertGreater(probes.metrics(self.server)[KEPT], before)
        self.assertEqual(self.get(url, "-X", "DELETE").status, 204)
        self.assertEqual(probes.metrics(self.server)[KEPT], before)
        for response in (self.get(url + ".svg"), self.get(url, "-X", "DELETE"),
                         self.get(self.upload(TRIANGLE)[:-1] + ".svg"), self.get("/uploads/.svg")):
            self.assert_problem(response, 404, "upload again")

    def test_a_delete_does_not_spoil_drawings_under_way(self):
        url = self.upload(probes.mesh_bytes(20000))
        expected = self.get(url + ".svg?lines=all").body
        requests = [probes.head("GET", url + ".svg?lines=all")] * 7
        requests.insert(4, probes.head("DELETE", url))
        for response in probes.at_once(8, lambda: probes.exchange(self.server, requests.pop())):
            self.assertTrue(response.status in (204, 404) or response.body == expected)

    def test_what_cannot_be_drawn_is_not_kept(self):
        before = probes.metrics(self.server)["wireframe_uploads"]
        self.assert_problem(self.post("/uploads", TRIANGLE + b"f 1 2 9\n"), 400, "line 5")
        self.assert_problem(self.post("/uploads", b""), 400, "empty")
        self.assert_problem(self.post("/uploads?rho=x", TRIANGLE), 400, "rho")
        self.assert_problem(self.get("/uploads"), 405)
        self.assertEqual(probes.metrics(self.server)["wireframe_uploads"], before)

    def test_an_operator_can_turn_them_off(self):
        with harness.Server("--max-uploads", "0") as server:
            self.assert_problem(server.post("/uploads", TRIANGLE), 404, "max-uploads")


class UploadMemoryTest(harness.ServerTest):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.mesh = probes.mesh_bytes(8000, "ply")
        (self.folder / "part.ply").write_bytes(self.mesh)

    def test_they_push_out_only_each_other_and_the_least_used_first(self):
        with harness.Server("--models", self.folder, "--max-cache", "6M") as server:
            self.assertEqual(server.get("/models/part.ply.svg").status, 200)
            urls = []
            for _ in range(12):
                urls.append(server.post("/uploads", self.mesh).json["url"])
                self.assertEqual(server.get(urls[0] + ".svg").status, 200)
            self.assertEqual([server.get(urls[i] + ".svg").status for i in (1, -1)], [404, 200])
            self.assert_problem(server.post("/uploads", probes.mesh_bytes(80000, "ply")), 422,
                                "max-uploads")
            found = probes.metrics(server)
            self.assertTrue(0 < found[KEPT] <= 3 * MB)
            self.assertEqual(found[CACHED], 1)

    def test_they_give_way_to_a_job_before_the_folders_models_do(self):
        with harness.Server("--models", self.folder, "--max-memory", "32M") as server:
            self.assertEqual(server.get("/models/part.ply.svg").status, 200)
            large = probes.padded(23 * MB)
            for body, *arguments in ((large,), (gzip.compress(large), "-H",
                                                "Content-Encoding: gzip")):
                while probes.metrics(server)[KEPT] < 6 * MB:
                    self.assertEqual(server.post("/uploads", self.mesh).status, 201)
                self.assertEqual(server.post("/render.svg", body, *arguments).status, 200)
                self.assertEqual(probes.metrics(server)[CACHED], 1)
