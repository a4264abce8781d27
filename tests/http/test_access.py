"""The token, and requests from other origins."""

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


class CorsTest(harness.ServerTest):
    def test_stateless_routes_and_their_errors_are_open_to_any_origin(self):
        for path in ("/cube.svg", "/cube.svg?rho=x", "/render.json", "/openapi.json"):
            headers = self.get(path, "-H", "Origin: https://shop.example").headers
            self.assertEqual(headers["access-control-allow-origin"], "*")
            self.assertIn("Server-Timing", headers["access-control-expose-headers"])

    def test_metrics_are_not(self):
        self.assertNotIn("access-control-allow-origin", self.get("/metrics").headers)
