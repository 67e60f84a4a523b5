export { Client, DisconnectedError, join, lookIn } from "./client.js";
export { Decoder } from "./decoder.js";
export { cellsOf, Grid } from "./grid.js";
export * from "./messages.js";
export { Player, RefusedError } from "./player.js";
export { View } from "./view.js";
