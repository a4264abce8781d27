"""The sections that race another program."""

import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import daemons
import drawings
import formats
import meshes
import timing
from report import megabytes, ms
from samples import HUGE, LARGE, MODES, SMALL

# The view that the peers' scripts draw.
VIEW = "up=z&theta=0.5&projection=orthographic&width=1000&margin=20"
PLAIN_VIEW = VIEW + "&crease=30deg"
NODE_TARGET = f"/render.svg?{VIEW}&{MODES['wireframe']}"

CORPUS = Path(os.environ["CORPUS"]).resolve() if os.environ.get("CORPUS") else None

STATIC_NGINX = """master_process off; pid nginx.pid; events { worker_connections 1024; }
http {
    access_log off; keepalive_requests 1000000000; open_file_cache max=8;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; scgi_temp_path t;
    uwsgi_temp_path t;
    server { listen 127.0.0.1:%d; root .; default_type image/svg+xml; types { } }
}"""


def peer_script(name):
    return Path(__file__).with_name(name)


def is_ready(report, title, *needs):
    """`needs` are programs by name and files by path. If one is missing, the report says so."""
    missing = [str(need) for need in needs
               if not (need.exists() if isinstance(need, Path) else shutil.which(need))]
    if missing:
        report.skip(title, f"{' and '.join(missing)} not found")
    return not missing


def load_with_wrk(process, port, seconds):
    """Requests a second, and for each second of the server's processor time."""
    before = timing.cpu_seconds(process)
    output, _ = timing.execute(
        ["taskset", "-c", timing.CORES[1], "wrk", "-t1", "-c64", f"-d{seconds}s",
         "-s", Path(__file__).with_name("changing_theta.lua"), f"http://127.0.0.1:{port}"])
    if "Non-2xx" in output or "Socket errors" in output:
        raise timing.Failed("wrk saw errors")
    return (float(re.search(r"Requests/sec: *([\d.]+)", output)[1]),
            int(re.search(r"(\d+) requests in", output)[1])
            / (timing.cpu_seconds(process) - before))


def cube(report, samples):
    title = "The cube against nginx"
    if len(timing.CORES) < 2:
        return report.skip(title, "it needs two cores")
    if not is_ready(report, title, "wrk", daemons.NGINX or "nginx"):
        return
    rounds, seconds = 1 if samples.quick else 11, 1
    report.table(title, "Computed for each request, against the same bytes from a file. The server "
                 f"has one core and wrk another. Of {rounds} pairs of runs, the one with the "
                 "median ratio. Goal 1×, floor 0.85×.", "Requests", "nginx", "wireframe", "Ratio")
    pinned, port = ("taskset", "-c", str(timing.CORES[0])), daemons.free_port()
    with timing.serve(prefix=pinned) as server:
        files = {"nginx.conf": STATIC_NGINX % port, "cube.svg": server.get("/cube.svg").text}
        with daemons.nginx(files, port, pinned) as nginx:
            runs = [load_with_wrk(nginx, port, seconds)
                    + load_with_wrk(server.process, server.port, seconds) for _ in range(rounds)]
    # A machine's speed can shift between pairs, so each server's own median would mislead.
    middle = sorted(runs, key=lambda run: run[2] / run[0])[rounds // 2]
    for index, label in enumerate(("a second", "a second of the server's processor time")):
        theirs, ours = middle[index::2]
        with report.row(label) as cells:
            cells += [f"{theirs:,.0f}", f"{ours:,.0f}",
                      report.at_least(ours / theirs, 1, floor=0.85, applies=index == 0)]


def node(report, samples):
    title, script = "Wireframes against Node", peer_script("node_server.mjs")
    if not is_ready(report, title, "node"):
        return
    report.table(title, "Every edge as SVG, from upload to last byte. Goal 3× on OBJ (floor 2×) "
                 "and 6× on JSON (floor 4×).", "Mesh", "Node ms", "wireframe ms", "Ratio")
    for sample in samples.choose(("scan", "shuffled", "plate"), (SMALL, LARGE),
                                 ("obj", "json-edges")):
        port = daemons.free_port()
        goal, floor = (6, 4) if sample.path.suffix == ".json" else (3, 2)
        with (report.row(sample.label) as cells, timing.serve() as server,
              daemons.running(["node", script, port], port, stderr=subprocess.DEVNULL)):
            try:
                for _ in range(3):  # for its compiler
                    timing.call(port, "/render.svg", sample.path)
            except timing.Failed as failure:
                cells.append(report.no_result("Node", failure))
                continue
            theirs, ours = timing.race(
                lambda: timing.call(port, "/render.svg", sample.path),
                lambda: timing.call(server.port, NODE_TARGET, sample.path), patience=2)
            cells += [ms(theirs.ms), ms(ours.ms), report.at_least(
                theirs.ms / ours.ms, goal, floor, samples.goals_apply(sample))]


def run_blender(sample):
    """Its load and draw times, drawn length and peak memory. Start-up is left out."""
    output, peak = timing.execute(
        ["prlimit", f"--data={12 << 30}", "blender", "-b", "--factory-startup",
         "-P", peer_script("blender_line_art.py"), "--", sample.path],
        seconds=15 + sample.triangles // 70_000)
    line = re.search(r'\{"load_ms".*', output)
    if not line:
        raise timing.Failed("no drawing")
    return {**json.loads(line[0]), "peak": peak}


def typical_blender_run(sample):
    """The median of three, where that takes only seconds."""
    runs = [run_blender(sample) for _ in range(3 if sample.triangles < 400_000 else 1)]
    return sorted(runs, key=lambda run: run["load_ms"] + run["draw_ms"])[len(runs) // 2]


def drawn_length(sample):
    with timing.serve() as server:
        answer = server.post(f"/render.json?{PLAIN_VIEW}&merge=0&min_length=0&fields=paths",
                             sample.path)
    return drawings.length(answer.json["paths"])


def blender(report, samples):
    title = "Hidden lines against Blender"
    if not is_ready(report, title, "blender"):
        return
    report.table(title, "Our upload to last byte, against Line Art's load and draw, both with "
                 "creases from 30°. Goal 10× "
                 "(floor 5×), in at most half the memory. The drawn lengths are a cross-check; "
                 "Blender neither welds nor draws seams here, so they differ for soup and "
                 "assemblies.", "Mesh", "wireframe ms", "MB", "px", "Blender ms", "MB", "px",
                 "Speed", "Memory")
    chosen = samples.choose(meshes.KINDS, (SMALL, LARGE)) + samples.choose(("scan",), (HUGE,))
    for sample in dict.fromkeys(chosen):
        with report.row(sample.label) as cells:
            ours = timing.time_upload(sample.path, PLAIN_VIEW)
            cells += [ms(ours.ms), megabytes(ours.peak), f"{drawn_length(sample):,.0f}"]
            try:
                theirs = typical_blender_run(sample)
            except timing.Failed as failure:
                cells.append(report.no_result("Blender", failure))
                continue
            total, applies = theirs["load_ms"] + theirs["draw_ms"], samples.goals_apply(sample)
            cells += [ms(total), megabytes(theirs["peak"]), f"{theirs['length_px']:,.0f}",
                      report.at_least(total / ours.ms, 10, 5, applies),
                      report.at_most(ours.peak / theirs["peak"], 0.5, applies=applies)]


def view(report, samples):
    title = "A new view of a loaded model"
    if not is_ready(report, title, "blender"):
        return
    report.table(title, "From the models folder, with another theta each time, against Blender's "
                 "draw alone. Goal 10×.", "Mesh", "wireframe ms", "Blender ms", "Ratio")
    for sample in samples.choose(("scan", "shuffled"), (1_000_000,)):
        with report.row(sample.label) as cells:
            ours = timing.time_loaded_model(sample.path, PLAIN_VIEW.replace("theta=0.5&", ""))
            cells.append(ms(ours.ms))
            try:
                theirs = run_blender(sample)["draw_ms"]
            except timing.Failed as failure:
                cells.append(report.no_result("Blender", failure))
                continue
            cells += [ms(theirs),
                      report.at_least(theirs / ours.ms, 10, applies=samples.goals_apply(sample))]


def read_and_weld(sample, threads):
    run, = timing.run_driver("library_driver", 1, threads, "json", sample.path,
                             "fields", "mesh", "lines", "all", "hidden", "show")
    return timing.Run(run.stages["read"] + run.stages["weld"])


def assimp(report, samples):
    title = "Reading and welding against assimp"
    if not is_ready(report, title, timing.DRIVERS / "assimp_driver"):
        return
    report.table(title, "From bytes in memory, each run in a new process. Goal 5×, and 2× for 3MF.",
                 "Mesh", "wireframe ms", "on one thread", "assimp ms", "Ratio")
    names = [name for name in formats.WRITERS if not name.startswith("json")]
    for sample in samples.choose(("scan",), (LARGE,), names):
        with report.row(sample.label) as cells:
            ours, alone = timing.race(lambda: read_and_weld(sample, len(timing.CORES)),
                                      lambda: read_and_weld(sample, 1))
            cells += [ms(ours.ms), ms(alone.ms)]
            try:
                theirs, = timing.race(lambda: timing.run_driver("assimp_driver", sample.path)[0],
                                      patience=0.4)
            except timing.Failed as failure:
                cells.append(report.no_result("assimp", failure))
                continue
            goal = 2 if sample.path.suffix.lower() == ".3mf" else 5
            cells += [ms(theirs.ms), report.at_least(theirs.ms / ours.ms, goal,
                                                     applies=samples.goals_apply(sample))]


def rsvg(report, samples):
    title = "PNG against SVG and rsvg-convert"
    if not is_ready(report, title, "rsvg-convert"):
        return
    report.table(title, "Our PNG, against our SVG and then its conversion. Goal 3×.",
                 "Drawing", "PNG ms", "SVG ms", "rsvg-convert ms", "Ratio")
    chosen = samples.choose(("scan", "plate", "assembly"), (SMALL,))
    for sample, mode in itertools.product(chosen, ("hidden", "wireframe")):
        query = f"up=z&{MODES[mode]}"
        with (report.row(f"{sample.label}, {mode}") as cells, timing.serve() as server,
              tempfile.NamedTemporaryFile(suffix=".svg") as drawing):
            Path(drawing.name).write_bytes(server.post(f"/render.svg?{query}", sample.path).body)
            convert = ["rsvg-convert", drawing.name]
            timing.execute(convert)
            png, svg, converted = timing.race(
                lambda: timing.call(server.port, f"/render.png?{query}", sample.path),
                lambda: timing.call(server.port, f"/render.svg?{query}", sample.path),
                lambda: timing.time_command(convert))
            cells += [ms(png.ms), ms(svg.ms), ms(converted.ms),
                      report.at_least((svg.ms + converted.ms) / png.ms, 3)]
