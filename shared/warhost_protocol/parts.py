"""A message too long for one frame goes as `part` messages, whose texts join to make it."""

from pydantic_core import to_json

LARGEST_FRAME = 65_000
CHARACTERS = 16_000  # none takes more than four bytes, escaped or not


def split(message: bytes) -> list[bytes]:
    if len(message) <= LARGEST_FRAME:
        return [message]
    text = message.decode()
    return [
        to_json(
            {
                "type": "part",
                "text": text[at : at + CHARACTERS],
                "more": at + CHARACTERS < len(text),
            }
        )
        for at in range(0, len(text), CHARACTERS)
    ]
