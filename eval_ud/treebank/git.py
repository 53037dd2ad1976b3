"""Versions that live in git: `PATH@GITREF`, and UD releases such as `UD_Turkish-BOUN@r2.8`."""

import hashlib
import os
import re
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import MAX_BYTES, cache_folder

REPOSITORIES = "https://github.com/UniversalDependencies"

_LINK = "120000"  # The mode of a symbolic link.
_RELEASE = re.compile(r"(UD_[\w-]+)@(\w[\w./-]*)")
_TAG = re.compile(r"r\d+(\.\d+)+")  # A release never changes, so it is fetched once.


_Names = Callable[[str], bool]


def checkout(version: str, wanted: _Names, needed: _Names) -> Path | None:
    """A copy, in the cache, of the file or folder that the version names; None if it names none.

    Of a folder, the files directly in it whose names are `wanted` are copied. Links are followed,
    and one that leads to no file is an error if it is `needed`. The path and the ref may hold `@`.
    """
    copy = partial(_copy, version, wanted, needed)
    for at in reversed([place for place, letter in enumerate(version) if letter == "@"]):
        path, ref = Path(version[:at]).expanduser().resolve(), version[at + 1 :]
        if ref and path.exists():
            return copy(path, ref)
    if release := _RELEASE.fullmatch(version):
        return copy(_fetch(version, release[1], release[2]), "fetched")
    name, _, ref = version.rpartition("@")
    path = Path(name).expanduser().resolve()
    # A file or folder that has since been renamed or deleted.
    if ref and any((each / ".git").exists() for each in path.parents):
        return copy(path, ref)
    return None


def _copy(version: str, wanted: _Names, needed: _Names, path: Path, ref: str) -> Path:
    # Only git knows what the path was at that ref, so it is asked from a folder that exists now.
    folder = next(each for each in (path, *path.parents) if each.is_dir())
    name = path.relative_to(folder).as_posix()
    listing = _git(version, folder, "ls-tree", "-lz", "--end-of-options", ref, name, f"{name}/")
    files, single = {}, False
    # Each entry is: mode, type, hash, size and name.
    for entry in filter(None, os.fsdecode(listing).split("\0")):
        facts, _, found = entry.partition("\t")
        (mode, kind, blob, size), file = facts.split(), PurePosixPath(found).name
        if kind != "blob" or not ((single := found == name) or wanted(file)):
            continue
        if mode == _LINK:
            query = os.fsencode(f"{ref}:./{found}\n")
            answer = _git(
                version, folder, "cat-file", "--batch-check", "--follow-symlinks", given=query
            )
            blob, kind, size, *_ = [*os.fsdecode(answer).split(), ""]
        if kind == "blob":
            if int(size) > MAX_BYTES:
                raise InputError(version, None, f"{file} holds more than {MAX_BYTES >> 20} MiB.")
            files[file] = blob
        elif needed(file):
            raise InputError(version, None, f"{file} is a link to no file of the repository.")
    if not files:
        raise InputError(version, None, f"no treebank file is there at {ref}.")

    def fill(draft: Path) -> None:
        for file, blob in files.items():
            (draft / file).write_bytes(_git(version, folder, "cat-file", "blob", blob))

    return _cached("versions", repr(files), fill) / (path.name if single else "")


def _fetch(version: str, name: str, ref: str) -> Path:
    """A bare repository in which `fetched` is that ref of the treebank's repository."""
    source = f"{(os.environ.get('EVAL_UD_REPOSITORIES') or REPOSITORIES).rstrip('/')}/{name}"
    if Path(source).exists():
        source = str(Path(source).resolve())
    fetch = ("fetch", "--quiet", "--depth=1", "--end-of-options", source, f"+{ref}:refs/fetched")

    def fill(draft: Path) -> None:
        _git(version, draft, "init", "--quiet", "--bare")
        _git(version, draft, *fetch)

    repository = _cached("repositories", f"{source} {ref}", fill)
    if not _TAG.fullmatch(ref):
        _git(version, repository, *fetch)
    return repository


def _cached(kind: str, key: str, fill: Callable[[Path], None]) -> Path:
    """The cache's folder for a key. It appears whole or not at all."""
    folder = cache_folder() / kind / hashlib.sha256(os.fsencode(key)).hexdigest()[:32]
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent, prefix=".") as scratch:
            (draft := Path(scratch, "draft")).mkdir()
            fill(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():  # Otherwise another run was quicker.
                    raise
    return folder


def _git(version: str, folder: Path, *arguments: str, given: bytes = b"") -> bytes:
    # A git hook sets these two, and they would override the folder.
    inherited = {k: v for k, v in os.environ.items() if k not in ("GIT_DIR", "GIT_WORK_TREE")}
    try:
        done = subprocess.run(
            ["git", "--literal-pathspecs", "-C", folder, *arguments],
            capture_output=True,
            input=given,
            env=inherited | {"GIT_TERMINAL_PROMPT": "0"},
            check=False,
        )
    except FileNotFoundError:
        raise EvalUDError(f"{version} needs git, which is not installed.") from None
    if done.returncode:
        said = " ".join(done.stderr.decode(errors="replace").split())
        raise InputError(version, None, f"git cannot give this version: {_without_logins(said)}")
    return done.stdout


def _without_logins(text: str) -> str:
    return re.sub(r"://[^/\s]*@", "://", text)
