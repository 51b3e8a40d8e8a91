// Shows each refusal in the page's language, and beside the field that caused it if there is one.
"use strict";
{
  const alertBox = document.getElementById("alert");
  const own = document.getElementById("own-alert");
  let blamed = null;
  let sender = null; // the button that was pressed

  const isInSight = (element) => {
    const { top, bottom, width } = element.getBoundingClientRect();
    return width > 1 && top >= 0 && bottom <= innerHeight;
  };

  function unblame() {
    blamed?.removeAttribute("aria-invalid");
    blamed = null;
    alertBox.className = "";
  }

  function dismiss() {
    unblame();
    alertBox.replaceChildren();
  }

  function blame(field) {
    unblame();
    if (!field || field.closest("dialog")) return;
    // A page that saves by itself must not pull the reader away from the next switch.
    if (!field.form.matches("[data-autosaves]")) {
      for (const fold of field.form.querySelectorAll("details")) fold.open ||= fold.contains(field);
      field.focus({ preventScroll: true });
      field.scrollIntoView({ block: "nearest" });
    }
    blamed = field;
    field.setAttribute("aria-invalid", "true");
    if (isInSight(field)) alertBox.className = "beside";
  }

  function culprit(form, { fields, got }) {
    const all = [...form.querySelectorAll("input:not([type=hidden]), select, textarea")];
    const holding = all.filter((field) => got && field.value.trim() === got.trim());
    for (const name of fields.split(" ")) {
      const named = all.filter((field) => field.name === name || field.name.startsWith(`${name}.`));
      if (name && named.length) return named.find((field) => holding.includes(field)) ?? named[0];
    }
    return holding[0] ?? all.find((field) => field.name === form.dataset.blames);
  }

  function say(text, field) {
    alertBox.replaceChildren(own.content.cloneNode(true));
    alertBox.querySelector("p").textContent = text;
    blame(field);
  }

  document.addEventListener("htmx:afterSwap", ({ target, detail: { requestConfig, xhr } }) => {
    if (target !== alertBox) return blamed?.isConnected === false && unblame();
    const { elt, triggeringEvent } = requestConfig;
    const [form, problem] = [elt.closest("form"), alertBox.querySelector(".problem")];
    sender = triggeringEvent?.submitter ?? elt;
    // Only bad input points at a field; a breach of the rules or a failed save does not.
    const isOfInput = xhr.status === 422 && !problem?.querySelector("form");
    blame(form && problem && isOfInput ? culprit(form, problem.dataset) : null);
  });

  // The browser's own bubble would speak the browser's language. Dice show their own messages.
  document.addEventListener(
    "invalid",
    (event) => {
      event.preventDefault();
      const field = event.target;
      if (field !== field.form.querySelector("input:invalid, select:invalid")) return;
      if (field.matches(".roll")) field.focus();
      else say(own.dataset[field.type === "radio" ? "unchosen" : "missing"], field);
    },
    { capture: true },
  );

  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail: { elt, requestConfig } }) => {
      if (!elt.matches("#refresh, #command, #live")) say(own.dataset.unsent);
      if (requestConfig?.verb === "post") document.getElementById("saved")?.replaceChildren();
    });
  }

  document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
    if (xhr.status >= 400) document.getElementById("saved")?.replaceChildren();
    else if (!elt.matches("#refresh, #live, [data-quiet]")) dismiss();
  });

  document.addEventListener("input", ({ target }) => {
    document.getElementById("saved")?.replaceChildren();
    if (blamed && target.name === blamed.name) dismiss();
  });

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-dismiss]")) dismiss();
    const choice = target.closest("[data-choice]")?.dataset.choice;
    if (!choice || !blamed) return;
    const [field, { got }] = [blamed, target.closest(".problem").dataset];
    field.value = field.value.includes(got) ? field.value.replace(got, () => choice) : choice;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.focus();
    if (sender.matches("button")) sender.click();
    else field.form.requestSubmit();
  });
}
