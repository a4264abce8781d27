"""Draws with the command line, and reads PNG files back."""

import json
import struct
import subprocess
import zlib

import harness

BRACKET = harness.ROOT / "docs" / "examples" / "bracket.stl"


def render(source, kind, options="", **texts):
    """`source` is a path, a shape's name, a file's bytes or a JSON mesh.

    `options` are "name=value" words, and `texts` are those whose values may have spaces.
    """
    data = json.dumps(source).encode() if isinstance(source, dict) else source
    posted = isinstance(data, bytes)
    flags = options.split() + [f"{name}={value}" for name, value in texts.items()]
    done = harness.run_program("render", "-" if posted else source, "--type", kind,
                               *(f"--{flag}" for flag in flags), input=data if posted else b"")
    if done.returncode != 0:
        raise AssertionError(done.stderr.decode())
    return done.stdout


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda value: abs(guess - value))


PREDICTORS = {1: lambda left, up, corner: left, 2: lambda left, up, corner: up,
              3: lambda left, up, corner: (left + up) // 2, 4: paeth}


def each_chunk(data):
    assert data.startswith(b"\x89PNG\r\n\x1a\n"), data[:200]
    at = 8
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        assert zlib.crc32(data[at + 4:end]) == int.from_bytes(data[end:end + 4], "big"), name
        yield name, data[at + 8:end]
        at = end + 4
    assert name == b"IEND"


def read_chunks(data):
    chunks = {}
    for name, content in each_chunk(data):
        chunks[name] = chunks.get(name, b"") + content
    return chunks


def unfilter(data, row_size, channels):
    above = bytearray(channels + row_size)
    for start in range(0, len(data), 1 + row_size):
        row = bytearray(channels) + data[start + 1:start + 1 + row_size]
        if data[start]:
            predict = PREDICTORS[data[start]]
            for i in range(row_size):
                guess = predict(row[i], above[i + channels], above[i])
                row[i + channels] = (row[i + channels] + guess) & 255
        yield row[channels:]
        above = row


class Picture:
    """An 8-bit PNG. `pixels` are (red, green, blue, alpha), row after row."""

    def __init__(self, data):
        self.chunks = read_chunks(data)
        self.width, self.height, depth, kind = struct.unpack_from(">IIBB", self.chunks[b"IHDR"])
        assert depth == 8
        step = {0: 1, 3: 1, 4: 2, 2: 3, 6: 4}[kind]
        flat = b"".join(unfilter(zlib.decompress(self.chunks[b"IDAT"]), self.width * step, step))
        assert len(flat) == self.width * self.height * step
        colours = [flat[i if step > 2 else 0::step] for i in range(3)]
        if kind == 3:
            colours = [flat.translate(self.chunks[b"PLTE"][i::3].ljust(256)) for i in range(3)]
        alphas = flat[step - 1::step] if step % 2 == 0 else [255] * len(colours[0])
        self.pixels = list(zip(*colours, alphas))

    def at(self, x, y):
        return self.pixels[int(y) * self.width + int(x)]

    def premultiplied(self):
        return [value for *colour, alpha in self.pixels
                for value in (*(channel * alpha / 255 for channel in colour), alpha)]


def output_of(*command, data=None):
    """What a program prints. It must not complain."""
    done = subprocess.run(list(map(str, command)), input=data, capture_output=True, check=False)
    if done.returncode != 0 or done.stderr:
        raise AssertionError(f"{command[0]}: {(done.stderr or done.stdout).decode()[:2000]}")
    return done.stdout


def by_librsvg(svg, *flags):
    return Picture(output_of("rsvg-convert", *flags, data=svg))


def boxes(*corners):
    """An OBJ file with a part named a, b and so on for each (x0, y0, z0, x1, y1, z1)."""
    text = ""
    for name, box in zip("abcdefgh", corners):
        text += f"o {name}\n" + "".join(f"v {x} {y} {z}\n" for x in box[0::3] for y in box[1::3]
                                        for z in box[2::3])
        text += "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\n"
        text += "f -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n"
    return text.encode()
