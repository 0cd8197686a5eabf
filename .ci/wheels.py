"""Fail unless every dependency, at the version that pip would pick, has a wheel for each system that we support.

pip takes the newest version even if it must be compiled. So the dependencies are resolved twice for each system: once
as pip would, and once from wheels alone. The two must agree, and the constraints file must also resolve from wheels.
Needs `uv` in this Python's environment.
"""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
CONSTRAINTS = Path(__file__).with_name("constraints.txt")
SYSTEMS = {
    "Windows x64": "x86_64-pc-windows-msvc",
    "macOS 13 on Intel": "x86_64-apple-darwin",
    "macOS 13 on Apple silicon": "aarch64-apple-darwin",
    "Linux x64": "x86_64-manylinux_2_28",
}
# The oldest that we support, and a recent one.
PYTHONS = ("3.11", "3.14")


def resolve_dependencies(platform: str, python: str, *options: str) -> subprocess.CompletedProcess[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate", str(PROJECT)]
    command += ["--python", sys.executable, "--python-platform", platform, "--python-version", python, *options]
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def find_missing_wheels(platform: str, python: str) -> str | None:
    picked = resolve_dependencies(platform, python)
    from_wheels = resolve_dependencies(platform, python, "--only-binary", ":all:")
    pinned = resolve_dependencies(platform, python, "--only-binary", ":all:", "--constraint", str(CONSTRAINTS))
    for attempt in (picked, from_wheels, pinned):
        if attempt.returncode:
            return attempt.stderr.strip()
    without_wheels = set(picked.stdout.split()) - set(from_wheels.stdout.split())
    return f"no wheel for {', '.join(sorted(without_wheels))}" if without_wheels else None


def main() -> int:
    status = 0
    for system, platform in SYSTEMS.items():
        for python in PYTHONS:
            problem = find_missing_wheels(platform, python)
            print(f"{system}, Python {python}: {problem or 'all wheels'}")
            if problem:
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
