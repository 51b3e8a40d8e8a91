// Looking at the map: zoom, pan and a cursor, by mouse, touch and keys. map_tools.js acts on it.
"use strict";
const hexMap = (() => {
  const HALF_WIDTH = 26; // as in hex_drawing.py
  const QUARTER_HEIGHT = 15;
  const READABLE = 0.65; // the least scale, in pixels per SVG unit, at which tokens can be read
  const CLOSEST = 3;
  const ZOOM_STEP = 1.4;
  const DRAG_PIXELS = 6;
  const byId = (id) => document.getElementById(id);

  // Other scripts set these. `grab` may start a drag in place of a pan, `tap` handles a click on a
  // hex, and `point` is told the hex under the cursor.
  const hooks = { grab: () => null, tap: () => {}, point: () => {} };
  const pointers = new Map();
  let view = null; // the point in the middle, and the scale
  let cursor = null;
  let press = null;
  let followed = "";

  const center = ([q, r]) => ({ x: HALF_WIDTH * (2 * q + r), y: 3 * QUARTER_HEIGHT * r });
  const placeOf = (token) => token.dataset.at.split(",").map(Number);
  const tokenAt = (hex) => [...byId("hexes").querySelectorAll(`[data-at="${hex}"]`)].at(-1);
  const isOnMap = (hex) => {
    const point = Object.assign(byId("hexes").createSVGPoint(), center(hex));
    return byId("hex-floor").isPointInFill(point);
  };

  function outline(hex) {
    const { x, y } = center(hex);
    const [w, h] = [HALF_WIDTH, QUARTER_HEIGHT];
    return `M${x} ${y - 2 * h}l${w} ${h}v${2 * h}l${-w} ${h} ${-w} ${-h}v${-2 * h}z`;
  }

  function hexAt({ x, y }) {
    const row = Math.floor(y / (3 * QUARTER_HEIGHT));
    const [upper, lower] = [row, row + 1].map((r) => [Math.round((x / HALF_WIDTH - r) / 2), r]);
    const away = (hex) => Math.hypot(center(hex).x - x, center(hex).y - y);
    return away(upper) <= away(lower) ? upper : lower;
  }

  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = byId("hexes").getBoundingClientRect();
    return {
      x: view.x + (clientX - left - width / 2) / view.scale,
      y: view.y + (clientY - top - height / 2) / view.scale,
    };
  }

  function boardBox() {
    const [x, y, width, height] = byId("hexes").dataset.box.split(" ").map(Number);
    return { x, y, width, height };
  }

  function framing({ x, y, width, height }, margin) {
    const room = byId("hexes").getBoundingClientRect();
    const scale = Math.min(room.width / (width + margin), room.height / (height + margin));
    return { x: x + width / 2, y: y + height / 2, scale };
  }

  const wholeMap = () => framing(boardBox(), HALF_WIDTH);

  // The whole map if it is readable at that size, and otherwise the part with the fighters.
  function usualView() {
    const [whole, fighters] = [wholeMap(), framing(byId("hex-tokens").getBBox(), 6 * HALF_WIDTH)];
    const scale = Math.min(fighters.scale, READABLE);
    return { ...(whole.scale >= 0.85 * scale ? whole : { ...fighters, scale }), isUsual: true };
  }

  function isInView(hex) {
    const [{ x, y }, room] = [center(hex), byId("hexes").getBoundingClientRect()];
    const fits = (off, pixels) => (Math.abs(off) + HALF_WIDTH) * view.scale <= pixels / 2;
    return fits(x - view.x, room.width) && fits(y - view.y, room.height);
  }

  function draw() {
    const [svg, board] = [byId("hexes"), boardBox()];
    const room = svg.getBoundingClientRect();
    const [width, height] = [room.width / view.scale, room.height / view.scale];
    const within = (value, start, size, shown) => {
      const slack = Math.max(0, (size - shown) / 2 + 2 * HALF_WIDTH);
      return Math.min(start + size / 2 + slack, Math.max(start + size / 2 - slack, value));
    };
    view.x = within(view.x, board.x, board.width, width);
    view.y = within(view.y, board.y, board.height, height);
    svg.setAttribute("viewBox", [view.x - width / 2, view.y - height / 2, width, height].join(" "));
    byId("hex-cursor").setAttribute("d", cursor ? outline(cursor) : "");
    const title = cursor && tokenAt(cursor)?.querySelector("title").textContent;
    byId("hex-named").value = [title, cursor].filter(Boolean).join(" · ");
    hooks.point(cursor);
  }

  // After the server has drawn the map anew. The view stays, unless a fighter has left it.
  function restore() {
    const svg = byId("hexes");
    if (!svg?.clientWidth) return;
    const acting = svg.querySelector(".acting");
    const isAnyLost = () => ![...svg.querySelectorAll(".token")].map(placeOf).every(isInView);
    if (view?.box !== svg.dataset.box || (view.isUsual && isAnyLost())) {
      view = { ...usualView(), box: svg.dataset.box };
    }
    const moment = acting ? acting.id + acting.dataset.at : "";
    if (acting && moment !== followed) show(placeOf(acting));
    followed = moment;
    draw();
  }

  function show(hex) {
    if (!isInView(hex)) Object.assign(view, center(hex));
  }

  function zoom(factor, about = view) {
    const scale = Math.max(wholeMap().scale, Math.min(CLOSEST, view.scale * factor));
    const moved = (axis) => about[axis] + ((view[axis] - about[axis]) * view.scale) / scale;
    Object.assign(view, { x: moved("x"), y: moved("y"), scale, isUsual: false });
    draw();
  }

  const zoomBy = (steps) => zoom(steps ? ZOOM_STEP ** steps : 0);

  function pan(from, to, share = 1) {
    view.x -= (share * (to.clientX - from.clientX)) / view.scale;
    view.y -= (share * (to.clientY - from.clientY)) / view.scale;
    view.isUsual = false;
  }

  function pointAt(hex) {
    cursor = hex && isOnMap(hex) ? hex : null;
    draw();
  }

  const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
  const isOnSvg = ({ target }) => Boolean(view && target.closest?.("#hexes"));

  function endPress() {
    press?.gesture?.cancel();
    press = null;
  }

  document.addEventListener("pointerdown", (event) => {
    if (!isOnSvg(event) || event.button > 1) return;
    byId("hexes").setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    endPress();
    if (pointers.size > 1 || event.button) return;
    const hex = hexAt(pointOf(event));
    press = { event, target: event.target, hex, gesture: hooks.grab(hex, event.target) };
  });

  // A click on the map must not take the focus from the dice fields.
  document.addEventListener("mousedown", (event) => isOnSvg(event) && event.preventDefault());

  document.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!byId("hexes") || !view) return;
    if (!before) return (isOnSvg(event) || cursor) && pointAt(isOnSvg(event) && hexAt(pointOf(event)));
    if (press && !press.isDrag && apart(press.event, event) < DRAG_PIXELS) return;
    if (press) press.isDrag = true;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (press?.gesture) {
      press.gesture.move(pointOf(event));
      return pointAt(hexAt(pointOf(event)));
    }
    pan(before, event, 1 / pointers.size);
    if (!other) return draw();
    const middle = (axis) => (event[axis] + other[axis]) / 2;
    const between = pointOf({ clientX: middle("clientX"), clientY: middle("clientY") });
    zoom(apart(event, other) / (apart(before, other) || 1), between);
  });

  document.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId) || !press) return;
    const { isDrag, gesture, hex, target } = press;
    if (isDrag) gesture?.finish(hexAt(pointOf(event)));
    endPress();
    if (isDrag || !isOnMap(hex)) return;
    pointAt(hex);
    hooks.tap(hex, target);
  });

  document.addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId) && endPress());

  document.addEventListener(
    "wheel",
    (event) => {
      if (!isOnSvg(event)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, -pixels / 200)), pointOf(event));
    },
    { passive: false },
  );

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-zoom]");
    if (button) zoomBy(Number(button.dataset.zoom));
    if (target.closest("[data-full-screen]")) document.documentElement.requestFullscreen();
  });

  // Rows are offset by half a hex, so moving straight up or down zigzags.
  function moveCursor(columns, rows) {
    const acting = byId("hexes").querySelector(".acting");
    const [q, r] = cursor ?? (acting ? placeOf(acting) : hexAt(view));
    const next = [q + columns + Math.floor(r / 2) - Math.floor((r + rows) / 2), r + rows];
    cursor = isOnMap(next) ? next : [q, r];
    show(cursor);
    draw();
  }

  const keys = {
    ArrowLeft: () => moveCursor(-1, 0),
    ArrowRight: () => moveCursor(1, 0),
    ArrowUp: () => moveCursor(0, -1),
    ArrowDown: () => moveCursor(0, 1),
    "+": () => zoomBy(1),
    "-": () => zoomBy(-1),
    0: () => zoomBy(0),
  };

  document.addEventListener(
    "keydown",
    (event) => {
      const act = isOnSvg(event) && !event.ctrlKey && !event.metaKey && keys[event.key];
      if (!act) return;
      event.preventDefault();
      act(event);
    },
    { capture: true },
  );

  const resizes = new ResizeObserver(() => {
    if (view?.isUsual) view = null;
    restore();
  });
  let watched = null;

  function refresh() {
    const svg = byId("hexes");
    if (svg && svg !== watched) {
      resizes.disconnect();
      resizes.observe((watched = svg));
    }
    restore();
  }

  document.addEventListener("htmx:afterSwap", refresh);
  refresh();
  return { hooks, keys, center, outline, hexAt, isOnMap, tokenAt, moveCursor, cursor: () => cursor };
})();
