import asyncio
import sys

from warhost_client import join


async def main(url: str) -> None:
    async with join(url, "Ada", player_class="ranged") as ada:
        ada.on("news", lambda news: print(f"{news['giver']}: {news['text']}"))
        hits: list[dict[str, object]] = []
        while not hits:
            if ada.enemies() and ada.me["intent"] == "idle":
                ada.use(ada.enemies()[0]["id"])
            strikes = (await ada.next("snapshot"))["strikes"]
            hits = [it for it in strikes if it["source"] == ada.id and it["amount"]]
        print(f"Ada's {hits[0]['ability']} did {hits[0]['amount']} damage.")
        print("Draw her at", ada.position(ada.id))


asyncio.run(main(sys.argv[1]))  # ws://127.0.0.1:8000/ws
