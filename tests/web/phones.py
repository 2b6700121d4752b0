"""A browser without scripts: it reads pages, keeps a cookie, and sends their forms."""

import re
from html import unescape
from html.parser import HTMLParser
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

import aiohttp


class Button(NamedTuple):
    label: str
    form: dict
    field: tuple
    is_primary: bool


class Forms(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons, self.links, self._named = [], [], {}
        self._form = self._button = self._select = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self._form = self._named[given.get("id")] = {**given, "fields": []}
        elif tag == "a":
            self.links.append(given["href"])
        elif tag == "input" and (
            given.get("type") not in ("radio", "checkbox") or "checked" in given
        ):
            self._form["fields"].append([given["name"], given.get("value", ""), given.get("type")])
        elif tag == "select":
            self._form["fields"].append(field := [given["name"], None, "select"])
            self._select = field
        elif tag == "option" and (self._select[1] is None or "selected" in given):
            self._select[1] = given["value"]
        elif tag == "button" and "disabled" not in given:
            self._button = given, [given.get("aria-label", "")]

    def handle_data(self, text):
        if self._button:
            self._button[1].append(text)

    def handle_endtag(self, tag):
        if tag == "button" and self._button:
            (given, label), self._button = self._button, None
            form = self._named[given["form"]] if "form" in given else self._form
            field = (given["name"], given["value"]) if "name" in given else ()
            is_primary = "primary" in given.get("class", "")
            self.buttons.append(Button(" ".join("".join(label).split()), form, field, is_primary))


class Phone:
    def __init__(self, site, **headers):
        self.site = self.url = site
        self.headers = {name.replace("_", "-"): value for name, value in headers.items()}
        self.origin = site
        self.cookie = self.set_cookie = self.html = ""
        self.session = aiohttp.ClientSession(cookie_jar=aiohttp.DummyCookieJar())
        self._read = None

    async def request(self, method, path, fields=(), **headers):
        """It follows redirects."""
        url = urljoin(self.site, path)
        sent = {"Cookie": self.cookie, **self.headers}
        if method == "POST":
            sent |= {"Origin": self.origin, "Content-Type": "application/x-www-form-urlencoded"}
        body = urlencode(list(fields)) if method == "POST" else None
        async with self.session.request(
            method, url, data=body, headers=sent | headers, allow_redirects=False
        ) as response:
            self.html, self.status, self.answer, self.url = (
                await response.text(),
                response.status,
                response.headers,
                url,
            )
        self._read = None
        if "Set-Cookie" in self.answer:
            self.set_cookie = self.answer["Set-Cookie"]
            self.cookie = self.set_cookie.partition(";")[0]
        return await self.open(self.answer["Location"]) if self.status == 303 else self

    async def open(self, path):
        return await self.request("GET", path)

    @property
    def page(self):
        self._read = self._read or Forms(self.html)
        return self._read

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", self.html)).split())

    @property
    def answers(self):
        return [one for one in self.page.buttons if one.field[:1] == ("moves",)]

    def button(self, label):
        found = [one for one in self.page.buttons if re.search(label, one.label)]
        assert found, f"no button {label!r}: {self.text}"
        return found[0]

    async def tap(self, button, *typed, **changed):
        """`typed` fills the form's visible fields in turn."""
        button = self.button(button) if isinstance(button, str) else button
        typed, fields = list(typed), []
        for name, value, kind in button.form["fields"]:
            if name not in changed:
                fields.append((name, typed.pop(0) if typed and kind != "hidden" else value))
        fields += [(name, one) for name, given in changed.items() for one in given]
        fields += [button.field] if button.field else []
        if button.form["method"] == "get":
            return await self.open(f"{button.form['action']}?{urlencode(fields)}")
        return await self.request("POST", button.form["action"], fields)

    async def enter(self, name, path="/"):
        await self.open(path)
        return await self.tap(self.page.buttons[0], name)

    async def play(self):
        """Give the suggested answer."""
        return await self.tap(max(self.answers, key=lambda one: one.is_primary))
