/** Puts the parts together. Panels are brought up to date by snapshots, and the stage by frames. */

import { byId } from "../panels/dom.js";
import { bindControls } from "./controls.js";
import { Hero } from "./hero.js";
import { AbilityBar } from "./hud/abilities.js";
import { Chat } from "./hud/chat.js";
import { watchConnection } from "./hud/connection.js";
import { Dialogue } from "./hud/dialogue.js";
import { Frames } from "./hud/frames.js";
import { Journal } from "./hud/journal.js";
import { Maps } from "./hud/maps.js";
import { Notices } from "./hud/notices.js";
import { PartyPanel } from "./hud/party.js";
import { Stage } from "./stage/stage.js";
import { World } from "./world.js";

/** @param {import("../../js/src/index.js").Client} client one that has joined */
export function play(client) {
  const world = new World(client);
  const chat = new Chat(world);
  const notices = new Notices(world, chat);
  const hero = new Hero(world, (why) => notices.refuse(why));
  const stage = new Stage(hero);
  const [dialogue, party] = [new Dialogue(hero), new PartyPanel(hero, notices)];
  const maps = new Maps(hero, stage);
  const panels = [new Frames(hero), new AbilityBar(hero), new Journal(hero), dialogue, party, maps];

  const update = () => {
    for (const panel of panels) panel.update();
  };
  client.on("snapshot", update);
  update();
  watchConnection(client, chat);
  bindControls({ hero, stage, dialogue, party, chat, maps });
  byId("stage").focus();
}
