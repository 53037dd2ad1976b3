"""One line that names all that decides a run's figures, so that readers can tell which compare."""

from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from eval_ud import __version__
from eval_ud.corpus import Corpus
from eval_ud.language_model import LanguageModel
from eval_ud.options import Options

_CHECK_FILES = ("reference", "parser", "genres", "labels")
_SWITCHES = ("skip_errors", "first_parse", "noun_as_np", "empty_antecedents")


def signature(
    corpus: Corpus, options: Options, model: LanguageModel | None, checks: Sequence[str]
) -> str:
    parts = {
        "old": corpus.old.digest[:12],
        "new": corpus.new.digest[:12],
        "model": options.model,
        **(model.settings() if model else {}),
        "layers": ",".join(corpus.layers.names),
        "ignore": ",".join(corpus.layers.ignore) or None,
        "language": corpus.language,
        "seed": options.seed,
        "checks": ",".join(checks) or "none",
        **{name: getattr(options, name) or None for name in (*_CHECK_FILES, *_SWITCHES)},
    }
    if "ud-validator" in checks:
        with suppress(PackageNotFoundError):
            parts["udtools"] = version("udtools")
    return join(**parts)


def join(**parts: object) -> str:
    """The program's version and the parts that are not None."""
    parts = {"eval-ud": __version__, **parts}
    return "|".join(f"{name}:{value}" for name, value in parts.items() if value is not None)
