"""Waiting for a condition in a page."""

import time

TIMEOUT_SECONDS = 30


def wait_until_true(page, expression, arg=None):
    """Older Playwright's `wait_for_function` retries with `eval`, which our Content Security Policy forbids."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not page.evaluate(expression, arg):
        assert time.monotonic() < deadline, expression
        page.wait_for_timeout(20)
