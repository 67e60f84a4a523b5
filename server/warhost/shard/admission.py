"""Whom a `join` is from, and whether they may come in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from warhost.shard.roster import Avatar, Character, Roster
from warhost_protocol import VERSION
from warhost_protocol.messages import Close, Join

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key


class TurnedAwayError(Exception):
    def __init__(self, code: str, message: str, close: Close | None = Close.NOT_ALLOWED) -> None:
        self.code, self.message, self.close = code, message, close


class Newcomer(NamedTuple):
    name: str
    player_class: str | None
    character: Character | None


def identify(
    join: Join, may_be_guest: bool, keys: Sequence["Key"], roster: Roster
) -> Avatar | Newcomer:
    if join.protocol not in (None, VERSION):
        raise TurnedAwayError("bad_protocol", f"this shard speaks protocol {VERSION}")
    who: Avatar | Newcomer | None
    if join.resume is not None:
        if (who := roster.by_resume.get(join.resume)) is None:
            advice = "that player has left the world; join without `resume`"
            raise TurnedAwayError("unknown_resume", advice, None)
        if join.resume != who.resume:  # told that it was unknown, it would log in over the other
            raise TurnedAwayError("replaced", "this player has logged in since", Close.REPLACED)
    elif join.token is not None:
        who = _bearer(join.token, join.player_class, keys, roster)
    else:
        who = Newcomer(join.name or "", join.player_class, None)
    if who.character is None and not may_be_guest:
        raise TurnedAwayError(
            "token_required", "this shard takes no guests from here; send a `token`"
        )
    return who


def _bearer(
    token: str, chosen_class: str | None, keys: Sequence["Key"], roster: Roster
) -> Avatar | Newcomer:
    if not keys:
        raise TurnedAwayError("bad_token", "this shard was started with no key for tokens")
    from warhost_protocol import tokens  # slow to import, and loaded by now if there are keys

    try:
        claims = tokens.verify(token, keys)
    except tokens.TokenError as error:
        code = "token_expired" if isinstance(error, tokens.ExpiredError) else "bad_token"
        raise TurnedAwayError(code, f"the token was refused: {error}") from None
    character = claims.account, claims.character
    newcomer = Newcomer(claims.character, claims.player_class or chosen_class, character)
    return roster.by_character.get(character, newcomer)
