"""The manual's curl examples work, and its links lead somewhere."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

PAGES = sorted([*harness.ROOT.glob("README.md"), *harness.ROOT.glob("docs/**/*.md")])
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)

# Each call notes its failure itself: a pipe or a loop around it may hide its exit status.
PRELUDE = """set -e -o pipefail
curl() { command curl --silent --show-error --fail --noproxy '*' "$@" || { touch failed; false; }; }
"""


def curl_examples(page):
    for language, text in BLOCK.findall(page.read_text()):
        if language == "sh" and re.match(r"(\s*#.*\n)*\s*curl\b", text):
            yield text


def prose(page):
    return BLOCK.sub("", page.read_text())


def links(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    found = re.findall(r'\]\(([^)\s]+)|\b(?:src|srcset|href)="([^"]+)"', text)
    return [a or b for a, b in found if not re.match(r"\w+:", a or b)]


def anchors(page):
    """As GitHub names headings."""
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"^#+ +(.*)", prose(page), re.MULTILINE)}


class DocsTest(unittest.TestCase):
    def test_curl_examples_succeed(self):
        examples = [(page, text) for page in PAGES for text in curl_examples(page)]
        self.assertTrue(examples)
        with tempfile.TemporaryDirectory() as scratch:
            folder = shutil.copytree(harness.ROOT / "docs" / "examples", Path(scratch, "examples"))
            # The README is read from the top of the repository.
            (folder / "docs").symlink_to("..")
            with harness.Server("--models", folder) as server:
                for page, text in examples:
                    with self.subTest(page=page.name, example=text):
                        self.run_example(text, folder, server)

    def run_example(self, text, folder, server):
        script, found = re.subn(r"(localhost|127\.0\.0\.1):8080", f"127.0.0.1:{server.port}", text)
        self.assertTrue(found, "an example must call localhost:8080")
        (folder / "failed").unlink(missing_ok=True)
        done = subprocess.run(["bash", "-c", PRELUDE + script], cwd=folder, capture_output=True,
                              stdin=subprocess.DEVNULL, timeout=harness.PATIENCE, check=False)
        self.assertFalse(done.returncode or (folder / "failed").exists(), done.stderr.decode())

    def test_relative_links_lead_somewhere(self):
        found = [(page, link) for page in PAGES for link in links(page)]
        self.assertTrue(found)
        for page, link in found:
            with self.subTest(page=page.name, link=link):
                path, _, anchor = link.partition("#")
                target = page.parent / path if path else page
                self.assertTrue(target.exists())
                if anchor and target.suffix == ".md":
                    self.assertIn(anchor, anchors(target))
