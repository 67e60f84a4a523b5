"""Whom a `join` is from, and whether they may come in."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from warhost.shard.roster import hashed
from warhost.storage.characters import key_for
from warhost_protocol import VERSION
from warhost_protocol.messages import Close, Join

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key


class TurnedAwayError(Exception):
    def __init__(
        self, code: str, message: str, close: Close | None = Close.NOT_ALLOWED, **more: str
    ) -> None:
        self.code, self.message, self.close, self.more = code, message, close, more


class Login(NamedTuple):
    key: str
    name: str
    account: str | None
    player_class: str | None


def identify(join: Join, may_be_guest: bool, keys: Sequence["Key"]) -> Login | None:
    """None for one that resumes."""
    if join.protocol not in (None, VERSION):
        raise TurnedAwayError("bad_protocol", f"this shard speaks protocol {VERSION}")
    if join.resume is not None:
        return None
    if join.token is not None:
        return _bearer(join.token, join.player_class, keys)
    _check_account(None, may_be_guest)
    return Login(key_for(None, ""), join.name or "", None, join.player_class)


def unknown_resume() -> TurnedAwayError:
    advice = "that player has left the world; join without `resume`"
    return TurnedAwayError("unknown_resume", advice, None)


def check_resume(
    resume: str, issued: Sequence[str], account: str | None, may_be_guest: bool
) -> None:
    if hashed(resume) not in issued:
        raise unknown_resume()
    if hashed(resume) != issued[-1]:  # told that it was unknown, it would log in over the other
        raise TurnedAwayError("replaced", "this player has logged in since", Close.REPLACED)
    _check_account(account, may_be_guest)


def _check_account(account: str | None, may_be_guest: bool) -> None:
    if account is None and not may_be_guest:
        advice = "this shard takes no guests from here; send a `token`"
        raise TurnedAwayError("token_required", advice)


def _bearer(token: str, chosen_class: str | None, keys: Sequence["Key"]) -> Login:
    if not keys:
        raise TurnedAwayError("bad_token", "this shard was started with no key for tokens")
    from warhost_protocol import tokens  # slow to import, and loaded by now if there are keys

    try:
        claims = tokens.verify(token, keys)
    except tokens.TokenError as error:
        code = "token_expired" if isinstance(error, tokens.ExpiredError) else "bad_token"
        raise TurnedAwayError(code, f"the token was refused: {error}") from None
    key = key_for(claims.account, claims.character)
    return Login(key, claims.character, claims.account, claims.player_class or chosen_class)
