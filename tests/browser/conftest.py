"""A real server, the system's Chromium as a phone, and OpenSSH."""

import re
import shutil
import socket
import subprocess
import sys
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Club:
    def __init__(self, folder):
        self.folder, self.port, self.web_port = folder, free_port(), free_port()
        self.url = f"http://127.0.0.1:{self.web_port}"
        self.options = []
        self.process = None
        subprocess.run(
            ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / "key"], check=True
        )

    def start(self):
        ports = ["--port", str(self.port), "--web-port", str(self.web_port)]
        command = [
            sys.executable,
            "-m",
            "rftg_tui",
            "serve",
            "--data",
            self.folder / "data",
            *ports,
        ]
        # A test taps faster than a person.
        command += ["--input-rate", "1000", *self.options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert any("ssh -p" in line for line in self.process.stdout)

    def close(self):
        if self.process:
            self.process.kill()
            self.process.communicate()
            self.process = None

    def ssh(self, *words):
        known = f"UserKnownHostsFile={self.folder / 'known'}"
        options = [
            "-o",
            known,
            "-o",
            "StrictHostKeyChecking=accept-new",
            "-o",
            "IdentitiesOnly=yes",
        ]
        return [
            "ssh",
            "-F",
            "none",
            *options,
            "-i",
            self.folder / "key",
            "-p",
            str(self.port),
            "Ann@127.0.0.1",
            *words,
        ]

    def link_from(self, *words):
        said = subprocess.run(self.ssh(*words), capture_output=True, text=True, check=True)
        return re.search(r"https?://\S+", said.stderr)[0]


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path)) as club:
        yield club
    assert "Traceback" not in (tmp_path / "data" / "server.log").read_text()


@pytest.fixture(scope="session")
def chromium():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    assert path, "these tests need Chromium on the path"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def phone(chromium):
    """Opens a page in a new browser. A script's error or a breach of policy fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(chromium.new_context(**(PHONE | options)))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console", lambda said: "Content Security" in said.text and faults.append(said.text)
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
