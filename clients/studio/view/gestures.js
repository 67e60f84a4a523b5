/** Mouse, touch and keyboard on the map. */

import { distance } from "../data/atlas.js";

const KEY_PAN_PX = 70;
const TAP_PX = 4;
const WHEEL_LINE_PX = 30;

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {object} Steering
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, pixel?: Point) => void} zoom
 * @property {(pixel: Point | null) => void} point
 * @property {(pixel: Point) => void} tap
 */

/** @param {MouseEvent} event */
const pixelOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @param {HTMLElement} surface @param {Steering} steering @param {AbortSignal} signal */
export function listenForGestures(surface, { pan, zoom, point, tap }, signal) {
  /** @type {Map<number, Point>} */
  const held = new Map();
  let dragging = false;
  /** @type {<K extends keyof HTMLElementEventMap>(type: K, handle: (event: HTMLElementEventMap[K]) => void) => void} */
  const on = (type, handle) => surface.addEventListener(type, handle, { signal, passive: false });

  on("pointerdown", (event) => {
    if (event.button !== 0) return;
    surface.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pixelOf(event));
    dragging = false;
    point(pixelOf(event));
  });
  on("pointermove", (event) => {
    const [before, now] = [held.get(event.pointerId), pixelOf(event)];
    if (!before) return point(now);
    dragging ||= distance(before, now) > TAP_PX;
    if (!dragging) return;
    point(null);
    const other = [...held.values()].find((pixel) => pixel !== before);
    if (other) zoom((distance(now, other) || 1) / (distance(before, other) || 1), other);
    else pan(before.x - now.x, before.y - now.y);
    held.set(event.pointerId, now);
  });
  on("pointerup", (event) => held.delete(event.pointerId) && !dragging && tap(pixelOf(event)));
  on("pointercancel", (event) => held.delete(event.pointerId));
  // A finger leaves as soon as it lifts, and what it tapped should stay shown.
  on("pointerleave", (event) => event.pointerType === "touch" || point(null));
  on("dblclick", (event) => zoom(2, pixelOf(event)));
  on("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? WHEEL_LINE_PX : 1);
    // A pinch on a touchpad arrives as small steps of the wheel, with Ctrl.
    const isPinch = event.ctrlKey && Math.abs(pixels) < 50;
    zoom(Math.exp(-pixels / (isPinch ? 100 : 450)), pixelOf(event));
  });
}

/** @param {Steering} steering @param {Record<string, () => void>} shortcuts by key
 * @param {AbortSignal} signal */
export function listenForKeys({ pan }, shortcuts, signal) {
  /** @type {Record<string, () => void>} */
  const actions = {
    arrowleft: () => pan(-KEY_PAN_PX, 0),
    arrowright: () => pan(KEY_PAN_PX, 0),
    arrowup: () => pan(0, -KEY_PAN_PX),
    arrowdown: () => pan(0, KEY_PAN_PX),
    ...shortcuts,
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const action = actions[event.key.toLowerCase()];
    const isTyping =
      event.target instanceof Element && event.target.matches("input, select, textarea");
    if (
      !action ||
      isTyping ||
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey
    )
      return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", press, { signal });
}
