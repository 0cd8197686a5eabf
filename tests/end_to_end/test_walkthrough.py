import os
import re
import shlex
import subprocess
from pathlib import Path

from support.factories import CLI_PATH, ROOT, extract_page_texts, run_cli
from support.word import read_word_tables, write_word_manuscript


def run_command(command):
    """Return the exit code and output of `command`. The CLI runs in-process unless `MADMINUTE` is set."""
    if command.startswith("madminute ") and "MADMINUTE" not in os.environ:
        result = run_cli(*shlex.split(command)[1:])
        return result.exit_code, result.stdout
    environment = os.environ | {"PATH": f"{Path(CLI_PATH).parent}{os.pathsep}{os.environ['PATH']}"}
    process = subprocess.run(command, shell=True, env=environment, capture_output=True, encoding="utf-8")
    return process.returncode, process.stdout


def test_each_command_in_the_walkthrough_prints_what_the_manual_shows():
    text = (ROOT / "docs/walkthrough.md").read_text(encoding="utf-8")
    steps = "".join(re.findall(r"```console\n(.*?)```", text, re.DOTALL)).split("\n$ ")
    [chapter] = re.findall(r"```text\n(.*?)```", text, re.DOTALL)
    assert len(steps) > 10
    for step in steps:
        command, *expected_lines = step.removeprefix("$ ").strip().splitlines()
        if command.startswith("cd "):
            os.chdir(command[3:])
            write_word_manuscript("chapter.docx", *chapter.splitlines())
            continue
        exit_code, output = run_command(command)
        assert exit_code == any(": error" in line for line in expected_lines), (command, output)
        assert [line for line in expected_lines if line not in output.splitlines()] == []
    assert read_word_tables("chapter.docx")[0][-1] == ["Stechkin", "9mmM", "2", "1", "3", "92"]
    for errata in (Path("errata.md").read_text(encoding="utf-8"), " ".join(extract_page_texts("errata.pdf"))):
        assert "Mad Minute is now 92, not 68." in errata
        assert re.search(r"page \d+, card \d+", errata)
    assert "Luger" not in extract_page_texts(Path("reprint/cards.pdf"))[0]
