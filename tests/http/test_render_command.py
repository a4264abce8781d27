"""`wireframe render`: the server's bytes, and files that are whole or absent."""

import os
import resource
import signal
import subprocess
import tempfile
import time
from pathlib import Path

import harness
import probes

BRACKET = harness.ROOT / "docs" / "examples" / "bracket.stl"
MESH = harness.ROOT / "docs" / "examples" / "mesh.json"


class RenderCommandTest(harness.ServerTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def render(self, *arguments, **options):
        return harness.run_program("render", *arguments, cwd=self.folder, **options)

    def drawn(self, *arguments, **options):
        done = self.render(*arguments, **options)
        self.assertEqual((done.returncode, done.stderr), (0, b""))
        return done.stdout

    def assert_fails(self, done, status, phrase):
        self.assertEqual((done.returncode, done.stdout), (status, b""), done.stderr)
        self.assertRegex(done.stderr.decode(), r"\Awireframe: [^\n]*\n\Z")
        self.assertIn(phrase, done.stderr.decode())

    def test_the_bytes_are_the_servers(self):
        flags = ("--theta", "-1", "--stroke-width=2", "--HIDDEN", "dash")
        query = "?theta=-1&stroke_width=2&hidden=dash"
        for kind in ("svg", "json", "png"):
            for source in (BRACKET, MESH, "torus"):
                with self.subTest(kind=kind, source=source):
                    served = (self.get(f"/torus.{kind}{query}") if source == "torus"
                              else self.post(f"/render.{kind}{query}", source))
                    output = self.folder / f"out.{kind.upper()}"
                    self.drawn(source, "-o", output, *flags)
                    self.assertEqual(output.read_bytes(), served.body)
                    self.assertEqual(self.drawn(*flags, "--type", kind, source), served.body)
        self.assertEqual(self.drawn("--vertices", "0,0,0;1,2,3", "--edges", "0,1"),
                         self.get("/render.svg?vertices=0,0,0;1,2,3&edges=0,1").body)

    def test_standard_streams(self):
        expected = self.drawn(BRACKET)
        self.assertEqual(self.drawn("-", input=BRACKET.read_bytes()), expected)
        self.assertEqual(self.drawn("/dev/stdin", "-o", "-", input=BRACKET.read_bytes()), expected)
        with BRACKET.open("rb") as file:
            self.assertEqual(self.drawn("-", "-o", "/dev/stdout", stdin=file), expected)
        log = self.folder / "log"
        log.write_bytes(b"before\n")
        with log.open("ab") as file:
            subprocess.run([harness.PROGRAM, "render", BRACKET, "-o", "/dev/stdout"], stdout=file,
                           check=True)
        self.assertEqual(log.read_bytes(), b"before\n" + expected)

    def test_standard_streams_that_do_not_block(self):
        mesh = probes.mesh_bytes(20000)
        expected = self.drawn("-", "--lines", "all", input=mesh)
        self.assertGreater(min(len(mesh), len(expected)), 1 << 17)
        with subprocess.Popen(
                [harness.PROGRAM, "render", "-", "--lines", "all"], stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                preexec_fn=lambda: [os.set_blocking(stream, False) for stream in (0, 1)]) as job:
            self.assertEqual(job.communicate(mesh)[0], expected)

    def test_text_that_cannot_be_written_is_a_failure(self):
        for arguments in (["--help"], ["--version"], ["render", "--help"], ["render", "cube"]):
            with open("/dev/full", "wb") as full:
                done = subprocess.run([harness.PROGRAM, *arguments], stdout=full,
                                      stderr=subprocess.PIPE, check=False)
            self.assertEqual(done.returncode, 1, arguments)
            self.assertIn(b"No space", done.stderr)

    def test_an_input_that_is_cut_short_meanwhile_is_drawn_whole_or_refused(self):
        path, mesh = self.folder / "part.stl", probes.mesh_bytes(100000, "stl")
        expected = self.drawn("-", input=mesh)
        for milliseconds in range(0, 40, 2):
            path.write_bytes(mesh)
            with subprocess.Popen([harness.PROGRAM, "render", path], stdout=subprocess.PIPE,
                                  stderr=subprocess.DEVNULL) as job:
                time.sleep(milliseconds / 1000)
                os.truncate(path, 0)
                self.assertIn((job.communicate()[0], job.returncode), ((expected, 0), (b"", 1)))

    def test_several_inputs_draw_as_a_form_does(self):
        (self.folder / "plate.obj").write_bytes(probes.TRIANGLE)
        served = self.get("/render.json", "-F", f"file=@{BRACKET}",
                          "-F", f"file=@{self.folder}/plate.obj")
        self.assertEqual(self.drawn(BRACKET, "--type", "json", "plate.obj"), served.body)
        self.assertEqual(served.json["mesh"]["triangles"],
                         self.post("/render.json", BRACKET).json["mesh"]["triangles"] + 1)
        self.assert_fails(self.render(BRACKET, "gone.stl"), 1, "gone.stl")
        self.assert_fails(self.render(BRACKET, "plate.obj", "-o", "plate.obj", "--type", "svg"), 2,
                          "overwrite")

    def test_a_switch_needs_no_value(self):
        on, off = (self.post(f"/render.svg?balloons={value}", BRACKET).body
                   for value in ("true", "false"))
        for arguments, expected in (((BRACKET, "--balloons"), on), (("--balloons", BRACKET), on),
                                    (("--balloons", "true", BRACKET), on),
                                    (("--balloons=false", BRACKET), off),
                                    (("--balloons", "false", BRACKET), off)):
            self.assertEqual(self.drawn(*arguments), expected, arguments)

    def test_a_failure_is_one_line_and_leaves_no_file(self):
        for arguments, status, phrase in [
                ([], 2, "--help"), (["cube", "--thetta", "1"], 2, "'theta'"),
                (["cube", "--rho", "0"], 2, "rho"), (["cube", "--rho"], 2, "needs a value"),
                (["cube", "torus"], 2, "the only input"), (["cube", "--type", "gif"], 2, "gif"),
                (["no\nsuch.stl"], 1, "No such file"), (["."], 1, "directory"),
                (["-"], 1, "line 1")]:
            with self.subTest(arguments):
                done = self.render("-o", "out.svg", *arguments, input=b"v 1 x 3\nf 1 1 1\n")
                self.assert_fails(done, status, phrase)
        self.assert_fails(self.render("cube", "-o", "out.gif"), 2, ".gif")
        self.assert_fails(self.render("cube", "-o", "no/out.svg"), 1, "no/out.svg")
        self.assert_fails(self.render("cube", "-o", "/dev/full"), 1, "No space")
        self.assertEqual(os.listdir(self.folder), [])

    def test_a_write_that_is_cut_short_keeps_the_old_file(self):
        (self.folder / "out.svg").write_text("old")
        done = self.render("torus", "-o", "out.svg",
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999)))
        self.assert_fails(done, 1, "cannot write")
        self.assertEqual([file.read_text() for file in self.folder.iterdir()], ["old"])

    def test_an_interrupt_leaves_no_file(self):
        with subprocess.Popen(
                [harness.PROGRAM, "render", "-", "-o", "out.svg"], stdin=subprocess.PIPE,
                cwd=self.folder,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as job:
            job.stdin.write(b"v 0 0 0\n" * 100000)  # more than a pipe holds, so it is reading
            job.stdin.flush()
            job.send_signal(signal.SIGINT)
        self.assertEqual((job.returncode, os.listdir(self.folder)), (-signal.SIGINT, []))

    def test_a_replaced_file_keeps_its_mode_and_its_links(self):
        real = self.folder / "real.svg"
        self.drawn("torus", "-o", real, umask=0o027)
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)
        (self.folder / "link.svg").symlink_to("real.svg")
        self.drawn("cube", "-o", "link.svg")
        self.assertEqual(real.read_bytes(), self.drawn("cube"))
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_the_input_is_never_overwritten(self):
        (self.folder / "mesh.json").write_bytes(MESH.read_bytes())
        self.assert_fails(self.render("mesh.json", "-o", "./mesh.json"), 2, "overwrite")
        self.assertEqual((self.folder / "mesh.json").read_bytes(), MESH.read_bytes())

    def test_help_has_every_option(self):
        text = self.drawn("--help").decode()
        for parameter in self.get("/openapi.json").json["components"]["parameters"].values():
            if parameter["in"] == "query":
                self.assertIn(f"\n  --{parameter['name'].replace('_', '-')} ", text)
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
