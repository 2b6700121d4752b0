import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import free_port

expect.set_options(timeout=30_000)
ANSWER = "button[name=moves]:visible:enabled"
SMALL_TARGETS = """[...document.querySelectorAll("a, button, summary, select, input, label.box")]
  .filter(e => e.checkVisibility() && e.type != "checkbox")
  .filter(e => Math.min(e.offsetWidth, e.offsetHeight) < 44).map(e => e.outerHTML)"""


def check_page(page, name):
    """PICTURES names a folder for pictures of the pages."""
    size = page.viewport_size
    folder = os.environ.get("PICTURES")
    for width in (1280, 390, 360) if folder else (360,):
        page.set_viewport_size({"width": width, "height": size["height"]})
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        assert page.evaluate(SMALL_TARGETS) == [], name
        if folder:
            page.screenshot(path=Path(folder, f"{name}-{width}.png"))
    found = Axe().run(page).response["violations"]
    assert [one for one in found if one["impact"] in ("serious", "critical")] == [], name


def tap(page, target):
    """And wait until the script has drawn the answer."""
    target.tap()
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def join(page, link, name):
    page.goto(link)
    page.locator("[name=name]").fill(name)
    page.locator("button.primary").tap()
    page.wait_for_selector("body[data-events]")


def test_a_phone_follows_an_invitation_and_plays_openssh_across_a_restart(club, phone, tmp_path):
    def ann_sits_down():
        with (tmp_path / "enters").open() as enters:
            return subprocess.Popen(club.ssh("plain", "1"), stdin=enters, stdout=subprocess.DEVNULL)

    (tmp_path / "enters").write_text("\n" * 900)
    club.start()
    page = phone()
    join(page, club.link_from("invite"), "Bo")
    assert page.url.endswith("/table/1")
    page.evaluate("window.neverReloaded = true")
    ann, seen = ann_sits_down(), set()
    for taps in range(600):
        if taps == 8:
            club.close()
            ann.wait()
            club.start()
            ann = ann_sits_down()
        expect(page.locator(f"{ANSWER}, .result").first).to_be_visible()
        if page.locator(".result").count():
            break
        if page.locator("#dice").count() and taps % 2:
            tap(page, page.locator("[name=select]").nth(1 + taps % 4 // 2))
        if (
            kind := page.locator(ANSWER).last.get_attribute("value").split(" ")[:2][-1]
        ) not in seen:
            seen.add(kind)
            check_page(page, kind)
        suggested = page.locator(f"{ANSWER}.primary")
        tap(page, (suggested if suggested.count() else page.locator(ANSWER)).first)
    assert ann.wait(30) == 0 and page.evaluate("window.neverReloaded")
    assert {"start", "assign", "recruit"} <= seen
    moves = json.loads((club.folder / "data/games/1.json").read_text())["moves"]
    assert sum(move.startswith("2: assign") for move in moves) > 5
    check_page(page, "over")
    for tab in ("mine", "rivals", "log", "chat"):
        page.locator(f"nav a[href*={tab}]").tap()
        page.wait_for_url(f"**tab={tab}*")
        check_page(page, tab)
    page.goto(f"{club.url}/review/1")
    check_page(page, "reviewing")
    # The coach yields the processor to everything else.
    expect(page.locator(".chart")).to_be_visible(timeout=600_000)
    check_page(page, "review")


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_page_fits_a_phone_and_is_accessible(club, phone, language):
    club.start()
    club.link_from("invite", "public")
    page = phone(locale=language)
    page.goto(club.url)
    check_page(page, f"welcome-{language}")
    join(page, club.url, "Константин_Великий")
    paths = (
        "new people player/Ann chat league you daily rules tiles lessons lesson/2 table/1 join/1"
    )
    for path in ("", *paths.split()):
        page.goto(f"{club.url}/{path}")
        check_page(page, f"{path.replace('/', '-') or 'games'}-{language}")


def test_back_and_a_second_tab_play_no_wrong_move_and_typing_survives_news(club, phone):
    club.start()
    page = phone()
    join(page, club.link_from("invite"), "Bo")
    page.goto(f"{club.url}/table/1?tab=chat")
    page.locator(".tab-chat input[name=w]:visible").fill("half a tho")
    subprocess.run(club.ssh("say", "--table", "1", "hello"), check=True)
    expect(page.locator(".chat")).to_contain_text("hello")
    expect(page.locator(".tab-chat input[name=w]:visible")).to_have_value("half a tho")
    page.goto(f"{club.url}/table/1")
    page.locator(ANSWER).first.dblclick()
    expect(page.locator("[name=undo]")).to_be_visible()
    page.go_back()
    page.go_forward()
    expect(page.locator(ANSWER)).to_have_count(0)
    moves = json.loads((club.folder / "data/games/1.json").read_text())["moves"]
    assert sum(move.startswith("2: start") for move in moves) == 1


def test_a_round_is_played_with_scripts_off(club, phone):
    club.start()
    page = phone(java_script_enabled=False)
    join(page, club.url, "Bo")
    page.get_by_role("button", name="Play bots").tap()
    for _ in range(20):
        expect(page.locator(ANSWER).first).to_be_visible()
        if "Round 2" in page.title():
            break
        with page.expect_navigation():
            page.locator(f"{ANSWER}.primary").first.tap()
    assert "Round 2" in page.title()
    expect(page.locator("#dice")).to_be_visible()


def test_the_manuals_recipe_for_nginx_works(club, phone, tmp_path):
    port = free_port()
    key, certificate = tmp_path / "tls.key", tmp_path / "tls.crt"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    subprocess.run(
        [*make.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
    )
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    for theirs, ours in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/club.crt": certificate,
        "/etc/ssl/club.key": key,
        ":8080": f":{club.web_port}",
    }.items():
        recipe = recipe.replace(theirs, str(ours))
    spools = " ".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ {spools} {recipe} }}"
    )
    with subprocess.Popen(["nginx", "-p", tmp_path, "-e", "stderr", "-c", config]) as proxy:
        try:
            club.options = ["--web-url", f"https://localhost:{port}", "--web-proxy", "127.0.0.1"]
            club.start()
            page = phone(ignore_https_errors=True)
            join(page, club.link_from("invite"), "Bo")
            (cookie,) = page.context.cookies()
            assert cookie["secure"] and cookie["httpOnly"]
            subprocess.run(club.ssh("say", "--table", "1", "hello"), check=True)
            expect(page.locator(".chat")).to_contain_text("hello")
        finally:
            proxy.terminate()
