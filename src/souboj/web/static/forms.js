// On every page: nothing is sent twice, and no unsaved work is left behind without a question.
"use strict";
{
  let hasUnsavedWork = false;

  // A link's token is in a cookie by now, and should not stay in sight or in a bookmark.
  const address = new URL(location.href);
  ["token", "lang"].forEach((name) => address.searchParams.delete(name));
  history.replaceState(null, "", address);

  document.addEventListener("input", ({ target }) => {
    hasUnsavedWork ||= target.closest("[data-guarded]") !== null;
  });

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
    if (xhr.status >= 400) return;
    hasUnsavedWork ||= elt.matches("[data-guarded] [data-redraws], [data-redraws][hx-post*='/new/']");
    // Another form's answer, such as an import's, saves nothing of this one.
    if (xhr.getResponseHeader("hx-redirect") && elt.closest("[data-guarded], #alert")) hasUnsavedWork = false;
  });

  // A save waits until the form's earlier requests are answered, and is sent once. htmx's own queue
  // would drop those requests, forget which button was pressed, and could save twice.
  const onTheirWay = new Set();
  let waitingSave = null;

  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, elt } }) => {
    if (!elt.matches("[data-guarded], [data-guarded] :is(#live, [data-redraws])")) return;
    const request = { isSave: elt.matches("[data-guarded]") };
    onTheirWay.add(request);
    xhr.addEventListener("loadend", () => {
      if (xhr.getResponseHeader("hx-redirect")) return; // the page is on its way out
      onTheirWay.delete(request);
      if (xhr.status !== 200 && elt.matches("[data-redraws]")) waitingSave = null;
      if (onTheirWay.size > 0) return;
      waitingSave?.();
      waitingSave = null;
    });
  });

  document.addEventListener(
    "submit",
    (event) => {
      const { target: form, submitter } = event;
      if (!form.matches("[data-guarded]") || onTheirWay.size === 0) return;
      event.preventDefault();
      event.stopPropagation();
      if ([...onTheirWay].some((request) => request.isSave)) return;
      waitingSave = () => (submitter?.isConnected ? submitter.click() : form.requestSubmit());
    },
    { capture: true },
  );

  addEventListener("pageshow", ({ persisted }) => persisted && onTheirWay.clear());

  // A clause that has just been added to a sentence is the next to be filled in.
  document.addEventListener("htmx:afterSettle", ({ detail: { requestConfig } }) => {
    const added = requestConfig?.formData.getAll("more").find(Boolean);
    if (added) document.querySelector(`[name="${added}"]:not([type=hidden]), [name="${added}.0"]`)?.focus();
  });

  // A pattern that has just been added is named first, unless the cursor has gone on meanwhile.
  document.addEventListener("htmx:afterSettle", ({ detail: { requestConfig } }) => {
    if (!requestConfig?.formData.has("pattern") || document.activeElement.matches("input, select, textarea")) return;
    const name = [...document.querySelectorAll(".sentences .title input")].at(-1);
    name?.focus();
    name?.select();
  });

  addEventListener("beforeunload", (event) => hasUnsavedWork && event.preventDefault());

  // The server answers faster than a double click, whose second half would be a new command.
  document.addEventListener(
    "click",
    (event) => {
      const button = event.target.closest("button:not(.mode, [data-pips])");
      const question = button?.dataset.confirm;
      if (button && (event.detail > 1 || (question && !confirm(question)))) {
        event.preventDefault();
        event.stopPropagation();
      }
    },
    { capture: true },
  );

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-print]")) print();
    if (target.closest("[data-help]")) document.getElementById("help").showModal();
    if (target.closest("[data-working]")) document.body.classList.toggle("with-working");
    if (!target.closest("summary")) target.closest(".log li")?.classList.toggle("with-working");
  });
}
