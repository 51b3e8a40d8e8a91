// A player's phone: it calls for attention, and a tap on the map fills in the open form.
"use strict";
{
  const BUZZ_MS = [180, 90, 180];
  const one = (selector) => document.querySelector(selector);
  const title = document.title;
  let called = one("[data-call]").dataset.call;
  let shown = "";
  let isOwnDoing = false; // a question that follows one's own tap needs no buzz

  function attend() {
    const { call } = one("[data-call]").dataset;
    const form = one("#turn form")?.getAttribute("id") ?? "";
    document.title = call ? `${one(".bar .round").textContent} ${title}` : title;
    if (call && (call !== called || (isOwnDoing && form && form !== shown))) scrollTo({ top: 0 });
    // A browser lets only a page that has been touched vibrate.
    if (call && call !== called && !isOwnDoing && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
    [called, shown] = [call, form];
    markHex();
  }

  function markHex() {
    const hex = one(".going [data-hex]")?.value.match(/^(-?\d+),(-?\d+)$/);
    one("#hex-stroke")?.setAttribute("d", hex ? hexMap.outline([Number(hex[1]), Number(hex[2])]) : "");
  }

  // A tap only fills in the form and sends nothing, since a thumb easily hits the wrong hex.
  hexMap.hooks.tap = (hex) => {
    const name = hexMap.tokenAt(hex)?.dataset.name;
    const mark = name && one(`#turn [name^=target][value="${CSS.escape(name)}"]`);
    const field = one("[data-hex]");
    if (mark && !(field && mark.closest(".down"))) {
      mark.click();
      mark.form.scrollIntoView({ block: "nearest" });
    } else if (field) {
      field.value = String(hex);
      field.dispatchEvent(new Event("input", { bubbles: true }));
      one(".going")?.scrollIntoView({ block: "nearest" });
      markHex();
    }
  };

  document.addEventListener("htmx:afterSwap", ({ detail: { requestConfig } }) => {
    isOwnDoing = requestConfig.elt.id !== "refresh";
    attend();
  });
  attend();
}
