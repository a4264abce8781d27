"""Routes, methods, negotiation, caching and errors."""

import gzip
import re
import xml.etree.ElementTree as ElementTree

import harness
import probes

IMG_ACCEPT = "Accept: image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8"
LARGE = "/sphere.json?lines=all&precision=9"


class RouteTest(harness.ServerTest):
    def test_the_cube_lands_on_its_known_points(self):
        points = self.get("/cube.json").json["points"]
        self.assertEqual((points[0], points[7]), ([75.460677, 208.037944], [128.595527, 65.347753]))

    def test_each_extension_gives_its_type(self):
        for path, media_type, start in (("/cube.svg", "image/svg+xml", b"<svg"),
                                        ("/torus.JSON", "application/json", b"{"),
                                        ("/sphere.png", "image/png", b"\x89PNG"),
                                        ("/", "text/html; charset=utf-8", b"<!"),
                                        ("/openapi.json", "application/json", b"{"),
                                        ("/healthz", "application/json", b'{"status":"ok"}')):
            with self.subTest(path):
                response = self.get(path)
                self.assertEqual((response.status, response.headers["content-type"]),
                                 (200, media_type))
                self.assertTrue(response.body.startswith(start))
                self.assertEqual(response.headers["x-content-type-options"], "nosniff")
                self.assertIn("default-src 'none'", response.headers["content-security-policy"])

    def test_unknown_paths(self):
        for path in ("/nothing", "/cube", "/cube.gif", "/render.", "/a/cube.svg", "/.svg",
                     "/models/part.stl.svg", "/%ff%0d%0a.svg"):
            with self.subTest(path):
                self.assert_problem(self.get(path), 404)

    def test_a_nul_does_not_cut_the_path_short(self):
        self.assert_problem(self.get("/cube.svg%00.txt"), 400, "NUL")

    def test_a_target_may_be_a_whole_url(self):
        response = probes.exchange(self.server, probes.head("GET", "http://localhost/cube.svg"))
        self.assertEqual(response.body, self.get("/cube.svg").body)

    def test_wrong_methods(self):
        for method, path, allowed in (("POST", "/cube.svg", "GET, HEAD, OPTIONS"),
                                      ("DELETE", "/healthz", "GET, HEAD, OPTIONS"),
                                      ("PUT", "/render.svg", "GET, HEAD, POST, OPTIONS")):
            response = self.post(path, probes.TRIANGLE, "-X", method)
            self.assert_problem(response, 405, method)
            self.assertEqual(response.headers["allow"], allowed)

    def test_head_states_the_length_and_sends_no_body(self):
        whole = self.get("/cube.svg")
        request = probes.head("HEAD", "/cube.svg", "Connection: close")
        with probes.Wire(self.server, request) as wire:
            headers = wire.response(with_body=False).headers
            self.assertEqual(wire.rest(), b"")
        self.assertEqual(int(headers["content-length"]), len(whole.body))
        self.assertEqual(headers["etag"], whole.headers["etag"])

    def test_accept_chooses_the_type(self):
        for accept, media_type in (("", "image/svg+xml"), ("*/*", "image/svg+xml"),
                                   ("image/*", "image/svg+xml"), ("IMAGE/PNG", "image/png"),
                                   ("application/json, text/plain, */*", "application/json"),
                                   ("image/png;q=0.5, application/json; q=0.6", "application/json"),
                                   ("image/*, image/svg+xml;q=0", "image/png"),
                                   ("text/html, */*;q=0.8", "image/svg+xml")):
            with self.subTest(accept):
                headers = self.post("/render", probes.TRIANGLE, "-H", f"Accept: {accept}").headers
                self.assertEqual(headers["content-type"], media_type)
                self.assertRegex(headers["vary"], r"^Accept(,|$)")
        self.assert_problem(self.post("/render", probes.TRIANGLE, "-H", "Accept: text/html"), 406)

    def test_a_list_may_come_in_several_lines(self):
        response = self.post("/render", probes.TRIANGLE, "-H", "Accept: text/html",
                             "-H", "Accept: image/png;q=0.5", "-H", "Accept: application/json")
        self.assertEqual(response.headers["content-type"], "application/json")
        packed = self.get(LARGE, "-H", "Accept-Encoding: br", "-H", "Accept-Encoding: gzip")
        self.assertEqual(packed.headers["content-encoding"], "gzip")
        tags = ('"a"', self.get("/cube.svg").headers["etag"], '"b"')
        request = probes.head("GET", "/cube.svg", *(f"If-None-Match: {tag}" for tag in tags))
        self.assertEqual(probes.exchange(self.server, request).status, 304)

    def test_a_request_names_one_host(self):
        for version, hosts, status in ((b"1.1", 0, 400), (b"1.1", 2, 400), (b"1.0", 2, 400),
                                       (b"1.1", 1, 200), (b"1.0", 0, 200)):
            request = b"GET /cube.svg HTTP/%s\r\n%s\r\n" % (version, b"Host: a\r\n" * hosts)
            self.assertEqual(probes.exchange(self.server, request).status, status, request)

    def test_server_timing_names_the_stages(self):
        for body in (probes.TRIANGLE, probes.mesh_bytes(3000)):
            header = self.post("/render.svg", body).headers["server-timing"]
            self.assertRegex(header, r"^\w+;dur=[\d.]+(, \w+;dur=[\d.]+)*$")
            self.assertLessEqual({"read", "weld", "prepare", "draw", "write"},
                                 set(re.findall(r"(\w+);", header)))


class QueryTest(harness.ServerTest):
    def test_a_plus_in_an_exponent(self):
        self.assertEqual(self.get("/cube.json?rho=1e+2").json["camera"]["eye"]["rho"], 100)
        drawn = self.get("/render.json?vertices=0,0,0;1e+1,1,1&edges=0,1").json
        self.assertEqual(drawn["mesh"]["bounds"][1], [10, 1, 1])

    def test_every_value_of_a_repeated_name_is_seen(self):
        response = self.get("/cube.svg?theta=1&theta=2")
        self.assert_problem(response, 400, "twice")
        self.assertEqual(response.json["field"], "theta")

    def test_a_nul_does_not_cut_a_value_short(self):
        self.assert_problem(self.get("/cube.svg?theta=1%00x"), 400, "theta")

    def test_cache_busters_and_empty_parts_are_ignored(self):
        self.assertEqual(self.get("/cube.svg?v=3&&_=9&V=4&theta&").body, self.get("/cube.svg").body)

    def answers_to(self, request):
        """On a new connection and on a used one."""
        with probes.Wire(self.server, probes.head("GET", "/healthz")) as used:
            used.response()
            used.send(request)
            return probes.exchange(self.server, request), used.response()

    def assert_status(self, request, status):
        self.assertEqual([each.status for each in self.answers_to(request)], [status] * 2,
                         len(request))

    def test_the_longest_url_and_large_cookies_are_served(self):
        self.assert_status(probes.head("GET", "/cube.svg?v=".ljust(16384, "x"),
                                       "Cookie: a=" + "b" * 1000), 200)
        for size in range(1000, 18300, 100):
            for count in (1, 5, 60):
                cookies = "; ".join(f"c{i}=".ljust(size // count - 2, "b") for i in range(count))
                self.assert_status(probes.head("GET", "/cube.svg", f"Cookie: {cookies}"), 200)

    def test_a_longer_url_is_never_met_with_silence(self):
        for size in (16385, 40000):
            self.assert_problem(self.get("/cube.svg?v=".ljust(size, "x")), 414, "POST")
        for size in (*range(18000, 50000, 100), 300000):
            self.assert_status(probes.head("GET", "/cube.svg?v=".ljust(size, "x")), 414)
        for count in (129, 480, 5000):
            self.assert_problem(self.get("/cube.svg?" + "v&" * count), 414, "parameters")

    def test_large_headers_are_never_met_with_silence(self):
        for size in (*range(18500, 50000, 100), 300000):
            self.assert_status(probes.head("GET", "/cube.svg", "X-Filler: " + "x" * size), 431)


class CachingTest(harness.ServerTest):
    def test_an_etag_follows_the_body(self):
        first, again, other = (self.get(f"/cube.svg?theta={theta}").headers for theta in (1, 1, 2))
        self.assertEqual(first["etag"], again["etag"])
        self.assertNotEqual(first["etag"], other["etag"])
        self.assertEqual(first["cache-control"], "public, max-age=3600")

    def test_if_none_match(self):
        whole = self.get("/cube.svg")
        tag = whole.headers["etag"]
        for given in (tag, f"W/{tag}", f'"a,b", {tag}', "*"):
            response = self.get("/cube.svg", "-H", f"If-None-Match: {given}")
            self.assertEqual((response.status, response.body), (304, b""))
            self.assertEqual(response.headers["etag"], tag)
            self.assertEqual(response.headers["content-length"], str(len(whole.body)))
        self.assertEqual(self.get("/cube.svg", "-H", 'If-None-Match: "other"').status, 200)

    def test_errors_and_posts_are_not_stored(self):
        for response in (self.get("/cube.svg?rho=x"), self.post("/render.svg", probes.TRIANGLE)):
            self.assertEqual(response.headers["cache-control"], "no-store")
            self.assertNotIn("etag", response.headers)

    def test_a_large_answer_is_compressed_under_its_own_etag(self):
        plain, packed = self.get(LARGE), self.get(LARGE, "-H", "Accept-Encoding: br, gzip")
        self.assertEqual(packed.headers["content-encoding"], "gzip")
        self.assertEqual(gzip.decompress(packed.body), plain.body)
        self.assertLess(len(packed.body), len(plain.body) / 2)
        self.assertNotEqual(packed.headers["etag"], plain.headers["etag"])
        self.assertEqual({plain.headers["vary"], packed.headers["vary"]}, {"Accept-Encoding"})

    def test_what_is_not_compressed(self):
        for path, accepted in (("/cube.svg", "gzip"), ("/torus.png?width=900", "gzip"),
                               (LARGE, "gzip;q=0, *"), (LARGE, "br")):
            headers = self.get(path, "-H", f"Accept-Encoding: {accepted}").headers
            self.assertNotIn("content-encoding", headers)


class ErrorPictureTest(harness.ServerTest):
    def test_an_img_gets_the_message_as_a_picture(self):
        path = "/cube.svg?theta=%3Cscript%3E%26%EF%BF%BF%ff" + "%C3%A9" * 30
        response = self.get(path, "-H", IMG_ACCEPT)
        self.assertEqual((response.status, response.headers["content-type"]),
                         (400, "image/svg+xml"))
        root = ElementTree.fromstring(response.body)
        self.assertEqual({child.tag.split("}")[1] for child in root}, {"title", "rect", "text"})
        heading, *lines = (text.text for text in root.findall("{*}text"))
        self.assertEqual(heading, "400 Bad Request")
        self.assertEqual("".join(lines), self.get(path).json["detail"].replace("\uffff", "?"))

    def test_a_missing_model_keeps_its_status(self):
        response = self.get("/models/a.stl.svg", "-H", "Accept: image/avif,image/webp,*/*")
        self.assertEqual((response.status, response.headers["content-type"]),
                         (404, "image/svg+xml"))

    def test_others_get_json(self):
        self.assert_problem(self.get("/cube.png?rho=x", "-H", IMG_ACCEPT), 400)
        self.assert_problem(self.post("/render.svg?rho=x", probes.TRIANGLE, "-H", IMG_ACCEPT), 400)
        self.assert_problem(
            self.get("/cube.svg?rho=x", "-H", "Accept: application/json, image/*;q=0.5"), 400)
