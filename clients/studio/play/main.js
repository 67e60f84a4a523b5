/** A small game on the JavaScript SDK. docs/play.md says what is where. */

import { byId } from "../panels/dom.js";
import { play } from "./game.js";
import { Lobby } from "./joining/lobby.js";

const client = await new Lobby().admit();
byId("lobby").remove();
byId("game").hidden = false;
play(client);
