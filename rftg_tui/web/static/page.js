// Every page works without this. It sends forms without a reload, and keeps the page up to date.
"use strict";

let served = partsOf(document);
let source = null;
let wanted = document.body.dataset.version;
let isBusy = false;
let isRefreshing = false;
let actions = 0;
let shownAt = Date.now();

function partsOf(page) {
  return new Map([...page.querySelectorAll("[data-part]")].map((e) => [e.dataset.part, e.innerHTML]));
}

function sameAs(old, within) {
  const fields = [...within.querySelectorAll(old.localName)];
  const says = (e) => [e.name, e.type === "text" ? e.ariaLabel : e.value, e.href].join();
  return fields.find((e) => says(e) === says(old));
}

function replace(part, html, keepsInput) {
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  const open = [...part.querySelectorAll("details[open] > summary")].map((e) => e.textContent);
  const isTyping = focused?.matches("input:not([type=radio], [type=checkbox]), select");
  if (keepsInput && isTyping) return false;
  const token = part.querySelector("[name=token]")?.value;
  const marks = [...part.querySelectorAll("[type=radio], [type=checkbox]")].map((e) => e.checked);
  part.innerHTML = html;
  for (const summary of part.querySelectorAll("summary")) {
    if (keepsInput && open.includes(summary.textContent)) summary.parentNode.open = true;
  }
  if (keepsInput && token === part.querySelector("[name=token]")?.value) {
    part.querySelectorAll("[type=radio], [type=checkbox]").forEach((e, n) => (e.checked = marks[n]));
  }
  if (focused) (part.querySelector("#ask") ?? sameAs(focused, part))?.focus({ preventScroll: true });
  return true;
}

function show(html, url, isRefresh) {
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.body.dataset.events) {
    // A refusal, or the way in: neither has parts.
    source?.close();
    location.assign(url);
    return;
  }
  const fresh = partsOf(page);
  const isSamePage = new URL(url).pathname === location.pathname;
  const token = document.querySelector("[name=token]")?.value;
  if (!isRefresh || !isSamePage) history[isSamePage ? "replaceState" : "pushState"](null, "", url);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;
  if (isSamePage && [...fresh.keys()].join() === [...served.keys()].join()) {
    for (const part of document.querySelectorAll("[data-part]")) {
      const name = part.dataset.part;
      const hasChanged = fresh.get(name) !== served.get(name) || !isRefresh;
      if (hasChanged && !replace(part, fresh.get(name), isRefresh)) fresh.set(name, served.get(name));
    }
    const news = page.getElementById("news");
    if (!isRefresh || news.children.length) document.getElementById("news").innerHTML = news.innerHTML;
    document.body.className = page.body.className;
    document.body.dataset.version = page.body.dataset.version;
    const isNewQuestion = token !== document.querySelector("[name=token]")?.value;
    if (!isRefresh && (news.children.length || isNewQuestion)) scrollTo(0, 0);
  } else {
    document.body.replaceWith(page.body);
    scrollTo(0, 0);
    listen();
  }
  served = fresh;
  shownAt = Date.now();
}

async function ask(url, options, kind) {
  try {
    const response = await fetch(url, { ...options, headers: { "X-Page": kind } });
    // A proxy answers so while the club restarts, and the club so when asked too often.
    if (response.status > 500 || response.status === 429) throw new Error();
    const html = await response.text();
    document.getElementById("offline").hidden = true;
    return [html, response.url];
  } catch {
    document.getElementById("offline").hidden = false;
    return null;
  }
}

async function catchUp() {
  const { version } = document.body.dataset;
  // Versions only grow, except across a restart, where they are far apart.
  const isBehind = wanted > version || version - wanted > 1e6;
  if (isBusy || isRefreshing || !isBehind) return;
  const before = actions;
  const asked = wanted;
  isRefreshing = true;
  const answer = await ask(location.href, {}, "refresh");
  isRefreshing = false;
  if (answer && before === actions) show(...answer, true);
  if (answer && (asked !== wanted || before !== actions)) catchUp();
}

function listen() {
  source?.close();
  source = null;
  wanted = Number(document.body.dataset.version);
  if (document.hidden) return;
  const own = (source = new EventSource(document.body.dataset.events));
  own.onmessage = (event) => {
    wanted = Number(event.data);
    catchUp();
  };
  own.onerror = () => {
    if (own.readyState === EventSource.CLOSED) setTimeout(() => source === own && wake(), 3000);
  };
  own.addEventListener("idle", () => {
    own.close();
    source = null;
  });
}

function wake() {
  listen();
  wanted = Infinity;
  if (!document.hidden) catchUp();
}

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isBusy) return;
  const form = event.target;
  const fields = new URLSearchParams(new FormData(form, event.submitter));
  isBusy = true;
  actions += 1;
  document.body.ariaBusy = "true";
  const answer = await (form.method === "post"
    ? ask(form.action, { method: "POST", body: fields }, "action")
    : ask(`${form.action}?${fields}`, {}, "action"));
  document.body.ariaBusy = "false";
  isBusy = false;
  if (answer) show(...answer, false);
  if (source) catchUp();
  else listen();
});

document.addEventListener("visibilitychange", wake);
document.addEventListener("pointerdown", () => source || wake());
addEventListener("online", wake);
addEventListener("popstate", () => location.reload());
addEventListener("pagehide", () => source?.close());
addEventListener("pageshow", (event) => event.persisted && wake());
setInterval(() => {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    const left = Math.max(0, clock.dataset.seconds - Math.round((Date.now() - shownAt) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}, 1000);
listen();
