/** The minimap around the player, and the map of the whole world. */

import { circle, drape, fill, newPen, stroke, trace } from "../../map/canvas.js";
import { Labels } from "../../map/labels.js";
import { INK, PAPER } from "../../palette.js";
import { byId, setText } from "../../panels/dom.js";
import { Camera, clamp } from "../../view/camera.js";
import { radians } from "../geometry.js";
import { colourOf } from "../stage/bodies.js";
import { HERO_COLOUR } from "../stage/figures.js";
import { clipped, write } from "../stage/lettering.js";
import { CALL_COLOUR, drawFlag } from "../stage/markers.js";

/** @import {Pen} from "../../map/canvas.js" */

const MINIMAP_M = 160; // across
const REDRAW_MS = 150;

export class Maps {
  /** @type {Map<HTMLCanvasElement, Camera>} How each was last drawn. */
  #cameras = new Map();
  #labels = new Labels();
  #drawnMs = -Infinity;
  #hero;
  #stage;

  /** @param {import("../hero.js").Hero} hero @param {import("../stage/stage.js").Stage} stage */
  constructor(hero, stage) {
    this.#hero = hero;
    this.#stage = stage;
    for (const canvas of [byId("minimap"), byId("whole-map")]) {
      canvas.addEventListener("click", (/** @type {MouseEvent} */ { offsetX: x, offsetY: y }) => {
        const camera = this.#cameras.get(canvas);
        if (camera) hero.walkTo(camera.toWorld({ x, y }));
        if (this.isOpen) this.toggle();
      });
    }
    for (const id of ["show-map", "close-map"])
      byId(id).addEventListener("click", () => this.toggle());
  }

  get isOpen() {
    return !byId("chart").hidden;
  }

  toggle() {
    byId("chart").hidden = this.isOpen;
    byId("show-map").ariaExpanded = String(this.isOpen);
    this.#drawnMs = -Infinity;
    this.update();
  }

  update() {
    const { me, lore } = this.#hero.world;
    setText(byId("region"), lore.catalogue.world.name);
    setText(byId("position"), `${Math.floor(me.x)}, ${Math.floor(me.y)}`);
    if (document.hidden || performance.now() < this.#drawnMs + REDRAW_MS) return;
    this.#drawnMs = performance.now();
    this.#draw(byId("minimap"), false);
    if (this.isOpen) this.#draw(byId("whole-map"), true);
  }

  /** @param {HTMLCanvasElement} canvas @param {boolean} isWhole */
  #draw(canvas, isWhole) {
    const { world, client } = this.#hero;
    const { clientWidth: width, clientHeight: height } = canvas;
    const camera = new Camera(world.lore.catalogue.world);
    camera.resize(width, height);
    if (!isWhole) frameAround(camera, world.me);
    this.#cameras.set(canvas, camera);

    const pen = newPen(width, height, devicePixelRatio, canvas);
    pen.imageSmoothingEnabled = camera.scale < 2;
    if (this.#stage.terrain) drape(pen, camera, this.#stage.terrain.overview);
    for (const body of client.entities.values()) {
      if (body.health > 0 && body !== world.me) this.#drawBody(pen, camera, body);
    }
    /** Kept at the rim if it is beyond. @param {import("../geometry.js").Point} place */
    const pin = (place) => {
      const { x, y } = camera.toScreen(place);
      const [dx, dy] = [x - width / 2, y - height / 2];
      const beyond = Math.max(Math.abs(dx) / (width / 2 - 12), Math.abs(dy) / (height / 2 - 14), 1);
      return { x: width / 2 + dx / beyond, y: height / 2 + dy / beyond };
    };
    /** @param {import("../geometry.js").Point} at @param {string} name @param {string} colour */
    const label = ({ x, y }, name, colour) => {
      if (!isWhole) return;
      const text = clipped(name, 24);
      this.#labels.add({ key: name, text, style: "player", x, y, gap: 10, colour });
    };
    for (const giver of world.givers) {
      const at = giver === world.likeliestGiver ? pin(giver) : camera.toScreen(giver);
      write(
        pen,
        world.hasWork(giver) ? "!" : "?",
        at.x,
        at.y,
        HERO_COLOUR,
        "bold 17px Georgia, serif",
      );
      label(at, giver.name, PAPER);
    }
    for (const call of world.calls) {
      const at = pin(call);
      circle(pen, at.x, at.y, 6);
      stroke(pen, CALL_COLOUR, 2);
      label(at, call.name, CALL_COLOUR);
    }
    for (const quest of world.quests) {
      drawFlag(pen, pin(quest), quest, 13);
      label(pin(quest), quest.title, HERO_COLOUR);
    }
    const here = camera.toScreen(world.me);
    drawSelf(pen, here, radians(world.me.facing));
    label(here, "You", PAPER);
    for (const {
      name,
      centre: [x, y],
    } of isWhole ? client.scenery.landmarks : []) {
      const at = camera.toScreen({ x, y });
      this.#labels.add({ key: `place ${name}`, text: name, style: "route", ...at, gap: 2 });
    }
    this.#labels.flush(pen);
  }

  /** Enemies are diamonds, and everyone else is round.
   * @param {Pen} pen @param {Camera} camera @param {import("../../../js/src/index.js").Entity} body */
  #drawBody(pen, camera, body) {
    const { world } = this.#hero;
    const { x, y } = camera.toScreen(body);
    if (world.stanceOf(body) === "enemy") {
      trace(pen, [x - 3.5, y], [x, y - 3.5], [x + 3.5, y], [x, y + 3.5]);
      pen.closePath();
    } else {
      circle(pen, x, y, world.isInParty(body) ? 3.5 : 1.8);
    }
    stroke(pen, INK, 1.5);
    fill(pen, colourOf(world, body));
  }
}

/** As nearly centred on that spot as leaves the picture full of world.
 * @param {Camera} camera @param {import("../geometry.js").Point} spot */
function frameAround(camera, { x, y }) {
  const { width, height, world } = camera;
  const scale = Math.max(width / MINIMAP_M, width / world.width, height / world.height);
  const [across, down] = [width / scale / 2, height / scale / 2];
  camera.scale = scale;
  camera.x = clamp(x, across, world.width - across);
  camera.y = clamp(y, down, world.height - down);
}

/** @param {Pen} pen @param {import("../geometry.js").Point} at @param {number} facing */
function drawSelf(pen, { x, y }, facing) {
  const turns = [0, 2.5, -2.5].map((turn) => facing + turn);
  trace(pen, ...turns.map((angle) => [x + 7 * Math.cos(angle), y + 7 * Math.sin(angle)]));
  pen.closePath();
  stroke(pen, INK, 3);
  fill(pen, PAPER);
}
