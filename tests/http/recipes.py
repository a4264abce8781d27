"""The examples of docs/web.md, made to call a server of the tests."""

import shutil
import subprocess

import harness
from test_docs import BLOCK

EXAMPLES = harness.ROOT / "docs" / "examples"


def example(language, phrase, server):
    """The one block in that language that holds the phrase."""
    blocks = BLOCK.findall((harness.ROOT / "docs" / "web.md").read_text())
    [text] = [text for name, text in blocks if name == language and phrase in text]
    return text.replace("http://localhost:8080", server.origin)


def run(command, folder, env=None):
    """Runs the command beside a copy of the bracket, and returns what it prints."""
    shutil.copy(EXAMPLES / "bracket.stl", folder)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False,
                          env=harness.clean_environment({"no_proxy": "*", **(env or {})}),
                          timeout=harness.PATIENCE)
    if done.returncode != 0:
        raise AssertionError(done.stdout + done.stderr)
    return done.stdout
