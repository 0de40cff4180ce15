"""Joins JavaScript modules into one, as a widget and an exported page can load only one."""

import re
from pathlib import Path

HOSTS_DIRECTORY = Path(__file__).parent
IMPORT_PATTERN = re.compile(r'^import \{[^}]*\} from "(\.[^"]+)";\n', re.M)


def bundle_modules(entry_name: str) -> str:
    """Return a module of hosts/ after all that it imports. They share one scope, so no two of them
    may declare the same name."""
    sources: dict[Path, str] = {}

    def add_module(path: Path) -> None:
        source = path.read_text(encoding="utf-8")
        for relative_name in IMPORT_PATTERN.findall(source):
            add_module((path.parent / relative_name).resolve())
        sources[path] = IMPORT_PATTERN.sub("", source)

    add_module(HOSTS_DIRECTORY / entry_name)
    return "\n".join(sources.values())
