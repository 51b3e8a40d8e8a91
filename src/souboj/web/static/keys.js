// The game master's keys. A control names its own key in `data-key`.
"use strict";
{
  const one = (selector) => document.querySelector(selector);

  function select(step) {
    const fighters = [...document.querySelectorAll("#order .fighter")];
    const from = fighters.indexOf(one(".fighter[aria-pressed=true]") ?? one(".on-turn"));
    fighters.at(from < 0 ? Math.min(step, 0) : (from + step) % fighters.length)?.click();
  }

  function cycle(group) {
    const radios = [...group.querySelectorAll("input")];
    radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length].click();
  }

  // What the key does here, or nothing if it is the focused field's to handle.
  function meaningOf(event) {
    const { target } = event;
    const digit = digitOf(event);
    const key = digit ?? event.key.toLowerCase();
    const isDice = target.matches("input.roll");
    const isNumber = isDice || target.id === "amount";
    const isField = target.matches("input:not([type=radio], [type=checkbox]), select");

    if (key === "escape" && one("#alert .problem")) return () => one("[data-dismiss]").click();
    if (key === "escape" && target.id === "command") return () => one("#panel").focus();
    if (key.startsWith("arrow") && (isNumber || !target.matches("input, select, .lines"))) {
      return { arrowup: () => select(-1), arrowdown: () => select(1) }[key];
    }
    if (key === "enter" && target.matches("body, #panel, #panel select")) {
      const controls = (target.form ?? one("#panel form"))?.elements ?? [];
      return () => [...controls].find((control) => control.matches(".primary, .unseen-default"))?.click();
    }
    // In a roll or an empty amount a letter cannot be input, so it works as a shortcut.
    const isFree = !isField || (isNumber && !digit && (isDice || target.value === ""));
    if (!isFree && key !== "escape") return null;
    const quoted = CSS.escape(key);
    const group = one(`[data-cycle="${quoted}"]`);
    if (group) return () => cycle(group);
    const control = key.trim() && one(`[data-key~="${quoted}"]`);
    if (!control) return isDice && /^\p{L}$/u.test(key) ? () => {} : null;
    return () => (control.type === "text" ? control.focus() : control.click());
  }

  document.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const act = one("dialog[open]") ? null : meaningOf(event);
    const isHeld = event.repeat && !event.key.startsWith("Arrow");
    if (act || (isHeld && event.key === "Enter")) event.preventDefault();
    if (act && !isHeld) act();
  });
}
