"""Draws with the command line, and reads PNG files back."""

import json
import struct
import zlib

import harness

BRACKET = harness.ROOT / "docs" / "examples" / "bracket.stl"


def render(source, kind, options=""):
    """`source` is a path, a shape's name or a JSON mesh; `options` are "name=value" words."""
    posted = isinstance(source, dict)
    done = harness.run_program("render", "-" if posted else source, "--type", kind,
                               *(f"--{option}" for option in options.split()),
                               input=json.dumps(source).encode() if posted else b"")
    if done.returncode != 0:
        raise AssertionError(done.stderr.decode())
    return done.stdout


def paeth(left, up, corner):
    guess = left + up - corner
    return min((left, up, corner), key=lambda value: abs(guess - value))


PREDICTORS = {1: lambda left, up, corner: left, 2: lambda left, up, corner: up,
              3: lambda left, up, corner: (left + up) // 2, 4: paeth}


def read_chunks(data):
    assert data.startswith(b"\x89PNG\r\n\x1a\n"), data[:200]
    chunks, at = {}, 8
    while at < len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        end = at + 8 + size
        assert zlib.crc32(data[at + 4:end]) == int.from_bytes(data[end:end + 4], "big"), name
        chunks[name] = chunks.get(name, b"") + data[at + 8:end]
        at = end + 4
    assert name == b"IEND"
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
