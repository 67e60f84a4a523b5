import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from warhost.cli.options import AsJson, seconds_from
from warhost.cli.output import print_json
from warhost.core.errors import UserError

if TYPE_CHECKING:
    from warhost_protocol.tokens import Key

SigningKey = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="A private key in PEM format. Without it, WARHOST_TOKEN_SECRET signs."
    ),
]


def token(
    character: Annotated[str, typer.Argument(help="The name that others see.")],
    account: Annotated[
        str | None, typer.Option(help="Whose character it is. By default, its name.")
    ] = None,
    player_class: Annotated[str | None, typer.Option("--class", help="Such as tank.")] = None,
    lasts: Annotated[str, typer.Option(help="Such as 90s, 15m or 7d.")] = "1h",
    key: SigningKey = None,
    count: Annotated[
        int, typer.Option(min=1, max=100_000, help="So many, numbered, one to a line.")
    ] = 1,
    as_json: AsJson = False,
) -> None:
    """Sign a token with which a player can join."""
    from warhost_protocol.tokens import TokenError, sign

    if not (keys := keys_from([key] if key else [], private=True)):
        raise UserError("give --key FILE, or set WARHOST_TOKEN_SECRET as the shard has it")
    lasts_s = seconds_from(lasts, "--lasts")
    names = [character] if count == 1 else [f"{character} {it + 1}" for it in range(count)]
    try:
        tokens = [sign(keys[0], account or it, it, player_class, lasts_s) for it in names]
    except TokenError as error:
        raise UserError(str(error)) from None
    if as_json:
        print_json({"tokens": tokens})
    else:
        print(*tokens, sep="\n")


def keys_from(files: list[Path], *, private: bool) -> list["Key"]:
    """Those in the files, and then any WARHOST_TOKEN_SECRET."""
    secret = os.environ.get("WARHOST_TOKEN_SECRET", "").strip()
    if not (files or secret):
        return []
    from warhost_protocol.tokens import TokenError, key_from, secret_key

    try:
        keys = [key_from(it, private=private) for it in files]
        return [*keys, secret_key(secret)] if secret else keys
    except TokenError as error:
        raise UserError(str(error)) from None
