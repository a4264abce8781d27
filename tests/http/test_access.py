"""The token, signed URLs, and requests from other origins."""

import hmac
import re
import time

import harness
import probes

TOKEN = "s3cret-Token"
BEARER = ("-H", f"Authorization: Bearer {TOKEN}")
PREFLIGHT = ("-X", "OPTIONS", "-H", "Origin: https://shop.example",
             "-H", "Access-Control-Request-Method: POST",
             "-H", "Access-Control-Request-Headers: authorization,content-encoding")


class TokenTest(harness.ServerTest):
    flags = ("--log", "all")
    environment = {"WIREFRAME_TOKEN": TOKEN + "\n"}

    def test_only_health_and_the_playground_are_open(self):
        self.assertEqual([self.get(path).status for path in ("/healthz", "/")], [200, 200])
        for path in ("/cube.svg", "/render", "/metrics", "/openapi.json", "/models/a.svg", "/x"):
            response = self.get(path)
            self.assert_problem(response, 401, "Bearer")
            self.assertEqual(response.headers["www-authenticate"], "Bearer")

    def test_only_the_whole_token_will_do(self):
        for given in (f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x", f"Bearer {TOKEN}{TOKEN}",
                      "Bearer", f"Bearer {TOKEN.lower()}", f"Basic {TOKEN}", TOKEN):
            self.assert_problem(self.get("/cube.svg", "-H", f"Authorization: {given}"), 401)
        self.assertEqual(self.get("/cube.svg", "-H", f"authorization: bearer  {TOKEN}").status, 200)

    def test_401_reaches_a_client_that_is_uploading(self):
        self.assertEqual(probes.python_post(self.server, "/render.svg", bytes(20 << 20)), 401)

    def test_answers_are_private(self):
        for response in (self.get("/cube.svg", *BEARER), self.get("/metrics", *BEARER),
                         self.post("/render.svg", probes.TRIANGLE, *BEARER)):
            self.assertEqual(response.status, 200)
            self.assertRegex(response.headers["cache-control"], r"^private,")

    def test_a_browser_must_ask_again_before_it_reuses_a_drawing(self):
        headers = self.get("/cube.svg", *BEARER).headers
        self.assertEqual(headers["cache-control"], "private, no-cache")
        again = ("-H", f"If-None-Match: {headers['etag']}")
        self.assertEqual(self.get("/cube.svg", *again, *BEARER).status, 304)
        self.assertEqual(self.get("/cube.svg", *again, "--oauth2-bearer", "wrong").status, 401)

    def test_the_token_is_never_logged(self):
        self.get("/cube.svg", *BEARER)
        self.get(f"/cube.svg?token={TOKEN}", *BEARER)
        self.assertEqual([line["status"] for line in probes.logged_requests(self.server)[-2:]],
                         [200, 400])
        self.assertNotIn(TOKEN, self.server.output)

    def test_a_preflight_needs_no_token(self):
        response = self.get("/render.svg", *PREFLIGHT)
        self.assertEqual(response.status, 204)
        self.assertEqual(response.headers["access-control-allow-origin"], "*")
        self.assertIn("POST", response.headers["access-control-allow-methods"])
        self.assertIn("authorization", response.headers["access-control-allow-headers"])

    def test_health_needs_no_token(self):
        done = harness.run_program("health", "--port", self.server.port, env=self.environment)
        self.assertEqual(done.returncode, 0)


def with_signature(target, key=TOKEN):
    return f"{target}&sig={hmac.digest(key.encode(), target.encode(), 'sha256').hex()}"


def expiring(target, seconds=100):
    return with_signature(f"{target}&expires={int(time.time()) + seconds}")


class SignedUrlTest(harness.ServerTest):
    flags = ("--log", "all", "--models", harness.ROOT / "docs" / "examples")
    environment = {"WIREFRAME_TOKEN": TOKEN + "\n"}
    MODEL = "/models/bracket.stl.svg?view=iso&title=a%20b"

    def test_it_stands_in_for_the_token(self):
        for target in (self.MODEL, "/cube.png?theta=1"):
            self.assertEqual(self.get(expiring(target)).body, self.get(target, *BEARER).body)
            self.assertEqual(self.get(expiring(target), "--head").status, 200)

    def test_anything_else_about_it_is_401(self):
        good, later = expiring(self.MODEL), int(time.time()) + 100
        unsigned, signature = good.split("&sig=")
        for target in (
                good.replace("bracket.stl", "mesh.json"), good.replace(".svg", ".png"),
                good.replace("?", "?width=9&"), good + "&width=9", good + "&", good + "0",
                good.replace("view=iso", "view=iso&view=iso"), f"{good}&sig={signature}",
                good.replace("%20", "+"), good.replace("bracket", "%62racket"),
                good.replace("expires=", "expires=1"), good[:-1], unsigned, unsigned + "&sig=",
                with_signature(unsigned, "another key"), with_signature(good),
                with_signature(self.MODEL), with_signature(f"{unsigned}&expires={later}"),
                with_signature(f"/cube.svg&expires={later}"),
                *(with_signature(f"/cube.svg?expires={bad}")
                  for bad in ("", "soon", "-1", f"{later}x", "9" * 30))):
            with self.subTest(target):
                self.assert_problem(self.get(target), 401)

    def test_no_changed_byte_passes(self):
        good = expiring("/cube.svg?theta=1")
        for at in range(1, len(good)):
            changed = good[:at] + ("1" if good[at] == "0" else "0") + good[at + 1:]
            self.assertEqual(probes.exchange(self.server, probes.head("GET", changed)).status, 401)

    def test_it_only_reads(self):
        self.assert_problem(self.post(expiring("/render.svg?v=1"), probes.TRIANGLE), 401, "GET")
        url = self.post("/uploads", probes.TRIANGLE, *BEARER).json["url"]
        self.assert_problem(self.get(expiring(url + "?v=1"), "-X", "DELETE"), 401)
        self.assertEqual(self.get(expiring(url + ".svg?v=1")).status, 200)

    def test_it_expires_and_so_does_its_answer(self):
        for seconds in (0, -1, -10 ** 9):
            self.assert_problem(self.get(expiring(self.MODEL, seconds)), 401, "expired")
        for target, seconds, most in (("/cube.svg?v=1", 100, 99), ("/cube.svg?v=1", 10 ** 10, 3600),
                                      (self.MODEL, 100, 0)):
            rule = self.get(expiring(target, seconds)).headers["cache-control"]
            age = int(re.fullmatch(r"private, max-age=(\d+), must-revalidate", rule)[1])
            self.assertTrue(most / 2 <= age <= most, rule)

    def test_the_signature_is_never_logged(self):
        good = expiring(self.MODEL)
        for target in (good, good + "&", good.replace("?", "%3F")):
            self.get(target)
        self.assertEqual([line["status"] for line in probes.logged_requests(self.server)[-3:]],
                         [200, 401, 401])
        self.assertNotIn(good[-64:-32], self.server.output)

    def sign(self, *arguments, env=None):
        return harness.run_program("sign", *arguments, env=env or self.environment)

    def test_the_command_signs_what_a_client_will_send(self):
        for given, sent in (("/cube.svg", "/cube.svg?"), (self.MODEL, self.MODEL + "&"),
                            ("/cube.svg?title=5% é'&stroke=#f00",
                             "/cube.svg?title=5%25%20%C3%A9%27&stroke=%23f00&")):
            before = int(time.time() - 0.02)  # C's time() lags by up to a tick of the kernel
            url = self.sign(given, "--expires-in", 500).stdout.decode().removesuffix("\n")
            expires = int(re.search(r"expires=(\d+)", url)[1])
            self.assertTrue(before <= expires - 500 <= time.time())
            self.assertEqual(url, with_signature(f"{sent}expires={expires}"))
            self.assertEqual(self.get(url).status, 200)
        whole = self.sign("--expires-in=500", self.server.url("/cube.svg")).stdout.decode()
        self.assertEqual(harness.curl(whole.strip()).status, 200)

    def test_the_command_refuses_what_could_not_work(self):
        for arguments in ((), ("cube.svg",), ("/a", "/b"), ("/a?expires=1",),
                          ("/a", "--expires-in"),
                          ("/a", "--expires-in", "1h"), ("/a", "--expires-in=0"), ("/a", "--x")):
            done = self.sign(*arguments)
            self.assertEqual((done.returncode, done.stdout), (2, b""), arguments)
        self.assertIn(b"WIREFRAME_TOKEN", self.sign("/a", env={"WIREFRAME_TOKEN": ""}).stderr)


class CorsTest(harness.ServerTest):
    def test_stateless_routes_and_their_errors_are_open_to_any_origin(self):
        for path in ("/cube.svg", "/cube.svg?rho=x", "/render.json", "/openapi.json"):
            headers = self.get(path, "-H", "Origin: https://shop.example").headers
            self.assertEqual(headers["access-control-allow-origin"], "*")
            self.assertIn("Server-Timing", headers["access-control-expose-headers"])

    def test_an_answer_is_the_same_for_a_script_so_that_a_cache_may_share_it(self):
        self.assertIn("ETag", self.get("/render.svg?vertices=0,0,0;1,1,1&edges=0,1")
                      .headers["access-control-expose-headers"])

    def test_metrics_are_not(self):
        self.assertNotIn("access-control-allow-origin", self.get("/metrics").headers)
