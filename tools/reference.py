"""Fills the parameter tables of the docs from `tickproof mechanics --json`.

A table goes between the lines `<!-- reference: KEY -->` and `<!-- end -->`. KEY is a mechanic's
key, or one of settings, level, actor, input and expect.
"""

import argparse
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# An inner marker ends the match, so that a missing end cannot swallow the text up to the next one.
BLOCK = re.compile(
    r"^(<!-- reference: (\S+) -->\n)((?:(?!<!-- reference: ).*\n)*?<!-- end -->$)?", re.MULTILINE
)

Entry = dict[str, Any]


def load_entries() -> dict[str, Entry]:
    command = [str(Path(sys.executable).with_name("tickproof")), "mechanics", "--json"]
    listing = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return {entry["key"]: entry for entry in listing["tables"]}


def as_toml(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(as_toml, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {as_toml(item)}' for key, item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False).removesuffix(".0")


def table(header: list[str], rows: list[list[str]]) -> list[str]:
    """No lines if there are no rows."""
    cells = [[cell.replace("|", r"\|") for cell in row] for row in [header, *rows]]
    lines = [f"| {' | '.join(row)} |" for row in cells]
    return [lines[0], "|" + "---|" * len(header), *lines[1:], ""] if rows else []


def parameter_row(parameter: Entry) -> list[str]:
    if parameter["default"] is None:
        default = f"*{'required' if parameter['required'] else 'optional'}: {parameter['type']}*"
    else:
        default = f"`{as_toml(parameter['default'])}`"
    return [f"`{parameter['name']}`", default, *(parameter[k] for k in ("unit", "range", "doc"))]


def markdown(entry: Entry) -> str:
    header = ["Default", "Unit", "Range", "Meaning"]
    lines = table(["Key", *header], [parameter_row(one) for one in entry["parameters"]])
    others = [[f"press `{press['name']}`", "", press["doc"]] for press in entry["presses"]]
    for event in entry["events"]:
        details = ", ".join(f"`{detail}`" for detail in event["details"])
        others.append([f"event `{event['kind']}`", details, event["doc"]])
    others += [
        [f"`{column['path']}`", column["unit"], column["doc"]] for column in entry["columns"]
    ]
    lines += table(["Press, event or column", "Details or unit", "Meaning"], others)
    for press in entry["presses"]:
        rows = [parameter_row(one) for one in press["parameters"]]
        lines += table([f"Key of press `{press['name']}`", *header], rows)
    return "\n".join(["", *lines, ""])


def filled(page: Path, entries: dict[str, Entry]) -> str:
    def fill(block: re.Match[str]) -> str:
        opening, key, rest = block.groups()
        if key not in entries:
            raise SystemExit(f"{page}: no mechanic or table is named '{key}'")
        if rest is None:
            raise SystemExit(f"{page}: the table of '{key}' has no <!-- end --> line")
        return f"{opening}{markdown(entries[key])}<!-- end -->"

    return BLOCK.sub(fill, page.read_text(encoding="utf-8"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", type=Path, help="default: every page under docs/")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if any is stale")
    arguments = parser.parse_args()
    entries = load_entries()
    stale = False
    for page in arguments.pages or sorted((ROOT / "docs").rglob("*.md")):
        text = filled(page, entries)
        if text == page.read_text(encoding="utf-8"):
            continue
        if arguments.check:
            stale = True
            print(f"{page} is stale; run .venv/bin/python tools/reference.py")
        else:
            page.write_text(text, encoding="utf-8")
            print(f"updated {page}")
    return int(stale)


if __name__ == "__main__":
    sys.exit(main())
