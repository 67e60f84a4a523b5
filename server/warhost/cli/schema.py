import json


def schema() -> None:
    """Print a JSON Schema of world files, for your editor."""
    from warhost.lab.editor_schema import world_schema

    print(json.dumps(world_schema(), indent=1))
