from dataclasses import asdict

import typer

from warhost.cli.options import AsJson, Settings, World, params_from
from warhost.cli.output import print_json


def check(world: World = "greenvale", settings: Settings = None, as_json: AsJson = False) -> None:
    """List every mistake in a world, with its file and line."""
    from warhost.content.compiled import load_content
    from warhost.core.errors import UserError

    try:
        defined = load_content(world, params_from(settings)).definition
    except UserError as error:
        if not as_json:
            raise
        print_json({"errors": error.details(), "warnings": []})
        raise typer.Exit(1) from None
    if as_json:
        print_json({"errors": [], "warnings": [asdict(each) for each in defined.warnings]})
        return
    for warning in defined.warnings:
        print(f"{warning.file}:{warning.line}: warning: {warning.message}")
    print(f"{defined.header.name} has no mistakes.")
