// Odds and forecasts arrive after the page, by requests of their own that nothing waits for.
"use strict";
{
  const AGAIN_MS = 300;
  const PENDING = 202;
  const asked = new WeakMap();
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];

  // What was typed for the dice, a name or notes changes no odds.
  function bodyOf(form) {
    const body = new URLSearchParams(form ? new FormData(form) : undefined);
    for (const field of form ? all(".roll, [name=name], [name=notes], [name=adding]", form) : []) body.delete(field.name);
    return body;
  }

  // Posts, and polls while the answer is pending. The same request is not repeated, and a new one
  // aborts the element's older one.
  async function ask(element, url, body, show) {
    const key = `${url} ${body}`;
    if (asked.get(element)?.key === key) return;
    asked.get(element)?.control.abort();
    const control = new AbortController();
    asked.set(element, { key, control });
    element.dataset.stale = "";
    try {
      while (element.isConnected) {
        const response = await fetch(url, { method: "POST", body, signal: control.signal });
        if (!response.ok) throw new Error(response.statusText);
        show(await response.text(), response.status === PENDING);
        if (response.status !== PENDING) return delete element.dataset.stale;
        await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
      }
    } catch {
      if (!control.signal.aborted) asked.delete(element); // the next change will try again
    }
  }

  // Puts an answer into its box. While the answer is only a “please wait” note, an old forecast
  // stays, faded. An element with `data-into` is moved to the element of that id.
  const filling = (box) => (html, isPending) => {
    const hasForecast = (parent) => parent.querySelector(":scope > :not(.note)") !== null;
    const fresh = new DOMParser().parseFromString(html, "text/html").body;
    if (isPending && hasForecast(box) && !hasForecast(fresh)) return;
    document.querySelectorAll("[data-into]").forEach((part) => part.remove());
    for (const part of all("[data-into]", fresh)) document.getElementById(part.dataset.into)?.append(part);
    Idiomorph.morph(box, fresh.innerHTML, { morphStyle: "innerHTML" });
  };

  function refresh() {
    for (const form of all("[data-hits]")) {
      const body = bodyOf(form);
      const spans = () => all("[data-hit]", form);
      spans().forEach((span) => body.append("of", span.dataset.hit));
      ask(form, form.dataset.hits, body, (json) => {
        const chances = JSON.parse(json);
        for (const span of spans()) {
          span.textContent = chances[span.dataset.hit]?.text ?? "";
          span.parentElement.title = chances[span.dataset.hit]?.title ?? "";
        }
        document.dispatchEvent(new Event("chances"));
      });
    }
    for (const box of all("[data-forecast]").filter((box) => !box.closest("details:not([open])"))) {
      ask(box, box.dataset.forecast, bodyOf(document.getElementById(box.dataset.form)), filling(box));
    }
  }

  function balance({ dataset }) {
    const [box, form] = ["balance", "encounter"].map((id) => document.getElementById(id));
    const field = form.elements[dataset.count];
    const body = bodyOf(form);
    body.append("creature", dataset.balance);
    body.append("goal", document.getElementById("goal").value);
    asked.get(box)?.control.abort();
    asked.delete(box);
    box.replaceChildren();
    ask(box, box.dataset.url, body, (html, isPending) => {
      filling(box)(html, isPending);
      box.scrollIntoView({ block: "nearest" });
      const count = Number(box.querySelector("[data-balanced]")?.dataset.balanced);
      if (count > 0) {
        field.value = count;
        field.dispatchEvent(new CustomEvent("input", { bubbles: true, detail: "balanced" }));
      }
    });
  }

  // The server sends these elements empty, and what has been put into them stays.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (old, fresh) => {
    const isKept = old.dataset?.forecast || (old.dataset?.hit && old.dataset.hit === fresh.dataset.hit);
    if (isKept) Object.assign(old.dataset, fresh.dataset);
    return !isKept;
  };

  document.addEventListener("click", ({ target, detail: clicks }) => {
    if (target.matches("[data-balance]")) balance(target);
    // Unfolding the odds with the mouse gives the focus back, so that Enter still attacks.
    if (clicks && target.closest("#blow summary, #chance summary")) {
      document.getElementById("panel").focus({ preventScroll: true });
    }
    if (!target.closest("#chance")) document.getElementById("chance-details")?.removeAttribute("open");
  });
  document.addEventListener("input", ({ detail }) => {
    const box = document.getElementById("balance");
    if (!box || detail === "balanced") return;
    asked.get(box)?.control.abort(); // the encounter has changed since it was asked
    box.replaceChildren();
  });
  document.addEventListener("htmx:afterSettle", refresh);
  document.addEventListener("change", refresh);
  document.addEventListener("toggle", refresh, { capture: true });
  refresh();
}
