"""Loads the shipped templates and users' own, and fills them in a sandbox."""

import hashlib
import re
import traceback
from importlib.resources import files
from os import PathLike
from pathlib import Path

from eval_ud.errors import EvalUDError, InputError
from eval_ud.files import read_text

# What a template asks for: a sentence, one token's form, a choice among forms for one token, or
# the order of shuffled words.
TASKS = ("sentence", "token", "choice", "order")

_SHIPPED = {
    file.name: file.read_text("utf-8")
    for file in files("eval_ud.templates").iterdir()
    if file.name.endswith(".jinja")
}
_TASK = re.compile(r"\s*\{#-?\s*task:\s*(\S+?)\s*-?#\}", re.IGNORECASE)


class Template:
    """A prompt template, by the name of a shipped one or the path of a file."""

    def __init__(self, name: str | PathLike[str]) -> None:
        from jinja2 import DictLoader, StrictUndefined
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        self.name = str(name)
        source = _SHIPPED.get(f"{name}.jinja") or _read(Path(name).expanduser())
        self.digest = hashlib.sha256(source.encode()).hexdigest()
        self.task = declared[1].lower() if (declared := _TASK.match(source)) else "sentence"
        if self.task not in TASKS:
            raise InputError(name, 1, f"unknown task {self.task!r}. Choose {', '.join(TASKS)}.")
        environment = ImmutableSandboxedEnvironment(
            loader=DictLoader(_SHIPPED),
            undefined=StrictUndefined,
            finalize=lambda value: "" if value is None else value,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        try:
            self._template = environment.from_string(source)
        except Exception as error:
            raise self._fault(error) from error

    @property
    def by_token(self) -> bool:
        return self.task in ("token", "choice")

    def render(self, **variables: object) -> str:
        try:
            return self._template.render(variables).strip()
        except Exception as error:  # A template is a program, and can fail in any way.
            raise self._fault(error) from error

    def _fault(self, error: Exception) -> InputError:
        from jinja2 import TemplateNotFound

        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename in ("<template>", "<unknown>")]
        cause = getattr(error, "message", None) or error
        if isinstance(error, TemplateNotFound):
            cause = f"{cause} cannot be included. Only the shipped templates can."
        return InputError(self.name, lines[-1] if lines else None, f"in the template: {cause}")


def _read(path: Path) -> str:
    if not path.is_file():
        names = ", ".join(sorted(name.removesuffix(".jinja") for name in _SHIPPED))
        raise EvalUDError(
            f"Unknown prompt {str(path)!r}. Give a template file, or one of: {names}."
        )
    return read_text(path)
