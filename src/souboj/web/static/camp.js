// The camp's keys: a number is saved on leaving it, and the cursor goes to the dice when asked.
"use strict";
{
  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id === "camp") target.querySelector(".asking [data-focus]")?.focus();
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches(".dial input")) return;
    event.preventDefault();
    event.target.blur();
    event.target.focus();
  });

  document.addEventListener("focusin", ({ target }) => target.matches(".dial input") && target.select());
}
