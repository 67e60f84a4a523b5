/** Keys and clicks. Tab is left to the browser, so that every button can be reached. */

import { byId } from "../panels/dom.js";

/**
 * @typedef {object} Parts
 * @property {import("./hero.js").Hero} hero
 * @property {import("./stage/stage.js").Stage} stage
 * @property {import("./hud/dialogue.js").Dialogue} dialogue
 * @property {import("./hud/party.js").PartyPanel} party
 * @property {import("./hud/chat.js").Chat} chat
 * @property {import("./hud/maps.js").Maps} maps
 */

/** By place on the keyboard, so that they are a cross in any layout. */
const NORTH = ["KeyW", "ArrowUp"];
const WEST = ["KeyA", "ArrowLeft"];
const SOUTH = ["KeyS", "ArrowDown"];
const EAST = ["KeyD", "ArrowRight"];
const WALKING = [...NORTH, ...WEST, ...SOUTH, ...EAST];

/** @param {Parts} parts */
export function bindControls(parts) {
  bindKeys(parts);
  bindPointer(parts);
  byId("show-help").addEventListener("click", toggleHelp);
}

function toggleHelp() {
  byId("help").hidden = !byId("help").hidden;
  byId("show-help").ariaExpanded = String(!byId("help").hidden);
}

/** @param {Parts} parts @returns {Record<string, () => void>} */
const shortcuts = ({ hero, stage, dialogue, party, chat, maps }) => ({
  " ": () => hero.use(),
  t: () => hero.pickNextEnemy(),
  f: () => hero.pickNextFriend(),
  e: () => hero.talk(),
  g: () => hero.setOut(),
  i: () => party.inviteTarget(),
  y: () => party.acceptInvitation(),
  p: () => hero.client.ping(hero.world.me.x, hero.world.me.y),
  m: () => maps.toggle(),
  h: toggleHelp,
  "+": () => stage.zoom(1),
  "=": () => stage.zoom(1),
  "-": () => stage.zoom(-1),
  enter: () => chat.focus(),
  escape: () => {
    if (maps.isOpen) maps.toggle();
    else if (dialogue.isOpen) dialogue.close();
    else if (document.activeElement === stage.canvas) hero.standDown();
    stage.canvas.focus();
  },
});

/** @param {Parts} parts */
function bindKeys(parts) {
  const { hero, stage } = parts;
  const actions = new Map(Object.entries(shortcuts(parts)));
  /** @type {Set<string>} */
  const held = new Set();
  /** @param {string[]} codes */
  const isHeld = (codes) => Number(codes.some((code) => held.has(code)));
  const steer = () =>
    hero.steer({ x: isHeld(EAST) - isHeld(WEST), y: isHeld(SOUTH) - isHeld(NORTH) });

  /** @param {KeyboardEvent} event @returns {(() => void) | undefined} */
  const actionFor = ({ code, key, target }) => {
    const focused = /** @type {HTMLElement} */ (target);
    if (focused.matches("input, select")) {
      return key === "Escape" ? () => stage.canvas.focus() : undefined;
    }
    if (focused.matches("button") && (key === "Enter" || key === " ")) return undefined;
    if (focused.matches(".scroll, #log") && code.startsWith("Arrow")) return undefined;
    if (WALKING.includes(code)) return () => held.add(code) && steer();
    const { lore, me } = hero.world;
    const ability = lore.abilitiesOf(me.archetype)[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1];
    return ability ? () => hero.use(ability) : actions.get(key.toLowerCase());
  };

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || hero.client.failure) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
  addEventListener("keyup", ({ code }) => held.delete(code) && steer());
  // A key let go in another window is never heard of.
  addEventListener("blur", () => {
    held.clear();
    steer();
  });
}

/** @param {Parts} parts */
function bindPointer({ hero, stage }) {
  const { canvas } = stage;
  const { world } = hero;
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener("pointerdown", ({ offsetX: x, offsetY: y, button }) => {
    const body = stage.bodyAt({ x, y });
    if (!body) return hero.walkTo(stage.camera.toWorld({ x, y }));
    const isInEarnest = button === 2 || body === hero.target;
    const giver = world.giverIn(body);
    hero.pick(body);
    if (world.stanceOf(body) === "enemy") {
      if (isInEarnest) hero.use();
    } else if (giver) {
      hero.visit(giver);
    }
  });
  canvas.addEventListener("pointermove", ({ offsetX: x, offsetY: y }) => {
    canvas.style.cursor = stage.bodyAt({ x, y }) ? "pointer" : "";
  });
  canvas.addEventListener("wheel", ({ deltaY }) => stage.zoom(-deltaY / 200), { passive: true });

  // A clicked button would otherwise keep the focus, and take the next Space or Enter for itself.
  byId("game").addEventListener("click", (/** @type {MouseEvent} */ { detail, target }) => {
    if (detail && /** @type {Element} */ (target).closest("button")) canvas.focus();
  });
}
