from typing import Annotated

import typer

from warhost.cli.options import AsJson, SigningKey, keys_from, seconds_from
from warhost.cli.output import print_json
from warhost.core.errors import UserError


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
