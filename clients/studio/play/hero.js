/** What the player means to do: whom they have picked, and where they are going. */

import { titled } from "../words.js";
import { distance, nearestFirst } from "./geometry.js";

/**
 * @import {Ability, Entity} from "../../js/src/index.js"
 * @import {Point} from "./geometry.js"
 * @import {Giver, World} from "./world.js"
 */

const TALKING_DISTANCE_M = 3;

export class Hero {
  /** @type {(Point & {seq: number}) | null} */
  destination = null;
  /** @type {number | null} */ #targetId = null;
  /** @type {Giver | null} Whom to talk to on arriving. */ #visiting = null;
  #steering = { x: 0, y: 0 };
  #wasAble = true;
  #refuse;

  /** @param {World} world @param {(why: string) => void} refuse */
  constructor(world, refuse) {
    this.world = world;
    this.client = world.client;
    this.#refuse = refuse;
    this.client.on("snapshot", () => this.#carryOn());
    this.client.on("disconnect", () => {
      this.#wasAble = false;
    });
    this.client.on("strike", ({ source, target }) => {
      if (target !== this.client.id || this.target?.health) return;
      this.pick(this.client.enemies().find((it) => it.id === source) ?? this.target);
    });
  }

  get target() {
    return this.#targetId === null ? undefined : this.client.entities.get(this.#targetId);
  }

  /** @param {Entity | undefined} body */
  pick(body) {
    this.#targetId = body?.id ?? null;
  }

  pickNextEnemy() {
    this.#pickNext(this.client.enemies(), "No enemy is in sight.");
  }

  /** Players come first, since it is they who can be invited. */
  pickNextFriend() {
    const { world } = this;
    const friends = nearestFirst(world.me, this.client.entities.values())
      .filter((it) => it !== world.me && it.health > 0 && world.stanceOf(it) === "ally")
      .sort((one, other) => Number(world.isPlayer(other)) - Number(world.isPlayer(one)));
    this.#pickNext(friends, "No friend is in sight.");
  }

  /** @param {Entity[]} bodies @param {string} ifNone */
  #pickNext(bodies, ifNone) {
    if (!bodies.length) return this.#refuse(ifNone);
    const at = bodies.findIndex((it) => it.id === this.#targetId);
    this.pick(bodies[(at + 1) % bodies.length]);
  }

  /** @param {Point} direction */
  steer(direction) {
    if (direction.x === this.#steering.x && direction.y === this.#steering.y) return;
    this.#steering = direction;
    this.#forgetErrand();
    if (this.world.me.health > 0) this.client.steer(direction.x, direction.y);
  }

  /** @param {Point} place */
  walkTo({ x, y }) {
    this.#forgetErrand();
    const { width, height } = this.world.lore.catalogue.world;
    if (x < 0 || y < 0 || x >= width || y >= height) return this.#refuse("The world ends there.");
    const seq = this.client.move(x, y);
    if (seq) this.destination = { x, y, seq };
  }

  /** Talk to them, walking there first if need be. @param {Giver} giver */
  visit(giver) {
    if (this.world.canHear(giver)) return void this.client.talk(giver.name);
    this.walkTo(this.world.spotOf(giver));
    this.#visiting = giver;
  }

  talk() {
    const giver = this.world.givers.find((it) => this.world.canHear(it));
    if (giver) this.visit(giver);
    else this.#refuse("Nobody with news is near enough. Press G to go to someone.");
  }

  /** To the nearest quest, or else to someone who may have one. */
  setOut() {
    const { world } = this;
    const errands = world.quests.filter((it) => it.aim !== "avoid");
    const [quest] = nearestFirst(world.me, errands);
    const giver = world.likeliestGiver;
    if (quest) this.walkTo(quest);
    else if (giver) this.visit(giver);
    else this.#refuse("Nobody in this world gives quests.");
  }

  /** Whom an ability would be used on: the target if it suits, or else the obvious one.
   * @param {Ability["aim"]} aim @returns {Entity | undefined} */
  markFor(aim) {
    const { target, world } = this;
    if (target?.health && world.stanceOf(target) === aim) return target;
    return aim === "enemy" ? this.client.enemies()[0] : world.me;
  }

  /** @param {Ability} [ability] Without one, it attacks with whichever suits. */
  use(ability) {
    const aim = ability?.aim ?? "enemy";
    const mark = this.markFor(aim);
    if (!mark) return this.#refuse("No enemy is in sight.");
    if (ability && this.isLocked(ability)) {
      return this.#refuse(`You have not unlocked ${titled(ability.name)}.`);
    }
    if (aim === "enemy") this.pick(mark);
    this.#forgetErrand();
    this.client.use(mark === this.world.me ? null : mark.id, ability?.name);
    // The server would close in on the mark, but the keys say otherwise. A step would spoil a cast.
    if (!ability?.cast) this.#steerAgain();
  }

  /** @param {Ability} ability */
  isLocked({ name }) {
    return this.client.sheet.abilities?.includes(name) === false;
  }

  standDown() {
    this.pick(undefined);
    this.#forgetErrand();
    if (this.world.me.health > 0) this.client.stop();
  }

  #steerAgain() {
    const { x, y } = this.#steering;
    if (x || y) this.client.steer(x, y);
  }

  #forgetErrand() {
    this.destination = this.#visiting = null;
  }

  #carryOn() {
    const { me } = this.world;
    // Death and a lost socket both stop the body, though a key may still be held.
    if (me.health > 0 && !this.#wasAble) this.#steerAgain();
    this.#wasAble = me.health > 0;
    if (!this.target) this.#targetId = null;
    if (!this.destination) return;

    const giver = this.#visiting;
    const isUnderWay = this.client.view.ack < this.destination.seq || me.intent !== "idle";
    const isBeside = giver && distance(me, this.world.spotOf(giver)) < TALKING_DISTANCE_M;
    const isThere = isBeside || distance(me, this.destination) < 0.5;
    if (isUnderWay && !isThere && me.health > 0) return;
    this.#forgetErrand();
    if (!giver || !this.world.canHear(giver) || me.health === 0) return;
    this.client.stop();
    this.client.talk(giver.name);
  }
}
