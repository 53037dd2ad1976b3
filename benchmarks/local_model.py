"""A local model against a plain loop that calls `generate` once for each prompt.

Both get the same prompts, the same float32 weights and the same stopping rule. Loading the model
counts for neither in the throughput; it counts against the default run, which is a whole process.
"""

import argparse
import json
import os
import subprocess
import sys
from tempfile import TemporaryDirectory
from time import perf_counter

import torch
from timing import DATA, row, table

from eval_ud.models.huggingface.runner import Runner, load
from eval_ud.options import Options
from eval_ud.planning import plan_comparison

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PAPER_PROMPTS = 1000  # 500 sentences in two versions.


def plain_loop(runner, prompts):
    """The replies of an untouched copy of the model, and the seconds that they took."""
    _, model = load(MODEL, None, "float32", "cpu")
    replies, start = {}, perf_counter()
    for job in map(runner.job, prompts):

        def stop(ids, *_, job=job, **__):
            return torch.tensor([runner.is_done(job, ids[0, len(job.ids) :].tolist())])

        ids = torch.tensor([job.ids])
        output = model.generate(
            ids,
            attention_mask=torch.ones_like(ids),
            do_sample=False,
            max_new_tokens=job.cap,
            stopping_criteria=[stop],
        )
        replies[job.prompt] = runner.reply(job, output[0, len(job.ids) :].tolist())
    return replies, perf_counter() - start


def default_run(versions, *options):
    """The result of the command with a cold cache, and the seconds that it took."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "eval_ud", "compare", *versions, "--model", f"hf/{MODEL}"]
        start = perf_counter()
        done = subprocess.run(
            [*command, *options, "--json", "--out", f"{folder}/run"],
            env=os.environ | {"EVAL_UD_CACHE": folder},
            stdout=subprocess.PIPE,
            check=True,
        )
        return json.loads(done.stdout), perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=64, help="asked in both versions")
    size = parser.parse_args().sentences
    treebank = DATA / "ud" / "Turkish-BOUN"
    versions = [treebank / "r2.8", treebank / "r2.11"]
    options = {"model": f"hf/{MODEL}", "prompt": "sentence", "sample_from": "all", "sample": size}
    [(_, prompts)] = plan_comparison(*versions, **options)
    prompts = list(dict.fromkeys(prompts))

    runner = Runner(MODEL, None, "float32", "cpu", Options())
    start = perf_counter()
    ours = {prompt: reply for some in runner.answer(prompts) for prompt, reply in some.items()}
    seconds = perf_counter() - start
    plain, plain_seconds = plain_loop(runner, prompts)
    equal = sum(ours[prompt] == plain[prompt] for prompt in prompts)
    table("`sentence` prompts", "Plain loop", "eval-ud", "Ratio", "Equal replies")
    times = f"{plain_seconds:.0f} s", f"{seconds:.0f} s", f"{plain_seconds / seconds:.1f}"
    row(len(prompts), *times, equal)

    paper = plain_seconds / len(prompts) * PAPER_PROMPTS
    table(
        "Prompt", "Time", f"Sooner than the loop's {paper:.0f} s", "token", "99% interval", "copy"
    )
    for prompt in ("guided", "choice"):
        result, seconds = default_run(versions, "--prompt", prompt)
        token, copy = result["metrics"]["token"], result["metrics"]["copy"]
        row(
            f"`{prompt}`",
            f"{seconds:.0f} s",
            f"{paper / seconds:.1f} ×",
            f"{token['old']:.1f} → {token['new']:.1f}",
            "{:+.1f} to {:+.1f}".format(*token["ci"]),
            f"{copy['old']:.1f} → {copy['new']:.1f}",
        )


if __name__ == "__main__":
    main()
