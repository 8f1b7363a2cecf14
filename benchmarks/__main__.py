"""Run the benchmarks and print their tables: ``python -m benchmarks [PART ...]``.

Each module here is a part. The default is ``goals``.
"""

import importlib
import os
import platform
import sys
from importlib.metadata import version

from benchmarks.timing import table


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
    main(sys.argv[1:] or ["goals"])
