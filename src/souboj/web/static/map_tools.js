// The game master's clicks, drags and painting on the map. Every gesture ends in an ordinary command.
"use strict";
{
  const REPEAT_MS = 300;
  const SAMPLE = 10; // units between the points of a stroke, well within a hex
  const one = (selector) => document.querySelector(selector);
  const clicks = () => JSON.parse(one("#map").dataset.clicks);
  const tools = () => one("#map-tools").elements;
  let carried = null; // the name of one picked up with the space bar
  let lastTap = { hex: "", time: 0 };

  const post = (values) => htmx.ajax("POST", clicks().post, { source: "#map", values });
  const look = (url) => htmx.ajax("GET", url, { source: "#map" });

  function paint(hexes) {
    const { tool, bonus } = tools();
    post({ verb: "paint", terrain: tool.value, bonus: bonus.value, hexes: hexes.map(String) });
  }

  function stroke(first) {
    const hexes = new Map();
    let last = hexMap.center(first);
    return {
      move(to) {
        const samples = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y) / SAMPLE) || 1;
        for (let n = 0; n <= samples; n += 1) {
          const along = (axis) => last[axis] + ((to[axis] - last[axis]) * n) / samples;
          const hex = hexMap.hexAt({ x: along("x"), y: along("y") });
          if (hexMap.isOnMap(hex)) hexes.set(String(hex), hex);
        }
        last = to;
        one("#hex-stroke").setAttribute("d", [...hexes.values()].map(hexMap.outline).join(""));
      },
      finish: () => hexes.size && paint([...hexes.values()]),
      cancel: () => one("#hex-stroke").removeAttribute("d"),
    };
  }

  function drag(token) {
    const home = token.getAttribute("transform");
    return {
      move({ x, y }) {
        token.classList.add("held");
        token.setAttribute("transform", `translate(${x} ${y})`);
      },
      finish(hex) {
        if (String(hex) !== token.dataset.at && hexMap.isOnMap(hex)) place(token.dataset.name, hex);
      },
      // The token goes back, and moves only when the server has accepted the command.
      cancel: () => token.setAttribute("transform", home),
    };
  }

  const place = (who, hex) => post({ verb: "place", who, to: String(hex) });

  // Through the panel's form if it has this target, so that dice typed there count.
  function strike(target) {
    const radio = one(`#panel [name=target][value="${CSS.escape(target)}"]`);
    const { turn, striking } = clicks();
    if (!radio || radio.form.elements.who.value !== turn) {
      return post({ verb: striking, who: turn, target, step: "yes" });
    }
    radio.checked = true;
    radio.form.querySelector(".primary").click();
  }

  function go(hex) {
    const { face } = tools();
    post({ ...clicks().going, to: String(hex), face: face.value });
    face.value = "";
  }

  function use(hex) {
    if (tools().tool.value !== "play") return paint([hex]);
    if (aimAt(hex)) return;
    const { going, enemies, select, rest } = clicks();
    const token = hexMap.tokenAt(hex);
    const name = token?.dataset.name;
    const isFree = !token || token.matches(".down");
    const isTurning = name === going?.who && tools().face.value !== "";
    if (enemies.includes(name)) strike(name);
    else if (going && (isFree || isTurning)) go(hex);
    else if (token && !token.matches(".selected")) look(select + encodeURIComponent(name));
    else if (one(".token.selected")) look(rest);
  }

  hexMap.hooks.grab = (hex, target) => {
    if (target.closest("[data-face]")) return null;
    if (tools().tool.value !== "play") return stroke(hex);
    const token = hexMap.tokenAt(hex);
    return token && drag(token);
  };

  hexMap.hooks.tap = (hex, target) => {
    // The second half of a double click would be the next fighter's command.
    const isRepeat = lastTap.hex === String(hex) && performance.now() - lastTap.time < REPEAT_MS;
    lastTap = { hex: String(hex), time: performance.now() };
    if (isRepeat) return;
    const handle = target.closest("[data-face]");
    if (!handle) return use(hex);
    const { verb, who } = handle.parentNode.dataset;
    post({ verb, who, face: handle.dataset.face });
  };

  Object.assign(hexMap.keys, {
    Enter: ({ repeat }) => !repeat && hexMap.cursor() && use(hexMap.cursor()),
    " ": () => {
      const hex = hexMap.cursor();
      if (hex && carried) place(carried, hex);
      carried = carried || !hex ? null : hexMap.tokenAt(hex)?.dataset.name;
      one("#hex-stroke").setAttribute("d", carried ? hexMap.outline(hex) : "");
    },
    Escape: () => {
      carried = null;
      one("#hex-stroke").removeAttribute("d");
      one("#panel").focus();
    },
  });

  // The chances to hit come to the panel after the page, and the tokens repeat them.
  function showChances() {
    for (const text of document.querySelectorAll(".token .chance text")) {
      const offer = CSS.escape(`target:${text.closest(".token").dataset.name}`);
      text.textContent = one(`form:not([data-stale]) [data-hit="${offer}"]`)?.textContent ?? "";
    }
  }

  for (const news of ["chances", "htmx:afterSettle"]) {
    document.addEventListener(news, () => setTimeout(showChances));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-to-map]")) {
      one("#hexes").focus();
      hexMap.moveCursor(0, 0);
    }
    const isDone = !target.closest("#map-menu") || target.closest("button, a");
    if (isDone) one("#map-menu")?.removeAttribute("open");
  });
}
