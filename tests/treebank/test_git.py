import shutil
import subprocess

import pytest

from eval_ud.errors import InputError
from eval_ud.treebank import read
from tests.helpers import plain, write


def git(folder, *arguments):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, capture_output=True)


def commit(folder, text, tag=None):
    write(folder / "xx_a-ud-test.conllu", plain(text))
    git(folder, "add", ".")
    git(folder, "commit", "-m", text)
    if tag:
        git(folder, "tag", tag)


@pytest.fixture
def repository(tmp_path):
    folder = tmp_path / "my @ trees" / "UD_Test-A"
    write(folder / "not-to-release" / "copy.conllu", plain("a copy"))
    write(folder / "README.md", "Words.")
    git(folder, "init", "-b", "dev")
    commit(folder, "first", "r2.8")
    commit(folder, "second", "r2.9")
    write(folder / "xx_a-ud-test.conllu", plain("unsaved"))
    return folder


def texts(version):
    return [sentence.text for sentence in read(version).sentences]


@pytest.mark.parametrize(
    ("suffix", "expected"),
    [
        ("", "unsaved"),
        ("@r2.8", "first"),
        ("@HEAD", "second"),
        ("@HEAD~1", "first"),
        ("@dev@{1}", "first"),
        ("/xx_a-ud-test.conllu@r2.8", "first"),
        ("/not-to-release@r2.8", "a copy"),
    ],
)
def test_a_path_at_a_ref(repository, suffix, expected):
    assert texts(f"{repository}{suffix}") == [expected]


def test_the_current_folder_and_a_deleted_file(repository, monkeypatch):
    monkeypatch.chdir(repository)
    (repository / "xx_a-ud-test.conllu").unlink()
    assert texts("xx_a-ud-test.conllu@r2.8") == ["first"]
    found = read(".@r2.9")
    assert (found.language, found.sentences[0].file) == ("xx", ".@r2.9/xx_a-ud-test.conllu")


@pytest.mark.parametrize("ref", ["r9.9", "--output=x"])
def test_an_unknown_ref_is_named(repository, ref):
    with pytest.raises(InputError, match=f"@{ref}: git cannot give"):
        read(f"{repository}@{ref}")


def test_a_release_is_fetched_once_and_a_branch_each_time(repository, monkeypatch):
    monkeypatch.setenv("EVAL_UD_REPOSITORIES", str(repository.parent))
    assert (texts("UD_Test-A@r2.8"), texts("UD_Test-A@dev")) == (["first"], ["second"])
    commit(repository, "third")
    assert texts("UD_Test-A@dev") == ["third"]
    with pytest.raises(InputError, match=r"UD_Test-B@r2\.8: git cannot give"):
        read("UD_Test-B@r2.8")
    shutil.rmtree(repository / ".git")
    assert texts("UD_Test-A@r2.8") == ["first"]


@pytest.mark.parametrize("path", ["not-to-release", "not-to-release/copy.conllu"])
def test_a_path_that_has_since_been_renamed(repository, path):
    git(repository, "mv", "not-to-release", "other")
    assert texts(f"{repository}/{path}@HEAD") == ["a copy"]


def test_a_link_in_a_folder_is_followed_at_that_ref(repository):
    (repository / "xx_a-ud-dev.conllu").symlink_to("not-to-release/copy.conllu")
    (repository / "docs").symlink_to("../elsewhere")
    commit(repository, "third")
    write(repository / "not-to-release" / "copy.conllu", plain("edited since"))
    assert texts(f"{repository}@HEAD") == ["a copy", "third"]
    assert texts(repository) == ["edited since", "third"]


@pytest.mark.parametrize("target", ["gone.conllu", "../outside.conllu"])
@pytest.mark.parametrize("ref", ["", "@HEAD"])
def test_a_link_to_nothing_is_an_error(repository, target, ref):
    (repository / "xx_a-ud-dev.conllu").symlink_to(target)
    commit(repository, "third")
    with pytest.raises(InputError, match=r"xx_a-ud-dev\.conllu"):
        read(f"{repository}{ref}")
