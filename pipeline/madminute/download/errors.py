"""The error of a failed download, and the advice that several causes share."""

SHARING_ADVICE = "Share the file with “Anyone with the link”, and copy the link again."
TRUNCATED_REASON = "the reply was cut off. Try again."
INVALID_URL_REASON = "its URL under [pull] is not valid. Copy the link again."


class FetchError(Exception):
    """The cause of a failed download, worded to follow a colon. It never contains a URL's path or query."""
