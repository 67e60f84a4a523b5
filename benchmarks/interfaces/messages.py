"""One of each message that a client may send."""

from typing import Any, get_args

from benchmarks.interfaces.timings import require_all
from warhost_client import Client
from warhost_protocol.messages import Input

Message = dict[str, Any]


def inputs_of(giver: str, friend: int, start: tuple[float, float]) -> dict[str, Message]:
    spot = dict(zip("xy", start, strict=True))
    inputs: dict[str, Message] = {
        "talk": {"giver": giver},
        "quest": {"do": "accept", "id": 0},
        "move": spot,
        "stop": {},
        "use": {"target": friend, "ability": "mend"},
        "party": {"do": "invite", "player": friend},
        "say": {"text": "To the bridge!"},
        "ping": spot,
        "leave": {},
    }
    require_all("messages", (it.model_fields["type"].default for it in get_args(Input)), inputs)
    return inputs


async def send(client: Client, kind: str, fields: Message) -> None:
    """And wait until it is taken. If no quest is on offer, it is the refusal that is timed."""
    if kind == "leave":
        client.leave()
        return
    if kind == "quest" and client.told and client.told["offers"]:
        fields = fields | {"id": client.told["offers"][0]["id"]}
    seq = client.send(kind, **fields)
    await client.until(lambda: client.entities.ack == seq)
    if kind != "quest" and (errors := [it for it in client.errors if it.get("seq") == seq]):
        raise RuntimeError(f"{kind} was refused: {errors}")
