"""Reading users' files and writing ours: the one place where bytes become text."""

import gzip
import json
import os
import secrets
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from io import BufferedIOBase
from itertools import islice
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from eval_ud.errors import InputError

# The largest file in UD is under half of this.
MAX_BYTES = 2**30
_PIECE = 2**20


def cache_folder() -> Path:
    """The user's cache folder for this program, or `EVAL_UD_CACHE`. It may not exist yet."""
    return Path(os.environ.get("EVAL_UD_CACHE") or user_cache_path("eval-ud")).expanduser()


def read_text(path: Path) -> str:
    r"""The text of a UTF-8 file, gzipped if named `.gz`, without BOM and with `\n` line ends.

    Split it with `split("\n")`: `splitlines()` also breaks at characters that words may hold.
    """
    try:
        if path.is_fifo():  # A second reading, such as the validator's, would find it empty.
            raise InputError(path, None, "is a pipe, which can be read only once. Name a file.")
        with gzip.open(path) if _is_gzip(path) else path.open("rb") as stream:
            data = bounded(stream, path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(path, None, f"broken gzip archive ({error}).") from error
    except OSError as error:
        raise InputError(path, None, f"cannot be read: {error.strerror}.") from error
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(path, line, "the file is not UTF-8. Convert it to UTF-8.") from error
    # Files that were joined end to end keep their BOMs, at the starts of lines.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\n\ufeff", "\n")


def read_normalized(path: Path) -> str:
    """As `read_text`, in NFC: for a file whose words are compared with those of others."""
    return unicodedata.normalize("NFC", read_text(path))


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each object of a JSON Lines file, with its line number. Blank lines are passed over."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            fault = str(getattr(error, "msg", error)).removesuffix(" at").removesuffix(" starting")
            raise InputError(
                path, number, f"expected one JSON object per line ({fault})."
            ) from error
        if not isinstance(record, dict):
            raise InputError(path, number, "expected one JSON object per line.")
        yield number, record


def stored(path: Path, content: str | bytes) -> bytes:
    """What a file with this content holds. Text is in UTF-8, and gzipped if named `.gz`."""
    if isinstance(content, bytes):
        return content
    # A file name or a reply may hold lone surrogates, which UTF-8 cannot encode.
    data = content.encode(errors="backslashreplace")
    return gzip.compress(data, mtime=0) if _is_gzip(path) else data


def write_file(path: Path, content: str | bytes) -> None:
    """Write a file whole or not at all. A link stays, and its target is written."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    try:
        with writing(path):
            draft.write_bytes(stored(path, content))
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Have a failure in the block name this path, and not some draft of it."""
    try:
        yield
    except OSError as error:
        error.filename, error.filename2 = str(path), None
        raise


def bounded(stream: BufferedIOBase, path: Path) -> bytes:
    """All that the stream holds, which `path` names. Raises `InputError` past `MAX_BYTES`."""
    # In pieces, since one large read would reserve the whole limit.
    data = b"".join(islice(iter(partial(stream.read, _PIECE), b""), MAX_BYTES // _PIECE + 1))
    if len(data) > MAX_BYTES:
        raise InputError(path, None, f"holds more than {MAX_BYTES >> 20} MiB. Split it.")
    return data


def _is_gzip(path: Path) -> bool:
    return path.suffix.lower() == ".gz"
