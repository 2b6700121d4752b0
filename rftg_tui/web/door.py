"""The web server: it listens, keeps the limits, and hands each request to its page."""

import asyncio
import logging
import socket
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import hdrs, web
from aiohttp.http import HttpProcessingError

from rftg_tui.club.club import Club
from rftg_tui.club.host.limits import Allowances
from rftg_tui.club.members.bans import origin_of
from rftg_tui.club.timekeeper import DAY
from rftg_tui.text.catalogue import LANGUAGES, Problem, Translator, words
from rftg_tui.web import events, guard
from rftg_tui.web.admission import Admission, fingerprint_of, new_token
from rftg_tui.web.pages import actions, club, lessons, table
from rftg_tui.web.pages.call import Call, Page, own_path, render, see

_STATIC: Final = Path(__file__).with_name("static")
_COOKIE_NAMES: Final = ("rftg", "__Host-rftg")
"""Over plain HTTP, and over HTTPS."""
_COOKIE_DAYS: Final = 400
"""The most that browsers allow. Each page renews it."""
_MOST_BYTES: Final = 16_000
_REQUEST_SECONDS: Final = 10
_KEEP_ALIVE_SECONDS: Final = 60
_CONNECTIONS_A_SESSION: Final = 6
_BURST_SECONDS: Final = 3
_SWEEP_SECONDS: Final = 2
_MALFORMED: Final = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
_log = logging.getLogger(__name__)
_http_log = logging.getLogger(f"{__name__}.http")
# aiohttp would quote each malformed request, with whatever codes and cookies it holds.
_http_log.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], _MALFORMED)))

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


def _language(request: web.Request) -> str:
    chosen = request.query.get("lang") or request.headers.get(hdrs.ACCEPT_LANGUAGE, "")[:2]
    return chosen if chosen in LANGUAGES else LANGUAGES[0]


def _token(request: web.Request) -> str:
    return request.cookies.get(_COOKIE_NAMES[request.secure], "")


def _keep_token(request: web.Request, response: web.StreamResponse, token: str) -> None:
    response.set_cookie(
        _COOKIE_NAMES[request.secure],
        token,
        max_age=_COOKIE_DAYS * DAY,
        secure=request.secure,
        httponly=True,
        samesite="Lax",
    )


async def _read_form(request: web.Request) -> dict[str, list[str]]:
    if request.method != hdrs.METH_POST:
        return {name: request.query.getall(name) for name in request.query}
    if request.content_type != "application/x-www-form-urlencoded":
        raise web.HTTPUnsupportedMediaType
    try:
        form = await asyncio.wait_for(request.post(), _REQUEST_SECONDS)
    except TimeoutError:
        raise web.HTTPRequestTimeout from None
    except (ValueError, LookupError, ConnectionError, web.RequestPayloadError):
        raise web.HTTPBadRequest from None
    return {name: list(map(str, form.getall(name))) for name in form}


class WebDoor:
    def __init__(self, hosted: Club, is_sponsored: Callable[[str, str], bool]) -> None:
        self.admission = Admission(hosted, is_sponsored)
        self.port = 0
        self._club = hosted
        self._config = hosted.config.web
        self._limits = limits = hosted.config.limits
        rate = limits.input_rate
        self._requests = Allowances(rate, rate * _BURST_SECONDS, time.monotonic)
        self._silent: set[web.RequestHandler] = set()
        """Connections that have yet to send a whole request."""
        self._app = app = web.Application(middlewares=[self._guarded], client_max_size=_MOST_BYTES)
        app.on_response_prepare.append(self._add_headers)
        app.router.add_static("/static", _STATIC)
        app.router.add_post("/sign-in", self._sign_in)
        stream = partial(events.stream, idle_seconds=limits.idle_time)
        app.router.add_route("GET", "/events", partial(self._serve, stream))
        for method, path, page in (*club.PAGES, *table.PAGES, *lessons.PAGES, *actions.PAGES):
            app.router.add_route(method, path, partial(self._serve, page))

    async def start(self, host: str) -> None:
        self._runner = web.AppRunner(
            self._app,
            access_log=None,
            logger=_http_log,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            auto_decompress=False,
            shutdown_timeout=1,
        )
        await self._runner.setup()
        loop = asyncio.get_running_loop()
        self._listener = await loop.create_server(self._connected, host, self._config.port or 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
        own = f"http://[{name}]:{self.port}" if ":" in name else f"http://{name}:{self.port}"
        self._club.set_web_address(self._config.url or own)
        self._sweeping = asyncio.create_task(self._sweep())

    async def stop(self) -> None:
        self._listener.close()
        self._sweeping.cancel()
        self.admission.sweep(everything=True)
        await self._runner.cleanup()
        self.admission.sweep(everything=True)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                self.admission.sweep()
            except Exception:
                _log.exception("a browser's visit could not be ended")

    def _connected(self) -> web.RequestHandler:
        server = self._runner.server
        assert server
        connection = server()
        self._silent.add(connection)
        is_one_too_many = len(server.connections) >= _CONNECTIONS_A_SESSION * self._limits.sessions

        def drop_if_silent() -> None:
            if connection in self._silent:
                self._silent.remove(connection)
                connection.force_close()

        loop = asyncio.get_running_loop()
        loop.call_later(0.01 if is_one_too_many else _REQUEST_SECONDS, drop_if_silent)
        return connection

    @staticmethod
    async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(guard.HEADERS)
        is_static = request.path.startswith("/static/")
        response.headers[hdrs.CACHE_CONTROL] = "no-cache" if is_static else "no-store"

    def _words(self, request: web.Request) -> Translator:
        return words(_language(request), self._club.address)

    def _refusal(self, request: web.Request, why: Problem, status: int) -> web.Response:
        t = self._words(request)
        for name in _COOKIE_NAMES:
            if language := self.admission.language_of(request.cookies.get(name, "")):
                t = words(language, self._club.address)
        return render(t, "refusal.html", {"why": why.describe(t)}, status)

    @web.middleware
    async def _guarded(self, request: web.Request, handler: _Handler) -> web.StreamResponse:
        """The handler's request has the visitor's own address and scheme, and not a proxy's."""
        self._silent.discard(request.protocol)
        try:
            source = guard.source_of(request, self._config)
        except ValueError:
            raise web.HTTPBadRequest from None
        if not self._requests.take(origin_of(source.address)):
            return self._refusal(request, Problem("web.refused.rate"), 429)
        if not (source.is_safe or request.path.startswith("/static/")):
            return self._refusal(request, Problem("web.refused.plain_http"), 403)
        is_change = request.method not in (hdrs.METH_GET, hdrs.METH_HEAD)
        if is_change and not guard.comes_from_own_page(request, source, self._club.web_address):
            return self._refusal(request, Problem("web.refused.origin"), 403)
        try:
            return await handler(request.clone(remote=source.address, scheme=source.scheme))
        except web.HTTPNotFound:
            return self._refusal(request, Problem("web.refused.no_page"), 404)
        except web.HTTPException:
            raise
        except Problem as problem:
            return self._refusal(request, problem, 403)
        except Exception:
            # The path may hold a code, so only its pattern is logged.
            resource = request.match_info.route.resource
            _log.exception("the page %s failed", resource and resource.canonical)
            return self._refusal(request, Problem("web.refused.failed"), 500)

    def _call(self, request: web.Request, form: dict[str, list[str]]) -> Call | None:
        """None for a browser that the club does not let in."""
        fingerprint = fingerprint_of(_token(request))
        if fingerprint is None:
            return None
        browser = self.admission.browser(fingerprint, request.remote or "", _language(request))
        return Call(request, form, browser, self._club.web_address) if browser else None

    async def _serve(self, page: Page, request: web.Request) -> web.StreamResponse:
        call = self._call(request, await _read_form(request))
        if call is None:
            return self._welcome(request)
        if request.method == hdrs.METH_POST:
            async with call.browser.lock:
                return await page(call)
        response = await page(call)
        if not (response.prepared or call.is_refresh):
            _keep_token(request, response, _token(request))
        return response

    def _welcome_page(self, request: web.Request, status: int, **shown: str) -> web.Response:
        club_name = self._club.config.name or self._words(request)("club.default_name")
        about = {"club": club_name, "welcome": self._club.config.welcome}
        blank = dict.fromkeys(("name", "table", "code", "why"), "") | {"back": "/"}
        values = blank | about | {"is_private": self._club.is_private} | shown
        return render(self._words(request), "welcome.html", values, status)

    def _welcome(self, request: web.Request) -> web.Response:
        """Looking changes nothing, so a link's preview uses up no code."""
        if request.path == "/events":
            raise web.HTTPNoContent
        if request.method == hdrs.METH_POST:
            return see("/")
        codes = {"code": request.match_info.get("code", "")}
        if request.path.startswith("/join/"):
            codes = {"table": request.match_info["wanted"]}
        back = "/" if any(codes.values()) else own_path(request.path)
        if request.path.startswith("/invite/"):
            try:
                codes["name"] = self.admission.invited_name(codes["code"])
            except Problem as problem:
                codes = {"why": problem.describe(self._words(request))}
        response = self._welcome_page(request, 200, back=back, **codes)
        # A member whom a private club turns away today must keep their token for another day.
        if not self._club.people.with_key(fingerprint_of(_token(request)) or ""):
            # It comes before the form, so that a form sent twice makes one person.
            _keep_token(request, response, new_token())
        return response

    async def _sign_in(self, request: web.Request) -> web.StreamResponse:
        address = request.remote or ""
        form = await _read_form(request)
        given = {key: form.get(key, [""])[0] for key in ("name", "table", "code", "back")}
        fingerprint = fingerprint_of(_token(request))
        if fingerprint is None:
            raise Problem("web.refused.no_cookies")
        is_new = not self.admission.knows(fingerprint, address)
        try:
            if is_new:
                self.admission.sign_in(fingerprint, address, given["name"], given["code"])
        except Problem as problem:
            why = problem.describe(self._words(request))
            return self._welcome_page(request, 422, why=why, **given)
        call = self._call(request, form)
        if call is None:
            raise Problem("web.refused.private")
        visit = call.visit
        if is_new:
            _log.info("a browser from %s is %s", address, visit.view.me().name)
            if "lang" in request.query and not given["code"]:
                await visit.run("set", "language", _language(request))
        if not given["table"]:
            return see(own_path(given["back"]))
        with call.flashing_refusals():
            return see(await actions.carry_out(call, ["join", given["table"]], "/"))
        return see("/")
