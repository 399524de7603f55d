"""Checks a dashboard's fields against Grafana's own models, and prints its queries as
Prometheus rules, for promtool to parse."""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.cog.plugins import register_default_plugins
from grafana_foundation_sdk.models.dashboard import Dashboard


def lost(written: object, read: object, path: str) -> Iterator[str]:
    """The paths of the values that the models dropped, as they do any that they do not know."""
    if isinstance(written, dict) and isinstance(read, dict):
        for key, value in written.items():
            yield from lost(value, read.get(key), f"{path}.{key}")
    elif isinstance(written, list) and isinstance(read, list):
        for index, (value, kept) in enumerate(zip(written, read, strict=True)):
            yield from lost(value, kept, f"{path}[{index}]")
    elif written != read:
        yield path


def main(file: Path) -> None:
    register_default_plugins()
    text = file.read_text(encoding="utf-8")
    dashboard = json.loads(text)
    read = json.loads(JSONEncoder().encode(Dashboard.from_json(json.loads(text))))
    if unknown := list(lost(dashboard, read, file.name)):
        sys.exit("Not in Grafana's models: " + ", ".join(unknown))
    rules = [
        {
            "record": f"panel_{panel['id']}:{target['refId']}",
            "expr": re.sub(r"\$__(rate_interval|range)\b", "5m", target["expr"]),
        }
        for panel in dashboard["panels"]
        for target in panel.get("targets", [])
    ]
    print(json.dumps({"groups": [{"name": "dashboard", "rules": rules}]}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
