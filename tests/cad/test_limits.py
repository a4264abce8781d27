"""What a client sees when a converter is killed, starved, stalled or fed a bomb."""

import os
import shutil
import signal
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import draco_files
import harness
import step_files
from draco_files import varint

BUILD = Path(harness.PROGRAM).parent
HANG = b"ISO-10303-21; hang"


def children(process):
    return [int(word) for thread in Path(f"/proc/{process.pid}/task").iterdir()
            for word in read_if_there(thread / "children").split()]


def read_if_there(path):
    try:
        return Path(path).read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def is_running(pid):
    status = read_if_there(f"/proc/{pid}/status")
    return bool(status) and "State:\tZ" not in status


def confined_child(process):
    def find():
        return [pid for pid in children(process)
                if "NoNewPrivs:\t1" in read_if_there(f"/proc/{pid}/status")]
    return harness.wait_until(find, "the converter to start")[0]


class RogueTest(harness.ServerTest):
    """A copy of the program, with tests/cad/rogue.c beside it as its only converter."""

    @classmethod
    def setUpClass(cls):
        folder = cls.enterClassContext(tempfile.TemporaryDirectory())
        shutil.copy(BUILD / "tests" / "rogue" / "wireframe-step", folder)
        cls.enterClassContext(
            mock.patch.object(harness, "PROGRAM", shutil.copy(harness.PROGRAM, folder)))
        super().setUpClass()

    def tearDown(self):
        self.assertEqual(children(self.server.process), [])

    def test_a_killed_child_is_one_answer_and_holds_up_no_other(self):
        for number, status, cause in ((signal.SIGKILL, 422, "was killed"),
                                      (signal.SIGSEGV, 400, "crashed")):
            with ThreadPoolExecutor() as pool:
                answer = pool.submit(self.post, "/render.svg", HANG)
                child = confined_child(self.server.process)
                self.assertEqual(self.get("/cube.svg").status, 200)
                os.kill(child, number)
                self.assert_problem(answer.result(), status, "the STEP reader", cause)

    def test_a_hang_meets_the_deadline(self):
        with harness.Server("--timeout", "0.3") as server:
            self.assert_problem(server.post("/render.svg", HANG), 422, "time limit")
            self.assertEqual(children(server.process), [])

    def test_the_child_dies_with_its_parent(self):
        with subprocess.Popen([harness.PROGRAM, "render", "-"], stdin=subprocess.PIPE) as parent:
            parent.stdin.write(HANG)
            parent.stdin.close()
            child = confined_child(parent)
            parent.kill()
        harness.wait_until(lambda: not is_running(child), "the converter to die")


class BombTest(harness.ServerTest):
    flags = ("--max-memory", "96M", "--max-body", "16M", "--max-triangles", "1000000")

    def test_draco_counts_are_refused_before_decoding(self):
        for method, counts in ((draco_files.SEQUENTIAL, varint(2 ** 30) + varint(3)),
                               (draco_files.SEQUENTIAL, varint(1) + varint(2 ** 31)),
                               (draco_files.EDGEBREAKER, b"\0" + varint(9) + varint(2 ** 30))):
            bomb = draco_files.glb(draco_files.stream(), draco_files.header(method) + counts)
            self.assert_problem(self.post("/render.svg", bomb), 422, "max-triangles")

    def test_draco_attributes_meet_the_memory_limit(self):
        point_cloud = b"DRACO\2\2\0\0\0\0" + (2_000_000).to_bytes(4, "little")
        one_attribute_of_255_doubles = bytes([1, 1, 0, 10, 255, 0, 7, 0])
        bomb = draco_files.glb(point_cloud + one_attribute_of_255_doubles)
        self.assert_problem(self.post("/render.svg", bomb), 422, "max-memory")

    def test_damaged_draco_names_its_mesh(self):
        whole = draco_files.stream()
        self.assertEqual(self.post("/render.svg", draco_files.glb(whole, whole)).status, 200)
        for damaged, cause in ((whole[:-9], "cut short"), (b"DRAGON" * 4, "damaged"),
                               (draco_files.stream(attribute=3), "no attribute 7"),
                               (draco_files.stream(triangles=[(0, 1, 200)] * 4), "corner")):
            answer = self.post("/render.svg", draco_files.glb(whole, damaged))
            self.assert_problem(answer, 400, "mesh 1", cause)

    def test_an_assembly_that_doubles_sixty_times(self):
        file = step_files.File()
        inner = file.product("block", file.box(1, 1, 1))
        for level in range(60):
            outer = file.product(f"level {level}")
            file.use(outer, inner, (1, 0, 0))
            file.use(outer, inner, (0, 1, 0))
            inner = outer
        self.assert_problem(self.post("/render.svg", file.bytes()), 422, "max-triangles")

    def test_an_assembly_that_contains_itself(self):
        file = step_files.File()
        top, a, b = (file.product(name, file.box(1, 1, 1)) for name in ("top", "a", "b"))
        for outer, inner in ((top, a), (a, b), (b, a)):
            file.use(outer, inner, (1, 0, 0))
        self.assert_problem(self.post("/render.svg", file.bytes()), 400, "contains itself")

    def test_a_starved_kernel_gives_no_part_of_the_drawing(self):
        file = step_files.File()
        file.product("blocks", *(file.box(1 + i, 1, 1) for i in range(150)))
        with harness.Server("--max-memory", "16M", "--max-body", "4M") as server:
            self.assert_problem(server.post("/render.svg", file.bytes()), 422, "max-memory")
            self.assertEqual(server.post("/render.svg", step_files.block()).status, 200)


if __name__ == "__main__":
    unittest.main()
