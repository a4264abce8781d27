"""Checks that two builds draw the same bytes, the first on every core and the second on one.

    python3 tests/same_bytes.py PROGRAM OTHER_PROGRAM...
"""

import itertools
import os
import subprocess
import sys

import meshes

TRIANGLES = 40_000  # enough for every stage to be split between threads
REQUESTS = (
    "--type json --precision 12 --hidden dash --fields paths,edges,points,visible",
    "--type json --precision 12 --view front --lines all --hidden remove",
    "--type svg --lines all --hidden show",
    "--type svg --page a4 --view iso --hidden dash",
    "--type png --width 400 --fill tan --rho 60 --target 0,0,0 --d 300",
    "--type pdf --views auto",
    "--type svg --section y --explode 0.3 --fill tan --hatch 4",
)


def use_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def main(program, *other_program):
    passed = failed = 0
    for kind, request in itertools.product(meshes.KINDS, REQUESTS):
        arguments = ["render", meshes.cached_file(kind, TRIANGLES, "obj"), *request.split()]
        first = subprocess.check_output([program, *arguments])
        if first == subprocess.check_output([*other_program, *arguments], preexec_fn=use_one_core):
            passed += 1
        else:
            failed += 1
            print(f"{kind} differs with {request}")
    print(f"{passed} passed, {failed} failed")
    return failed > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
