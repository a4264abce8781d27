"""The models folder and its cache."""

import os
import tempfile
from pathlib import Path

import harness
import probes
from probes import TRIANGLE

LOADS = "wireframe_model_cache_misses_total"
CACHED = "wireframe_model_cache_bytes"


class ModelsTest(harness.ServerTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.outside = Path(scratch.name)
        cls.folder = cls.outside / "models"
        cls.folder.mkdir()
        cls.flags = ("--models", cls.folder, "--threads", "4")
        super().setUpClass()

    def put(self, name, content=TRIANGLE):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        return path

    def test_a_model_draws_as_its_upload_does(self):
        mesh = probes.mesh_bytes(500, "stl")
        self.put("parts/é b.stl", mesh)
        for tail in ("svg?view=iso", "json?hidden=dash", "png?fill=gray", "svg?lines=all"):
            self.assertEqual(self.get(f"/models/parts/%C3%A9%20b.stl.{tail}").body,
                             self.post(f"/render.{tail}", mesh).body)

    def test_a_change_is_seen_at_once(self):
        tags = set()
        for height in range(1, 6):
            path = self.put("changing.obj", TRIANGLE.replace(b"0 1 1", b"0 1 %d" % height))
            os.utime(path, (0, 0))  # the same size, inode and time, as after `cp -p`
            response = self.get("/models/changing.obj.json")
            self.assertEqual(response.json["mesh"]["bounds"][1][2], height)
            self.assertEqual(response.headers["cache-control"], "no-cache")
            tags.add(response.headers["etag"])
        self.assertEqual(len(tags), 5)
        path.unlink()
        self.assert_problem(self.get("/models/changing.obj.json"), 404, "changing.obj")

    def test_a_304_is_neither_drawn_nor_loaded_and_replicas_agree_on_it(self):
        self.put("tagged.obj", probes.mesh_bytes(3000))
        target = "/models/tagged.obj.svg?lines=all"
        whole = self.get(target)
        again = f"If-None-Match: {whole.headers['etag']}"
        with harness.Server("--models", self.folder) as replica:
            for server in (self.server, replica):
                requests = probes.head("GET", target, again) + probes.head("GET", "/healthz")
                with probes.Wire(server, requests) as wire:
                    response = wire.response(with_body=False)
                    self.assertEqual((response.status, wire.response().status), (304, 200))
                self.assertEqual(response.headers["content-length"], str(len(whole.body)))
                self.assertNotRegex(response.headers["server-timing"], "weld|draw|write")
        for other, *arguments in ((target + "&theta=1",), (target.replace(".svg", ".json"),),
                                  (target, "--compressed")):
            self.assertEqual(self.get(other, "-H", again, *arguments).status, 200)

    def test_a_gltf_finds_its_bin_and_follows_its_changes(self):
        self.put("scene/a.gltf", probes.gltf_triangle("./data/a%20b.bin")[0])
        self.assert_problem(self.get("/models/scene/a.gltf.json"), 400, "b.bin")
        tag = '"none"'
        for height in range(1, 5):
            buffer = self.put("scene/data/a b.bin", probes.gltf_triangle("", height)[1])
            os.utime(buffer, (0, 0))
            response = self.get("/models/scene/a.gltf.json", "-H", f"If-None-Match: {tag}")
            self.assertEqual(response.json["mesh"]["bounds"][1][2], height)
            tag, loads = response.headers["etag"], probes.metrics(self.server)[LOADS]
            self.get("/models/scene/a.gltf.svg")
            self.assertEqual(probes.metrics(self.server)[LOADS], loads)
        buffer.unlink()
        self.assert_problem(self.get("/models/scene/a.gltf.json"), 400, "b.bin")

    def test_a_gltf_opens_nothing_but_a_bin_beside_or_below_it(self):
        buffer = probes.gltf_triangle("")[1]
        above, beside = self.put("above.bin", buffer), self.put("rule/beside.bin", buffer)
        self.put("rule/data.txt", buffer)
        self.put("rule/sub/below.BIN", buffer)
        for link, target in (("inner.bin", "sub/below.BIN"), ("out.bin", above), ("up", ".."),
                             ("text.bin", "data.txt")):
            (beside.parent / link).symlink_to(target)
        os.mkfifo(beside.parent / "pipe.bin")
        allowed = ("beside.bin", "sub/below.BIN", "inner.bin")
        for uri in (*allowed, "../above.bin", "%2e%2e/above.bin", "sub/../beside.bin", str(beside),
                    beside.as_uri(), "out.bin", "up/above.bin", "data.txt", "text.bin", "pipe.bin",
                    "data.txt%00.bin"):
            with self.subTest(uri):
                path = self.put("rule/a.gltf", probes.gltf_triangle(uri)[0])
                self.assertEqual((self.get("/models/rule/a.gltf.svg").status,
                                  harness.run_program("render", path).returncode,
                                  harness.run_program("render", path.name,
                                                      cwd=path.parent).returncode),
                                 (200, 0, 0) if uri in allowed else (400, 1, 1))

    def test_the_list_is_opt_in_paged_and_holds_only_what_is_served(self):
        self.assert_problem(self.get("/models/"), 404, "--list-models")
        names = ["a.obj", "a/b.STL", "a/b/c.step", "a-b.obj", "a0.obj", "é &+%.obj", "z/y.glb",
                 *(f"n/{number}.ply" for number in range(20))]
        for name in (*names, ".hidden.obj", "a/.git/b.obj", "README.md", "a.bin", "\udcff.obj"):
            self.put(f"listed/{name}")
        folder = self.folder / "listed"
        for link, target in (("link.obj", "a.obj"), ("out.obj", self.put("out.obj")), ("o", ".")):
            (folder / link).symlink_to(target)
        expected = [{"path": name, "bytes": len(TRIANGLE)} for name in sorted(names + ["link.obj"])]
        with harness.Server("--list-models", "true", "--models", folder) as server:
            for limit in (1, 4, 28, 1000):
                url, found = f"/models/?limit={limit}", []
                while url:
                    page = server.get(url).json
                    self.assertEqual(len(page["models"]), min(limit, len(expected) - len(found)))
                    url, found = page["next"], found + page["models"]
                self.assertEqual(found, expected)
            self.assert_problem(server.get("/models/?limit=0"), 400, "limit")

    def test_concurrent_first_requests_load_once(self):
        self.put("once.obj", probes.mesh_bytes(20000))
        before = probes.metrics(self.server)
        request = probes.head("GET", "/models/once.obj.svg")
        responses = probes.at_once(8, lambda: probes.exchange(self.server, request))
        self.assertEqual({(each.status, each.body) for each in responses},
                         {(200, responses[0].body)})
        after, hits = probes.metrics(self.server), "wireframe_model_cache_hits_total"
        self.assertEqual((after[LOADS] - before[LOADS], after[hits] - before[hits]), (1, 7))

    def test_a_broken_model_fails_for_everyone_until_it_is_mended(self):
        self.put("broken.obj", TRIANGLE + b"f 1 2 9\n")
        for response in probes.at_once(4, lambda: self.get("/models/broken.obj.svg")):
            self.assert_problem(response, 400, "line 5")
        self.put("broken.obj")
        self.assertEqual(self.get("/models/broken.obj.svg").status, 200)

    def test_format_is_obeyed_for_a_cached_model(self):
        self.put("named.obj")
        self.assertEqual(self.get("/models/named.obj.svg").status, 200)
        self.assertIn(self.get("/models/named.obj.svg?format=ply").status, (400, 415))

    def test_nothing_outside_is_reachable(self):
        secret = self.outside / "models-private" / "secret.obj"
        secret.parent.mkdir()
        secret.write_bytes(TRIANGLE)
        self.put("sub/.hidden.obj")
        self.put(".git/kept.obj")
        (self.folder / "link.obj").symlink_to(secret)
        (self.folder / "up").symlink_to("../models-private")
        (self.folder / "circle.obj").symlink_to("circle.obj")
        os.mkfifo(self.folder / "pipe.obj")
        for path in ("../models-private/secret.obj", "sub/../../models-private/secret.obj",
                     "%2e%2e%2fmodels-private/secret.obj", str(secret), "link.obj", "up/secret.obj",
                     "circle.obj", "pipe.obj", "sub", "sub/", "sub/.hidden.obj", ".git/kept.obj",
                     "", "x" * 5000):
            with self.subTest(path[:50]):
                self.assert_problem(self.get(f"/models/{path}.svg"), 404)

    def test_links_within_the_folder_work(self):
        target = self.put("v2/part.obj")
        (self.folder / "latest").symlink_to("v2")
        (self.folder / "absolute.obj").symlink_to(target)
        for path in ("latest/part.obj", "absolute.obj"):
            self.assertEqual(self.get(f"/models/{path}.svg").status, 200)

    def test_a_path_without_an_output_says_what_to_add(self):
        self.assert_problem(self.get("/models/part.stl"), 404, ".svg")

    def test_the_cache_is_bounded_and_keeps_what_was_used_last(self):
        for number in range(12):
            self.put(f"many/{number}.obj", probes.mesh_bytes(3000))
        with harness.Server("--models", self.folder, "--max-cache", "1M") as server:
            for number in range(1, 12):
                for name in (0, number):
                    self.assertEqual(server.get(f"/models/many/{name}.obj.svg").status, 200)
            found = probes.metrics(server)
        self.assertEqual(found[LOADS], 12)
        self.assertLess(found["wireframe_model_cache_entries"], 12)
        self.assertLessEqual(found[CACHED], 1 << 20)

    def test_the_cache_gives_way_to_a_body(self):
        self.put("large.obj", probes.mesh_bytes(30000))
        with harness.Server("--models", self.folder, "--max-memory", "24M") as server:
            self.assertEqual(server.get("/models/large.obj.svg").status, 200)
            self.assertGreater(probes.metrics(server)[CACHED], 1 << 20)
            self.assertEqual(server.post("/render.svg", probes.padded(20 << 20)).status, 200)
            self.assertEqual(probes.metrics(server)[CACHED], 0)

    def test_cors_only_for_the_named_origin(self):
        self.put("shared.obj")
        origin = ("-H", "Origin: https://shop.example")
        for arguments in ((), ("-X", "OPTIONS", "-H", "Access-Control-Request-Method: GET")):
            for path in ("/models/shared.obj.svg", "/models/missing.obj.svg", "/models/"):
                headers = self.get(path, *origin, *arguments).headers
                self.assertFalse([name for name in headers if name.startswith("access-control")])
        with harness.Server("--models", self.folder, "--cors", "https://shop.example") as server:
            self.assertEqual([server.get(path, *origin).headers["access-control-allow-origin"]
                              for path in ("/models/shared.obj.svg", "/cube.svg")],
                             ["https://shop.example", "*"])
