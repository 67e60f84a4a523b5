/** The map and its controls: the camera, the frames, and what a click means. */

import { canStandAt, distance } from "../data/atlas.js";
import { Fights } from "../data/fights.js";
import { Painter } from "../map/painter.js";
import { byId, element } from "../panels/dom.js";
import { fillKey, showColours } from "../panels/key.js";
import { button } from "../panels/parts.js";
import { toast } from "../panels/toast.js";
import { describe, hideTooltip, showTooltip } from "../panels/tooltip.js";
import { Camera } from "./camera.js";
import { Director } from "./director.js";
import { listenForGestures, listenForKeys } from "./gestures.js";

const ZOOM_STEP = 1.5;
const MARGIN_PX = 120; // asked for beyond the edges, so that a pan shows no empty ground
const STRAYS_M = 3;
const STILL_AFTER_MS = 700; // without a tick

/**
 * @typedef {import("../data/atlas.js").Point} Point
 * @typedef {object} Errand what clicks on the map are for, in place of selecting
 * @property {string} prompt
 * @property {string} [ending] names the button that ends it
 * @property {(place: Point, id: number) => void} take `id` is whoever is there, or 0
 * @property {() => void} [end]
 */

export class Stage {
  #fights = new Fights();
  /** @type {import("../data/scene.js").Scene | undefined} */
  scene;
  /** @type {import("../map/armies.js").Theatre} */
  theatre = { sites: [], armies: [], living: [] };
  /** These two are there once there is an atlas. */
  camera = new Camera({ width: 1, height: 1 });
  painter = /** @type {Painter} */ (/** @type {any} */ (undefined));
  #director = new Director(this.camera);
  /** @type {Point | null} */
  #pointer = null;
  /** @type {Errand | null} */
  #errand = null;
  #drawnMs = performance.now();
  #tickedMs = 0;
  /** It stops with the world, so that a paused blow stays to be seen. */
  #worldMs = 0;

  /** @param {import("../studio.js").Studio} studio */
  constructor(studio) {
    this.studio = studio;
    fillKey();
    this.#listen(studio.signal);
    requestAnimationFrame(this.#drawFrame);
  }

  /** The part of the world to ask for. */
  get window() {
    const { camera } = this;
    if (!camera.width || camera.showsAll) return { left: 0, top: 0, right: 1e6, bottom: 1e6 };
    const first = camera.toWorld({ x: -MARGIN_PX, y: -MARGIN_PX });
    const last = camera.toWorld({ x: camera.width + MARGIN_PX, y: camera.height + MARGIN_PX });
    return { left: first.x, top: first.y, right: last.x, bottom: last.y };
  }

  /** @param {import("../data/atlas.js").Atlas} atlas */
  takeAtlas(atlas) {
    const { width, height } = this.camera.world;
    if (width !== atlas.world.width || height !== atlas.world.height) {
      this.camera = new Camera(atlas.world);
      this.camera.resize(byId("stage").clientWidth, byId("stage").clientHeight);
      this.#director = new Director(this.camera);
      this.#showFollowing();
    }
    this.theatre = { sites: [], armies: [], living: [] };
    this.scene = undefined;
    showColours(atlas);
    if (this.painter?.atlas.map === atlas.map) this.painter.atlas = atlas;
    else this.painter = new Painter(byId, atlas, this.camera);
  }

  /** @param {import("../data/scene.js").Scene} scene */
  takeScene(scene) {
    if (scene.tick !== this.scene?.tick) this.#tickedMs = scene.arrivedMs;
    this.scene = scene;
    this.#fights.observe(scene);
    this.painter.observe(scene, this.#worldMs);
  }

  /** @param {Point} place */
  visit(place, isMarked = true) {
    this.#takeCamera().closeInOn(place);
    this.painter.pin(isMarked ? place : null);
  }

  /** @param {boolean} following */
  follow(following) {
    this.#director.follow(following);
    this.#showFollowing();
  }

  /** @param {Errand | null} errand */
  send(errand) {
    const ended = this.#errand;
    this.#errand = errand;
    ended?.end?.();
    byId("stage").classList.toggle("picking", Boolean(errand));
    byId("prompt").hidden = !errand;
    if (!errand) return;
    const ending = button(`${errand.ending ?? "Cancel"} (Esc)`, () => this.send(null));
    byId("prompt").replaceChildren(element("span", {}, errand.prompt), ending);
    byId("map").focus();
  }

  /** Have the designer point somewhere that can be stood on.
   * @param {string} purpose @param {(place: Point) => void} take */
  askForSpot(purpose, take) {
    this.follow(false);
    this.send({
      prompt: `Click where ${purpose}, or press Enter for the middle of the view.`,
      take: (place) => {
        if (!canStandAt(this.studio.atlas, place)) return toast("Nobody can stand there.", true);
        this.send(null);
        take(place);
      },
    });
  }

  /** @param {Point} pixel @param {number} [slackPx] */
  #tap(pixel, slackPx) {
    const found = this.painter.find(pixel, slackPx);
    const id = found?.row === undefined ? 0 : (this.scene?.id[found.row] ?? 0);
    if (this.#errand) this.#errand.take(this.camera.toWorld(pixel), id);
    else if (found?.squad) this.#takeCamera().closeInOn(found.squad);
    else if (!found && this.scene?.dots) this.#takeCamera().closeInOn(this.camera.toWorld(pixel));
    else if (id || this.studio.selected) this.studio.select(id);
  }

  #tapMiddle() {
    const middle = { x: this.camera.width / 2, y: this.camera.height / 2 };
    this.#tap(middle, this.#errand ? undefined : middle.y);
  }

  /** @param {number} nowMs */
  #drawFrame = (nowMs) => {
    const { studio, scene, camera } = this;
    if (studio.signal.aborted) return;
    requestAnimationFrame(this.#drawFrame);
    const elapsedMs = Math.max(nowMs - this.#drawnMs, 0);
    this.#drawnMs = nowMs;
    if (!scene || !camera.width) return;
    const isStill = studio.timeline.isStill || nowMs - this.#tickedMs > STILL_AFTER_MS;
    if (!isStill) this.#worldMs += elapsedMs;
    scene.advance(nowMs);
    this.#steerCamera(scene, nowMs, isStill);
    camera.advance(elapsedMs);
    const [theatre, fights, selected] = [this.theatre, this.#fights.all, studio.selected];
    this.painter.draw({ scene, theatre, fights, selected, nowMs, worldMs: this.#worldMs });
    const found = this.#pointer && this.painter.find(this.#pointer);
    if (found) this.painter.ring(found);
    if (found && this.#pointer) showTooltip(describe(studio.atlas, scene, found), this.#pointer);
    else hideTooltip();
  };

  /** @param {import("../data/scene.js").Scene} scene @param {number} nowMs @param {boolean} isStill */
  #steerCamera(scene, nowMs, isStill) {
    const quarry = scene.placeOf(this.studio.selected);
    if (!this.studio.selected && !isStill) this.#director.direct(this.#fights.all, nowMs);
    else if (quarry && this.#director.following && distance(quarry, this.camera) > STRAYS_M)
      this.camera.keepOn(quarry);
  }

  #showFollowing() {
    byId("follow").setAttribute("aria-pressed", String(this.#director.following));
  }

  /** Whoever moves the camera by hand does not want it moved back. */
  #takeCamera() {
    this.follow(false);
    return this.camera;
  }

  #toggleKey() {
    byId("key").hidden = !byId("key").hidden;
    byId("show-key").setAttribute("aria-expanded", String(!byId("key").hidden));
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    /** @type {import("./gestures.js").Steering} */
    const steering = {
      pan: (dx, dy) => this.#takeCamera().pan(dx, dy),
      zoom: (factor, pixel) => this.#takeCamera().zoom(factor, pixel),
      point: (pixel) => {
        this.#pointer = pixel;
      },
      tap: (pixel) => this.#tap(pixel),
    };
    const buttons = [
      { id: "follow", keys: "f", act: () => this.follow(!this.#director.following) },
      { id: "whole-map", keys: "0", act: () => this.#takeCamera().showAll() },
      { id: "zoom-in", keys: "+=", act: () => steering.zoom(ZOOM_STEP) },
      { id: "zoom-out", keys: "-", act: () => steering.zoom(1 / ZOOM_STEP) },
      { id: "show-key", keys: "?", act: () => this.#toggleKey() },
    ];
    for (const { id, act } of buttons) byId(id).onclick = act;
    const shortcuts = buttons.flatMap(({ keys, act }) => [...keys].map((key) => [key, act]));
    const back = () => (this.#errand ? this.send(null) : this.studio.select(0));
    listenForKeys(steering, { ...Object.fromEntries(shortcuts), escape: back }, signal);
    listenForGestures(byId("map"), steering, signal);
    byId("map").onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key === "Enter") this.#tapMiddle();
    };
    byId("minimap").onclick = (/** @type {MouseEvent} */ event) =>
      this.#takeCamera().glideTo(this.painter.minimap.placeUnder(event));

    const sizing = new ResizeObserver(([{ contentRect }]) =>
      this.camera.resize(contentRect.width, contentRect.height),
    );
    sizing.observe(byId("stage"));
    signal.addEventListener("abort", () => sizing.disconnect());
  }
}
