"""Real SSH clients, and servers for them on 127.0.0.1."""

import asyncio
import base64
import os
import re
import sys
from functools import cache

import asyncssh
import pyte

from rftg_tui.settings.preferences import Settings

PATIENCE = float(os.environ.get("RFTG_TEST_PATIENCE", 60))
ENTER, ESCAPE, DOWN, UP, RIGHT, LEFT = "\r", "\x1b", "\x1b[B", "\x1b[A", "\x1b[C", "\x1b[D"


@cache
def key_of(name):
    return asyncssh.generate_private_key("ssh-ed25519")


async def until(condition, describe=lambda: ""):
    deadline = asyncio.get_running_loop().time() + PATIENCE
    while not (result := condition()):
        assert asyncio.get_running_loop().time() < deadline, f"still waiting:\n{describe()}"
        await asyncio.sleep(0.005)
    return result


async def connect(port, login, key="own", **options):
    """With the key that goes by the login name, another, a list of them, or None for a guest."""
    if key == "own":
        key = key_of(login)
    keys = key if key is None or isinstance(key, list) else [key]
    return await asyncssh.connect(
        "127.0.0.1",
        port,
        username=login,
        client_keys=keys,
        password="",
        known_hosts=None,
        agent_path=None,
        config=None,
        gss_host=None,
        **options,
    )


async def run(port, login, command, key="own", **options):
    async with await connect(port, login, key) as connection:
        return await connection.run(command, timeout=PATIENCE, **options)


class Visitor(asyncssh.SSHClientSession):
    """A person at a terminal: everything they were sent, and what that leaves on the screen."""

    def __init__(self, size):
        self.raw = ""
        self.status = None
        self.closed = False
        self.terminal = pyte.Screen(*size)
        self._stream = pyte.Stream(self.terminal)
        self._shown, self._screen = 0, ""

    def data_received(self, data, datatype):
        self.raw += data

    def exit_status_received(self, status):
        self.status = status

    def connection_lost(self, exc):
        self.closed = True

    @property
    def screen(self):
        if self._shown < len(self.raw):
            self._stream.feed(self.raw[self._shown :])
            self._shown = len(self.raw)
            rows = (self.terminal.buffer[y] for y in range(self.terminal.lines))
            columns = range(self.terminal.columns)
            self._screen = "\n".join("".join([row[x].data for x in columns]) for row in rows)
        return self._screen

    def press(self, *keys):
        self.channel.write("".join(keys))

    def click(self, text):
        rows = self.screen.splitlines()
        y, x = next((y, row.index(text)) for y, row in enumerate(rows) if text in row)
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    async def copy(self, text):
        """Drag over the text and press Ctrl+C. Returns what the terminal is asked to copy."""
        rows = self.screen.splitlines()
        y, x = next((y + 1, row.index(text) + 1) for y, row in enumerate(rows) if text in row)
        end = f"{x + len(text) - 1};{y}"
        await self.does(f"\x1b[<0;{x};{y}M\x1b[<32;{end}M\x1b[<0;{end}m", r"\^c copy")
        self.press("\x03")
        copied = await until(lambda: re.search(r"\x1b\]52;c;(.*?)\a", self.raw))
        return base64.b64decode(copied[1]).decode()

    async def sees(self, pattern):
        return await until(lambda: re.search(pattern, self.screen), lambda: self.screen)

    async def does(self, keys, then):
        self.press(keys)
        return await self.sees(then)

    async def reads(self, text):
        await until(lambda: text in self.raw, lambda: self.raw[-2000:])

    async def last_words(self):
        """What is printed after the terminal has been put back in order."""
        await until(lambda: self.closed, lambda: self.screen)
        return self.raw.rpartition("\x1b[?1049l")[2]

    def drop(self):
        self.connection.abort()


async def visit(port, login, command=None, key="own", term="xterm-256color", size=(80, 24), env=()):
    connection = await connect(port, login, key)
    channel, visitor = await connection.create_session(
        lambda: Visitor(size),
        command,
        term_type=term,
        term_size=size,
        env={"LANG": "en_US.UTF-8", **dict(env)},
    )
    visitor.connection, visitor.channel = connection, channel
    return visitor


async def arrive(server, name, command=None, shows="Active pool", settings=None, **options):
    """Someone who is told of rounds at once, and whose screen already shows something."""
    people, fingerprint = server.lobby.people, key_of(name).get_fingerprint()
    someone = people.with_key(fingerprint) or people.add(name, fingerprint)
    people.store_settings(someone, settings or Settings(pace="instant"))
    visitor = await visit(server.port, name, command, **options)
    await visitor.sees(shows)
    return visitor


async def in_lobby(server, name, **options):
    return await arrive(server, name, None, "Here now", **options)


class ServerProcess:
    """`rftg serve`, as a host runs it."""

    def __init__(self, folder, *options):
        self.folder, self.options = folder, options
        self.process = None

    async def start(self):
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "rftg_tui", "serve", "--port", "0"),
            *("--data", str(self.folder), *self.options),
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.DEVNULL,
        )
        self.said = ""
        while not (found := re.search(r"(?<!/)127\.0\.0\.1:(\d+)", self.said)):
            line = await asyncio.wait_for(self.process.stdout.readline(), PATIENCE)
            assert line, self.said
            self.said += line.decode()
        self.port = int(found[1])

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()
