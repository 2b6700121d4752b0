"""The JSON Schema of a save: `python -m rftg_tui.saves.schema > docs/save.schema.json`."""

from typing import Any

import msgspec

from rftg_tui.saves.format import Save
from rftg_tui.saves.jsontext import json_block


def schema() -> dict[str, Any]:
    generated = msgspec.json.schema(Save)
    generated["$defs"]["Save"]["oneOf"] = [{"required": ["players"]}, {"required": ["position"]}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **generated}


if __name__ == "__main__":
    print(json_block(schema()))
