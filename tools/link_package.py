"""Makes this Python import tickproof from the source tree, entry points and all."""

import re
import site
from pathlib import Path

import tomllib

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    version = re.findall(r"tickproof VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
    packages = Path(site.getsitepackages()[0])
    (packages / "tickproof.pth").write_text(f"{ROOT / 'python'}\n")
    info = packages / "tickproof.dist-info"
    info.mkdir(exist_ok=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: tickproof\nVersion: {version}\n")
    lines = []
    for group, points in project.get("entry-points", {}).items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
