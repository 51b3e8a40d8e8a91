// The answer to a command has only the attack form. The slower buttons and the card are fetched here.
"use strict";
{
  const waiting = () => [...document.querySelectorAll("[data-later]")];

  // The last turn's buttons are mostly the same, so they stay meanwhile and nothing flickers.
  const { callbacks } = Idiomorph.defaults;
  const mayMorph = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (old, fresh) => {
    if (!fresh.dataset?.later || old.id !== fresh.id) return mayMorph(old, fresh);
    old.dataset.later = fresh.dataset.later;
    return false;
  };

  async function fill() {
    const url = waiting()[0]?.dataset.later;
    if (!url) return;
    waiting().forEach((box) => (box.ariaBusy = "true"));
    const drawn = await fetch(url)
      .then((response) => response.json())
      .catch(() => ({})); // once the server is back, the whole page is drawn anew
    for (const box of waiting().filter(({ dataset }) => dataset.later === url)) {
      delete box.dataset.later;
      box.ariaBusy = null;
      if (!(box.id in drawn)) continue;
      Idiomorph.morph(box, drawn[box.id], { morphStyle: "innerHTML" });
      htmx.process(box);
    }
  }

  document.addEventListener("htmx:afterSwap", fill);
}
