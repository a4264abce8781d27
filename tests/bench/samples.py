"""The files that a section runs on: generated ones, or those of a folder."""

import functools
from collections import namedtuple

import formats
import meshes
import timing

Sample = namedtuple("Sample", "label path triangles")

SMALL, LARGE, HUGE = 70_000, 800_000, 5_000_000
GOALS_FROM = 60_000  # triangles; speed goals are for meshes of about 70k and up
QUICK_DIVISOR = 100
MODES = {"wireframe": "lines=all&hidden=show", "hidden": "lines=feature&hidden=remove",
         "dashed": "lines=feature&hidden=dash"}


def short_count(count):
    return f"{count / 1e6:.3g}M" if count >= 995_000 else (
        f"{count / 1e3:.3g}k" if count >= 1000 else str(count))


@functools.cache
def count_triangles(path):
    """Nothing for a file that the server refuses."""
    with timing.serve() as server:
        answer = server.post("/render.json?fields=mesh&lines=all&hidden=show", path)
    return answer.json["mesh"]["triangles"] if answer.status == 200 else 0


class Samples:
    def __init__(self, folder, quick):
        self.folder, self.quick = folder, quick

    def goals_apply(self, sample):
        return self.quick or sample.triangles >= GOALS_FROM

    def generated(self, kind, count, format_name="obj"):
        if self.quick:
            count = max(count // QUICK_DIVISOR, min(count, 100))
        path = meshes.cached_file(kind, count, format_name)
        # An edge list has no triangles of its own to count.
        triangles = count_triangles(meshes.cached_file(kind, count))
        return Sample(f"{kind} {short_count(triangles)}, {format_name}", path, triangles)

    def choose(self, kinds, counts, format_names=("obj",)):
        """Every combination; or, given a folder, its files of those formats."""
        if not self.folder:
            return [self.generated(kind, count, name)
                    for count in counts for kind in kinds for name in format_names]
        endings = {"." + formats.file_name("", name).partition(".")[2] for name in format_names}
        return [Sample(f"{path.name} {short_count(count_triangles(path))}", path,
                       count_triangles(path))
                for path in sorted(self.folder.resolve().rglob("*"))
                if path.suffix.lower() in endings and path.is_file() and count_triangles(path)]
