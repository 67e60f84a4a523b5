/** One run of one shard on screen: joins the feed to the map, the panels and the controls. */

import { Fights } from "./data/fights.js";
import { Painter } from "./map/painter.js";
import { byId } from "./panels/dom.js";
import { FactionsPanel } from "./panels/factions.js";
import { showFigures, showWorldName } from "./panels/header.js";
import { showKey } from "./panels/key.js";
import { NewsPanel } from "./panels/news.js";
import { OverlayPanel } from "./panels/overlay.js";
import { describeUnit, hideTooltip, showTooltip } from "./panels/tooltip.js";
import { Camera } from "./view/camera.js";
import { Director } from "./view/director.js";
import { listenForGestures, listenForKeys } from "./view/gestures.js";

const ZOOM_STEP = 1.5;

export class Studio {
  #closing = new AbortController();
  #fights = new Fights();
  /** @type {import("./data/scene.js").Scene | undefined} */
  #scene;
  /** @type {import("./data/atlas.js").Point | null} */
  #pointer = null;
  #drawnMs = performance.now();

  /** @param {import("./data/atlas.js").Atlas} atlas */
  constructor(atlas) {
    const canvases = { backdrop: byId("backdrop"), map: byId("map"), minimap: byId("minimap") };
    this.atlas = atlas;
    this.camera = new Camera(atlas.world);
    this.director = new Director(this.camera);
    this.painter = new Painter(canvases, atlas, this.camera);
    this.factions = new FactionsPanel(atlas);
    this.overlay = new OverlayPanel(atlas, this.painter, this.#closing.signal);
    this.news = new NewsPanel(atlas, (news) => {
      this.#takeCamera().closeInOn(news);
      this.painter.pin(news);
    });
    showWorldName(atlas);
    showKey();
    this.#listen(this.#closing.signal);
    requestAnimationFrame(this.#drawFrame);
  }

  close() {
    this.#closing.abort();
    showWorldName();
  }

  /** @param {import("./data/scene.js").Scene} scene */
  showScene(scene) {
    this.#scene = scene;
    this.#fights.observe(scene);
    this.painter.strikes.observe(scene);
    this.factions.show(scene);
    this.news.add(scene.news);
  }

  /** @param {import("./data/feed.js").Status} status */
  showStatus(status) {
    showFigures(status, this.atlas.tick_rate);
  }

  get layer() {
    return this.overlay.layer;
  }

  /** @param {import("./data/feed.js").Influence} influence */
  showInfluence(influence) {
    this.overlay.show(influence);
  }

  /** @param {number} nowMs */
  #drawFrame = (nowMs) => {
    if (this.#closing.signal.aborted) return;
    requestAnimationFrame(this.#drawFrame);
    const [scene, pointer, fights] = [this.#scene, this.#pointer, this.#fights.all];
    if (!scene || !this.camera.width) return;
    this.director.direct(fights, nowMs);
    this.camera.advance(Math.max(nowMs - this.#drawnMs, 0));
    this.#drawnMs = nowMs;
    scene.advance(nowMs);
    const row = this.painter.draw(scene, fights, pointer, nowMs);
    if (pointer && row !== undefined) showTooltip(describeUnit(this.atlas, scene, row), pointer);
    else hideTooltip();
  };

  /** @param {boolean} following */
  #follow(following) {
    this.director.follow(following);
    this.#showFollowing();
  }

  #showFollowing() {
    byId("follow").setAttribute("aria-pressed", String(this.director.following));
  }

  /** Whoever moves the camera by hand does not want it moved back. */
  #takeCamera() {
    this.#follow(false);
    return this.camera;
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    /** @type {import("./view/gestures.js").Steering} */
    const steering = {
      pan: (dx, dy) => this.#takeCamera().pan(dx, dy),
      zoom: (factor, pixel) => this.#takeCamera().zoom(factor, pixel),
      point: (pixel) => (this.#pointer = pixel),
    };
    const buttons = [
      { id: "follow", keys: "f", act: () => this.#follow(!this.director.following) },
      { id: "whole-map", keys: "0", act: () => this.#takeCamera().showAll() },
      { id: "zoom-in", keys: "+=", act: () => steering.zoom(ZOOM_STEP) },
      { id: "zoom-out", keys: "-", act: () => steering.zoom(1 / ZOOM_STEP) },
    ];
    for (const { id, act } of buttons) byId(id).addEventListener("click", act, { signal });
    const shortcuts = buttons.flatMap(({ keys, act }) => [...keys].map((key) => [key, act]));
    listenForKeys(steering, Object.fromEntries(shortcuts), signal);
    listenForGestures(byId("map"), steering, signal);
    /** @param {MouseEvent} event */
    const visit = (event) => this.#takeCamera().glideTo(this.painter.minimap.placeUnder(event));
    byId("minimap").addEventListener("click", visit, { signal });
    this.#showFollowing();

    const sizing = new ResizeObserver(([{ contentRect }]) =>
      this.camera.resize(contentRect.width, contentRect.height),
    );
    sizing.observe(byId("stage"));
    signal.addEventListener("abort", () => sizing.disconnect());
  }
}
