"""`make bench`: run the benchmarks, and print their results as Markdown tables."""

import argparse
import os
import tempfile
from pathlib import Path

import growth
import ratios

BENCHMARKS = {
    "peers": ratios.benchmark_peers,
    "outputs": ratios.benchmark_outputs,
    "images": ratios.benchmark_images,
    "output-growth": growth.benchmark_outputs,
    "command-growth": growth.benchmark_commands,
    "project-growth": growth.benchmark_projects,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=BENCHMARKS, help="Default: all.")
    parser.add_argument("--seed", type=int, default=2027)
    parser.add_argument("--rounds", type=int, default=3, help="Default: 3. The growth parts run each job once.")
    parser.add_argument("--weapons", type=int, default=500, help="Default: 500. Every other size is in proportion.")
    arguments = parser.parse_args()
    for name in [arguments.part] if arguments.part else BENCHMARKS:
        with tempfile.TemporaryDirectory() as directory:
            os.environ["MADMINUTE_CACHE"] = str(Path(directory, ".cache"))
            BENCHMARKS[name](Path(directory), arguments.seed, arguments.weapons, arguments.rounds)
        print()
