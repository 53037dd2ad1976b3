"""The options that several commands share. Their types and defaults are those of `Options`."""

from collections.abc import Callable, Mapping
from dataclasses import fields
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from eval_ud.options import Options

Command = TypeVar("Command", bound=Callable[..., None])
Group = Mapping[str, tuple[str, str]]  # For each option, what it takes and its help.

_VERSION = "a file, a folder, a .gz, PATH@GITREF or UD_Name@r2.8"
Old = Annotated[str, typer.Argument(metavar="OLD", help=f"The old version: {_VERSION}.")]
New = Annotated[str, typer.Argument(metavar="NEW", help="The new version.")]
MaybeNew = Annotated[str | None, typer.Argument(metavar="[NEW]", help="The new version, if any.")]
OneVersion = Annotated[str, typer.Argument(metavar="TREEBANK", help=f"As {_VERSION}.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Out = Annotated[
    Path | None, typer.Option(metavar="DIR", help="The run's folder; by default under outputs/.")
]
OutFile = Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]
SkipErrors = Annotated[
    bool, typer.Option("--skip-errors", help="Leave out sentences that cannot be read.")
]
Gate = Annotated[
    bool, typer.Option("--fail-on-regression", help="Exit with 1 if the new version is worse.")
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Count requests, tokens and cost. Call no model.")
]
Price = Annotated[
    str | None,
    typer.Option(metavar="IN,OUT", help="For --dry-run: the price of a million tokens in and out."),
]

MODEL: Group = {"model": ("MODEL", "builtin, hf/NAME_OR_FOLDER, openai/NAME or none.")}
PROMPT: Group = {"prompt": ("NAME|FILE", "sentence, table, guided, choice, shuffled or a file.")}
READING: Group = {
    "language": ("CODE", "The language, if the file names do not give it."),
    "skip_errors": ("", "Leave out sentences that cannot be read, in both versions."),
    "first_parse": ("", "Of an n-best list, take the first tree and not the marked one."),
}
SHOWING: Group = {
    "layers": ("LIST", "What the model sees, of lemma,pos,feats,ccg,xpos,deps."),
    "ignore": ("FEATURES", "Features to hide, such as Typo,Style."),
    "seed": ("N", "Seeds the sample and the shuffles."),
}
SAMPLING: Group = {"sample": ("N", "Sentences for a language model: 500 for openai/, 150 for hf/.")}
SAMPLE_FROM: Group = {"sample_from": ("changed|all", "The pairs to draw the sample from.")}
BACKEND: Group = {
    "base_url": ("URL", "An OpenAI-compatible server. The key is read from OPENAI_API_KEY."),
    "concurrency": ("N", "Requests to a server at a time."),
    "timeout": ("SECONDS", "How long to wait for one reply."),
    "retries": ("N", "How often to repeat a request that failed."),
    "max_tokens": ("N", "The cap on a reply. By default it follows the sentence's length."),
    "revision": ("REV", "The model's branch, tag or commit."),
    "dtype": ("TYPE", "auto, float32, bfloat16 or float16. By default float32 on a CPU."),
    "batch_size": ("N", "Prompts in a batch. By default as many as fit in memory."),
    "ray": ("[ADDRESS]", "Run a local model on Ray: here, or on the cluster at this address."),
    "actors": ("N", "Copies of the model under --ray. By default one for each GPU or node."),
}
CHECKING: Group = {
    "checks": ("all|none|LIST", "The checks to run."),
    "reference": ("FILE|TREEBANK", "Grammar rules or their treebank; for CCG, reference trees."),
    "genres": ("FILE", "For alignment: a table of sentence id and genre."),
    "labels": ("FILE", "For alignment: a table of sentence id and true or false."),
    "noun_as_np": ("", "For alignment: read the category N as NP."),
    "empty_antecedents": ("", "For proof nets: use L*, which allows empty antecedents."),
}
PARSER: Group = {"parser": ("FILE", "A UDPipe model, to check the regenerated text's grammar.")}
ASKING = (SHOWING, SAMPLING, READING, BACKEND)
COMPARING = (MODEL, PROMPT, SAMPLE_FROM, *ASKING, CHECKING, PARSER)

_FIELDS = {field.name: field for field in fields(Options)}


def with_options(*groups: Group) -> Callable[[Command], Command]:
    """Give a command these groups of options, which it receives as `**options`."""

    def extend(command: Command) -> Command:
        own = signature(command)
        parameters = [each for each in own.parameters.values() if each.kind != each.VAR_KEYWORD]
        parameters += [_parameter(name, *spec) for group in groups for name, spec in group.items()]
        command.__signature__ = own.replace(parameters=parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in parameters}
        return command

    return extend


def _parameter(name: str, takes: str, text: str) -> Parameter:
    field = _FIELDS[name]
    kind: Any = field.type if field.type in (bool, int, float, int | None) else str | None
    flag = "--" + name.replace("_", "-")
    option = typer.Option(flag, metavar=takes or None, help=text, show_default=bool(field.default))
    annotation = Annotated[kind, option]
    return Parameter(name, Parameter.KEYWORD_ONLY, default=field.default, annotation=annotation)
