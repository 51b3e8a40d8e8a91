// Keeps what was typed when the server redraws a form. Under `data-drafts` it is also stored, and
// restored when a form with the same id returns: after another panel, an undo or a reload.
"use strict";
{
  const STORE = `drafts ${location.pathname}`;
  const MOST_KEPT = 600;
  const FIELDS = "input:not([type=hidden], [type=file]), select, .prose textarea";
  const kept = new Map(JSON.parse(sessionStorage.getItem(STORE)));
  const passing = new Map();

  const storeOf = (field) => (field.closest("[data-drafts]") ? kept : passing);
  const keyOf = (field) => {
    const own = field.type === "radio" ? field.name : field.id || `${field.name} ${field.type === "checkbox" && field.value}`;
    return `${field.form?.getAttribute("id")} ${own}`;
  };
  const persist = () => sessionStorage.setItem(STORE, JSON.stringify([...kept].slice(-MOST_KEPT)));

  window.isDrafted = (field) => storeOf(field).has(keyOf(field));

  window.keepDraft = (field) => {
    storeOf(field).set(keyOf(field), field.type === "checkbox" ? field.checked : field.value);
    persist();
  };

  function forget(form) {
    for (const field of form.querySelectorAll(FIELDS)) storeOf(field).delete(keyOf(field));
    persist();
  }

  function restore() {
    for (const field of [...document.querySelectorAll(FIELDS)].filter(isDrafted)) {
      const value = storeOf(field).get(keyOf(field));
      if (field.type === "checkbox") field.checked = value;
      else if (field.type === "radio") field.checked ||= field.value === value;
      else if (field.options && ![...field.options].some((option) => option.value === value)) continue;
      else if (field.value !== value) field.value = value;
    }
  }

  // On the window, so that it sees a value after the page's other scripts have shaped it.
  addEventListener("input", ({ target }) => target.matches(FIELDS) && !target.closest("dialog") && keepDraft(target));

  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, element) => {
    if (["open", "aria-invalid"].includes(name)) return false;
    const field = element.closest(FIELDS);
    const isTyped = field && field.type !== "radio" && isDrafted(field);
    return !(isTyped && (["checked", "selected"].includes(name) || (name === "value" && field === element)));
  };

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt, requestConfig } }) => {
    if (xhr.status >= 400) return;
    // A `data-redraws` control sends the whole form, and the answer's values replace the drafts.
    const redrawn = elt.dataset.redraws ? document.getElementById(elt.dataset.redraws) : elt.closest("form");
    if (redrawn && elt.matches("[data-redraws]")) forget(redrawn);
    if (requestConfig.verb === "post" && elt.matches("form:not([data-keep])")) {
      forget(elt);
      elt.reset();
      if (elt.id === "paper") elt.elements[0].focus();
    }
  });

  document.addEventListener("htmx:afterSwap", restore);
  restore();
}
