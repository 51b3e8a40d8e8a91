// Keeps a fight's page up to date: the server says that something changed, and the page asks what.
"use strict";
{
  const RETRY_MS = 1000;
  const SILENCE_MS = 25000; // the server speaks at least every ten seconds
  const table = document.getElementById("table");
  const offline = document.getElementById("offline");
  const hasMouse = matchMedia("(pointer: fine)").matches;
  let news, latest, timer, followed;
  let requests = 0;

  // The fields that decide which dice a `data-live` form needs, as a query; empty until one is edited.
  function draftOf(form) {
    const shaping = [...form.elements].filter((field) => field.name && !field.matches("[type=hidden], button, .roll, .declaration *"));
    if (!shaping.some(isDrafted)) return "";
    const sent = shaping.filter((field) => field.checked || !field.matches("[type=radio], [type=checkbox]"));
    return String(new URLSearchParams([["form", form.getAttribute("id")], ...sent.map(({ name, value }) => [name, value])]));
  }

  function isOutgrown() {
    const form = table.querySelector("form[data-live]");
    return form !== null && draftOf(form) !== String(new URLSearchParams(form.dataset.live));
  }

  function refreshIfStale() {
    const refresher = document.getElementById("refresh");
    const isStale = isOutgrown() || Number(latest) > Number(refresher.dataset.revision);
    if (requests > 0) return;
    if (isStale) htmx.trigger(refresher, "stale");
    else table.ariaBusy = "false";
  }

  function listenAgainIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(listen, milliseconds);
  }

  // A browser allows a site six connections, so a tab in the background gives its one up. A
  // player's does not, since it must still call for attention.
  function listen() {
    news?.close();
    if (document.hidden && !table.matches("[data-listens-unseen]")) return;
    news = new EventSource(table.dataset.news);
    listenAgainIn(SILENCE_MS);
    news.onmessage = ({ data }) => {
      offline.hidden = true;
      latest = data;
      listenAgainIn(SILENCE_MS);
      refreshIfStale();
    };
    news.onerror = () => {
      offline.hidden = false;
      if (news.readyState === EventSource.CLOSED) leaveIfPutOut();
      listenAgainIn(RETRY_MS);
    };
  }

  // An EventSource hides the status of a failure. If the link was revoked, a reload says so.
  async function leaveIfPutOut() {
    const answer = await fetch(location.pathname).catch(() => null);
    if (answer?.status === 401) location.reload();
  }

  function placeFocus() {
    const active = document.activeElement;
    const isTyping = active.matches("input:not([type=radio], [type=checkbox]), select, [data-keeps-focus]");
    if (isTyping || !hasMouse || document.querySelector("dialog[open]")) return;
    (table.querySelector("[data-focus]") ?? document.getElementById("panel"))?.focus({ preventScroll: true });
  }

  function reveal() {
    const shown = table.querySelector(".fighter[aria-pressed=true]") ?? table.querySelector(".on-turn");
    const panel = document.getElementById("panel");
    const isOneColumn = matchMedia("(width < 46rem)").matches;
    if (panel) (isOneColumn ? panel : shown)?.scrollIntoView({ block: "nearest" });
  }

  // Keeps the fighter on turn in view, in layouts where that scrolls only the list and not the page.
  function followTurn() {
    const row = table.querySelector(".on-turn");
    if (row?.dataset.name === followed) return;
    followed = row?.dataset.name;
    const isOwnScreen = table.matches(".tv") || (table.matches(".table") && !matchMedia("(width < 46rem)").matches);
    if (isOwnScreen) row?.scrollIntoView({ block: table.matches(".tv") ? "center" : "nearest" });
  }

  document.addEventListener("htmx:afterSwap", followTurn);

  // A user's request aborts a refresh that is under way, or htmx would drop the request.
  document.addEventListener("htmx:confirm", ({ detail: { elt } }) => {
    const isRefreshing = table.querySelector("#refresh.htmx-request");
    if (isRefreshing && !elt.matches("#refresh, [data-quiet]")) htmx.trigger(table, "htmx:abort");
  });

  document.addEventListener("htmx:configRequest", ({ detail: { elt, verb, formData } }) => {
    const form = table.querySelector("form[data-live]");
    if (form && verb === "get" && !elt.matches("[data-quiet]")) formData.set("draft", draftOf(form));
  });

  addEventListener("input", ({ target }) => target.closest("form[data-live]") && refreshIfStale());

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt } }) => {
    if (elt.matches("[data-quiet]")) return;
    const isOwn = elt.id !== "refresh";
    requests += 1;
    table.ariaBusy = "true";
    xhr.addEventListener("loadend", () => {
      requests -= 1;
      table.ariaBusy = String(requests > 0 || (xhr.status === 200 && isOutgrown()));
      if (xhr.status === 200 && isOwn && elt.id !== "map") reveal();
      if (xhr.status === 200 && (isOwn || document.activeElement === document.body)) placeFocus();
      // After a failed refresh, the next news will try again.
      if (xhr.status === 200 || isOwn) setTimeout(refreshIfStale);
    });
  });

  document.addEventListener("visibilitychange", listen);
  listen();
  placeFocus();
  followTurn();
  addEventListener("load", refreshIfStale);
}
