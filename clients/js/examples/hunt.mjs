// node hunt.mjs ws://127.0.0.1:8000/ws
import { join } from "warhost-client";

const ada = await join(process.argv[2], { name: "Ada", playerClass: "ranged" });
ada.on("news", (news) => console.log(`${news.giver}: ${news.text}`));
ada.say("Well met!");

const attack = () => ada.enemies().length && ada.me.intent === "idle" && ada.use(ada.enemies()[0].id);
ada.on("snapshot", attack);

let hit;
ada.on("strike", (strike) => (hit ??= strike.source === ada.id && strike.amount ? strike : undefined));
await ada.until(() => hit);

console.log(`Ada's ${hit.ability} did ${hit.amount} damage.`);
console.log("Draw her at", ada.view.position(ada.id));
ada.leave();
