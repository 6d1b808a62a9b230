"""Runs the named parts, by default the comparison with the peers."""

import argparse
import platform
from importlib import import_module

from core.numerics.threads import thread_count

PARTS = [
    "peers",
    "models",
    "classification",
    "tables",
    "accuracy",
    "agreement",
    "encodings",
    "limits",
    "scaling",
    "browser",
    "browser_scaling",
    "classroom",
]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("parts", nargs="*", default=["peers"], help=f"any of {', '.join(PARTS)}, or all")
chosen = parser.parse_args().parts
if unknown := set(chosen) - {*PARTS, "all"}:
    parser.error(f"no part called {', '.join(unknown)}")
print(f"{platform.machine()}, {thread_count()} threads, Python {platform.python_version()}")
for part in PARTS if "all" in chosen else chosen:
    print(f"\n## {part}\n")
    import_module(f"benchmarks.{part}").main()
