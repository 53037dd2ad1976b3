"""The reply cache: one SQLite file that any number of runs can share."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager

from eval_ud.errors import EvalUDError
from eval_ud.files import cache_folder
from eval_ud.models.backend import Reply
from eval_ud.prompting.questions import Prompt

FORMAT = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS replies (
    key TEXT PRIMARY KEY, text TEXT NOT NULL, outcome TEXT NOT NULL, detail TEXT NOT NULL,
    prompt_tokens INTEGER
);
CREATE TABLE IF NOT EXISTS exported (key TEXT, file TEXT, PRIMARY KEY (key, file));
PRAGMA user_version = {FORMAT};
COMMIT;
"""


def key_of(identity: Mapping[str, object], prompt: Prompt) -> str:
    """64 characters that stand for everything that can change a reply."""
    return hashlib.sha256(json.dumps([identity, prompt], sort_keys=True).encode()).hexdigest()


class ReplyCache:
    """Replies by key. Failures are never stored, so that a later run asks again."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def get(self, key: str) -> Reply | None:
        query = "SELECT text, outcome, detail, prompt_tokens FROM replies WHERE key = ?"
        row = self._database.execute(query, (key,)).fetchone()
        return Reply(*row) if row else None

    def put(self, replies: Mapping[str, Reply]) -> None:
        """Store replies for good. The first reply to a prompt stays."""
        rows = [(key, *reply) for key, reply in replies.items() if reply.outcome != "failed"]
        with self._database:
            self._database.executemany("INSERT OR IGNORE INTO replies VALUES (?, ?, ?, ?, ?)", rows)

    def note_export(self, keys: Iterable[str], file: str) -> None:
        """Remember which keys went into a batch file, so that its results can be checked."""
        with self._database:
            self._database.execute("DELETE FROM exported WHERE file = ?", (file,))
            rows = ((key, file) for key in keys)
            self._database.executemany("INSERT INTO exported VALUES (?, ?)", rows)

    def exports(self) -> dict[str, set[str]]:
        """The keys of each batch file."""
        files: dict[str, set[str]] = {}
        for key, file in self._database.execute("SELECT key, file FROM exported"):
            files.setdefault(file, set()).add(key)
        return files


@contextmanager
def open_cache() -> Iterator[ReplyCache]:
    """The user's cache. It keeps SQLite's rollback journal: WAL would fail on a network disk."""
    path = cache_folder() / "replies.sqlite"
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with closing(sqlite3.connect(path, timeout=60)) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise EvalUDError(f"{path} was written by a later eval-ud. Upgrade this one.")
            if version < FORMAT:
                database.executescript(_SCHEMA)
            yield ReplyCache(database)
    except sqlite3.Error as error:
        raise EvalUDError(
            f"Cannot use the reply cache {path}: {error}. Nothing that it holds was lost by this. "
            "If the disk is full, free some space or point EVAL_UD_CACHE to a copy elsewhere, "
            "then run the same command to resume."
        ) from error
