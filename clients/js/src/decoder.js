/** Turns binary snapshots into those that a JSON client gets. */

/** @import {Catalogue, Entity, Snapshot, Strike} from "./messages.js" */

const UNITS_PER_M = 16;
const ENDLESS = 65535;
const CASTING = 1;
const UNDER_EFFECT = 2;
const SECTIONS = 12;
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** @param {number} level */
const share = (level) => Math.round((level / 255) * 1000) / 1000;
/** @param {number} turn */
const degrees = (turn) => (turn * 360) / 256;

class Reader {
  at = 0;

  /** @param {ArrayBuffer} frame */
  constructor(frame) {
    this.data = new DataView(frame);
  }

  /** Step over so many bytes, and say where they began. @param {number} size */
  #take(size) {
    this.at += size;
    return this.at - size;
  }

  u8 = () => this.data.getUint8(this.#take(1));
  i8 = () => this.data.getInt8(this.#take(1));
  u16 = () => this.data.getUint16(this.#take(2), true);
  u32 = () => this.data.getUint32(this.#take(4), true);
  id = () => this.u32() + this.u32() * 2 ** 32;
  metres = () => this.u16() / UNITS_PER_M;

  /** @param {number} size */
  text = (size) => UTF8.decode(new Uint8Array(this.data.buffer, this.#take(size), size));
}

/** @template T @param {number} length @param {() => T} read */
const times = (length, read) => Array.from({ length }, read);

export class Decoder {
  #catalogue;
  /** @type {{id: number, x: number, y: number}[]} */
  #slots = [];

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    this.#catalogue = catalogue;
  }

  /** @param {ArrayBuffer} frame @returns {Snapshot} */
  decode(frame) {
    const read = new Reader(frame);
    const [, tick, ack] = [read.u8(), read.u32(), read.u32()];
    const [energy, speed] = [share(read.u8()), read.u16() / 100];
    const [leaves, enters, steppers, , leaps, turns, healths, intents, ...combat] = times(
      SECTIONS,
      read.u8,
    );
    const [hits, strikes, statuses, cooldowns] = combat;

    /** @type {Snapshot["change"]} by slot */
    const changes = [];
    /** @param {number} slot */
    const change = (slot) => (changes[slot] ??= { id: this.#slots[slot].id });
    /** @param {number} slot @param {number} dx @param {number} dy */
    const move = (slot, dx, dy) => {
      change(slot).x = this.#slots[slot].x += dx / UNITS_PER_M;
      change(slot).y = this.#slots[slot].y += dy / UNITS_PER_M;
    };

    const leave = times(leaves, () => this.#slots[read.u8()].id);
    const entered = times(enters, () => this.#enter(read));
    times(steppers, read.u8).forEach((bits, byte) => {
      for (let bit = 0; bit < 8; bit++) {
        if (!((bits >> bit) & 1)) continue;
        const nibbles = read.i8();
        move(byte * 8 + bit, (nibbles << 28) >> 28, nibbles >> 4);
      }
    });
    times(leaps, () => move(read.u8(), read.i8(), read.i8()));
    times(turns, () => (change(read.u8()).facing = degrees(read.u8())));
    times(healths, () => (change(read.u8()).health = share(read.u8())));
    times(intents, () => (change(read.u8()).intent = this.#catalogue.intents[read.u16()]));
    const struck = [
      ...times(hits, () => this.#hit(read)),
      ...times(strikes, () => this.#strike(read)),
    ];
    const newcomers = new Map(entered.map(({ slot, entity }) => [slot, entity]));
    times(statuses, () => {
      const slot = read.u8();
      this.#status(read, newcomers.get(slot) ?? change(slot), tick);
    });
    const ready = times(cooldowns, () => [
      this.#catalogue.abilities[read.u16()].name,
      tick + read.u16(),
    ]);
    for (const { entity, nameBytes } of entered) entity.name = read.text(nameBytes) || null;

    return {
      type: "snapshot",
      ...{ tick, ack, energy, speed, leave },
      enter: [...newcomers.values()],
      change: changes.filter(Boolean),
      strikes: struck,
      cooldowns: Object.fromEntries(ready),
    };
  }

  /** @param {Reader} read */
  #enter(read) {
    const { archetypes, factions, intents } = this.#catalogue;
    const slot = read.u8();
    /** @type {Entity} */
    const entity = {
      id: read.id(),
      name: null,
      archetype: archetypes[read.u16()].name,
      faction: factions[read.u8()].name,
      x: read.metres(),
      y: read.metres(),
      facing: degrees(read.u8()),
      health: share(read.u8()),
      intent: intents[read.u16()],
      cast: null,
      effects: {},
    };
    this.#slots[slot] = { id: entity.id, x: entity.x, y: entity.y };
    return { slot, entity, nameBytes: read.u8() };
  }

  /** @param {Reader} read @returns {Strike} */
  #hit(read) {
    return {
      source: this.#slots[read.u8()]?.id ?? null,
      target: this.#slots[read.u8()].id,
      ability: this.#catalogue.abilities[read.u16()].name,
    };
  }

  /** @param {Reader} read @returns {Strike} */
  #strike(read) {
    return {
      ...this.#hit(read),
      flight: read.u16(),
      x: read.metres(),
      y: read.metres(),
      amount: read.u32() / 10,
    };
  }

  /** @param {Reader} read @param {Partial<Entity>} entity @param {number} tick */
  #status(read, entity, tick) {
    const [kind, what, ticks, target] = [
      read.u8(),
      read.u16(),
      read.u16(),
      this.#slots[read.u8()]?.id ?? null,
    ];
    const [x, y] = [read.metres(), read.metres()];
    entity.cast ??= null;
    entity.effects ??= {};
    if (kind === CASTING) {
      entity.cast = {
        ability: this.#catalogue.abilities[what].name,
        ends: tick + ticks,
        target,
        x,
        y,
      };
    } else if (kind === UNDER_EFFECT) {
      const ends = ticks === ENDLESS ? null : tick + ticks;
      entity.effects = { ...entity.effects, [this.#catalogue.effects[what].name]: ends };
    }
  }
}
