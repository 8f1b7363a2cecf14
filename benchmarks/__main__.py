"""Run the benchmarks and print their tables: ``python -m benchmarks [PART ...]``."""

import importlib
import os
import platform
import sys
from importlib.metadata import version

ENGINE = ["diffusion", "classification", "selection", "series", "reading", "scale", "commands"]
PARTS = [*ENGINE, "interaction", "classroom"]


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 0.9995 else f"{1e3 * seconds:.3g} ms"


def table(rows):
    peer = "fastest peer | its later calls | ratio, first | ratio, later"
    yield f"| work | first call | later calls | {peer} | goal | note |"
    yield "|---" * 9 + "|"
    for row in rows:
        cells = [row.work, duration(row.first), duration(row.later), row.peer, "", "", "", ""]
        if row.peer:
            ratio = row.peer_later / row.later
            cells[4:7] = (
                duration(row.peer_later),
                f"{row.peer_first / row.first:.1f}",
                f"{ratio:.1f}",
            )
            cells[7] = (
                f"{row.goal:.2g}, {'met' if ratio >= row.goal else '**missed**'}"
                if row.goal
                else ""
            )
        yield f"| {' | '.join(cells)} | {row.note} |"


def main(parts):
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "jupyterlab"))
    machine = f"{os.cpu_count()} cores, {platform.machine()}"
    print(f"{machine}, Python {platform.python_version()}, {libraries}")
    for part in parts:
        module = importlib.import_module(f"benchmarks.{part}")
        print(f"\n## {part.capitalize()}\n")
        for line in module.lines() if hasattr(module, "lines") else table(module.run()):
            print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or PARTS)
