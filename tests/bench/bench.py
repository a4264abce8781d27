"""Times the product beside its peers, and prints Markdown with each goal marked met or missed.

    make bench BENCH="node blender"

CORPUS=DIR adds the real parts in DIR/cad. Generated meshes are kept under build/meshes.
"""

import argparse
import gc
import platform
import re
import time
from pathlib import Path

import full_table
import growth
import held_out
import peers
import real_parts
import timing
from report import Report
from samples import Samples


def untuned(report, samples):
    """The races and the stages again, on models that nothing was tuned to."""
    title = "Held-out models"
    if samples.folder or samples.quick:
        return report.skip(title, "this run has other meshes")
    if peers.is_ready(report, title, "occt-draw", "apt-get", held_out.CAD_FOLDER):
        with report.under(title):
            for section in (peers.node, peers.blender, full_table.table):
                section(report, Samples(held_out.folder(), quick=False))


SECTIONS = {section.__name__: section for section in (
    peers.cube, peers.node, peers.blender, peers.view, peers.assimp, peers.rsvg,
    real_parts.parts, real_parts.sheets, real_parts.features,
    growth.thumbnail, growth.scaling, growth.memory, full_table.table, untuned)}


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default all")
    parser.add_argument("--meshes", type=Path, metavar="FOLDER",
                        help="use its model files in place of generated ones, except for scaling")
    parser.add_argument("--quick", action="store_true",
                        help="tiny meshes and short runs, only to see that it all works")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    if args.meshes and not args.meshes.is_dir():
        parser.error(f"no such folder: {args.meshes}")

    gc.disable()  # with a large mesh in memory, a collection would land in somebody's time
    if args.quick:
        timing.RACE_SECONDS = 0.02
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"# Benchmark\n\n{model[1] if model else platform.machine()}, {len(timing.CORES)} cores. "
          "Times are medians over loopback, after a run to warm up; a run of seconds is made once."
          + args.quick * " **This is a quick run: its figures mean nothing.**")
    start, report, samples = time.monotonic(), Report(), Samples(args.meshes, args.quick)
    for name in args.sections or SECTIONS:
        SECTIONS[name](report, samples)
    report.conclude(time.monotonic() - start)


if __name__ == "__main__":
    main()
