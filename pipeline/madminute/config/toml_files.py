"""Reading a settings or theme file, and reporting its errors as `bad-setting` findings."""

import re
import tomllib
from pathlib import Path
from typing import Any

from madminute.findings import output_codes
from madminute.findings.errors import MadminuteError
from madminute.findings.finding import Finding, SourceLocation, create_finding
from madminute.findings.messages import redact_urls


def read_toml_file(path: Path, display_path: str) -> tuple[str, dict[str, Any]]:
    """Return the text of `path` and its parsed table, or raise `MadminuteError` with a finding at `display_path`."""
    try:
        text = path.read_text(encoding="utf-8-sig")
        return text, tomllib.loads(text)
    except UnicodeDecodeError:
        line_number, reason, hint = None, "The file is not UTF-8 text.", "Save it again as UTF-8."
    except tomllib.TOMLDecodeError as error:
        # tomllib reports the line number only in its message, and omits it for an error at the end of the file.
        line_match = re.search(r"line (\d+)", str(error))
        line_number = int(line_match[1]) if line_match else len(text.splitlines())
        reason = f"This cannot be read: {error}."
        hint = 'Write each setting once, as name = "value", with straight quotation marks and / in paths.'
    raise create_settings_error(create_setting_finding(SourceLocation(display_path, line=line_number), reason, hint))


def create_setting_finding(location: SourceLocation, reason: str, hint: str) -> Finding:
    return create_finding(output_codes.BAD_SETTING(reason=redact_urls(reason), hint=hint), location)


def create_settings_error(*findings: Finding) -> MadminuteError:
    return MadminuteError(f"{findings[0].file} has a mistake.", findings)
