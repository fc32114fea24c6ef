"""From the bytes of a text file or a pipe to text."""

# With more to choose from, a short Norwegian text is sometimes taken for Baltic or Mac text.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")


def decode(data: bytes) -> str | None:
    """The text without its byte order mark, or None if the bytes are no text."""
    import chardet  # slow to load

    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    return data.decode(encoding, "replace") if encoding else None
