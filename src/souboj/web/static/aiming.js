// Picking targets: a whole group or side at once, and on a map an area that follows the pointer.
// The server says what an area covers, so the rule is not repeated here.
"use strict";
{
  const one = (selector) => document.querySelector(selector);
  const boxesIn = (area) => [...area.querySelectorAll("[name=targets]")];
  const answers = new Map(); // the server's answers by URL, until the page is drawn anew
  let shown = null;
  let isAsking = false;

  function tick(boxes, isWanted) {
    for (const box of boxes) {
      box.checked = isWanted(box);
      keepDraft(box);
    }
    markGroups();
  }

  function markGroups() {
    for (const all of document.querySelectorAll("[data-all]")) {
      const boxes = boxesIn(all.closest("[data-group]"));
      all.checked = boxes.every((box) => box.checked);
      all.indeterminate = !all.checked && boxes.some((box) => box.checked);
    }
  }

  function covered(form, at) {
    const url = `${form.dataset.area}&at=${encodeURIComponent(at)}`;
    if (!answers.has(url)) answers.set(url, fetch(url).then((answer) => answer.ok && answer.json()));
    return answers.get(url).catch(() => !answers.delete(url));
  }

  // Draws the area under the cursor, or else at the aimed hex. Only one request runs at a time, and
  // when it ends, the cursor's latest place is asked for.
  async function drawArea() {
    const form = one("form[data-area]");
    const at = String((form?.elements.at && hexMap.cursor()) ?? form?.elements.at?.value ?? "");
    if (!form || isAsking || at === shown) return;
    isAsking = true;
    const area = await covered(form, at);
    [isAsking, shown] = [false, at];
    if (one("form[data-area]") === form) mark(area || { outline: "", caught: [], objection: "" });
    drawArea();
  }

  function mark({ outline, caught, objection }) {
    one("#hex-area").setAttribute("d", outline);
    one("#hex-area").classList.toggle("refused", objection !== "");
    one("#objection").textContent = objection;
    for (const token of document.querySelectorAll(".token")) token.classList.toggle("caught", caught.includes(token.dataset.name));
  }

  async function takeAim(form) {
    const at = form.elements.at.value;
    const area = await covered(form, at);
    if (form.elements.at.value !== at) return;
    tick(boxesIn(form), (box) => Boolean(area && area.caught.includes(box.value)));
    form.dispatchEvent(new Event("input", { bubbles: true }));
    drawArea();
  }

  // Handles a click on the map. Returns false if no targets are being picked.
  window.aimAt = (hex) => {
    const form = one(".picker")?.form;
    const field = form?.dataset.area && form.elements.at;
    if (field && field.value === String(hex)) form.querySelector(".primary").click();
    else if (field) {
      field.value = hex;
      field.dispatchEvent(new Event("input", { bubbles: true }));
    } else if (form) {
      boxesIn(form).find((box) => box.value === hexMap.tokenAt(hex)?.dataset.name)?.click();
    }
    return Boolean(form);
  };

  document.addEventListener("input", ({ target }) => {
    const { form } = target;
    if (target.name === "at" && form.dataset.area) {
      tick(boxesIn(form), () => false); // or Enter could add the last aim's targets to this one's
      return takeAim(form);
    }
    if (!target.closest(".picker")) return;
    if (target.matches("[data-all]")) {
      const { checked } = target;
      tick(boxesIn(target.closest("[data-group]")), () => checked);
    }
    // Ticking a target by hand clears the aimed hex, which would overrule the ticks.
    if (form.elements.at) keepDraft(Object.assign(form.elements.at, { value: "" }));
    markGroups();
    drawArea();
  });

  function refresh() {
    answers.clear();
    shown = null;
    markGroups();
    drawArea();
  }

  hexMap.hooks.point = drawArea;
  document.addEventListener("htmx:afterSwap", refresh);
  refresh();
}
