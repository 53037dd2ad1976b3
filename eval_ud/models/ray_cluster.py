"""Spreads a local model over Ray actors, one copy of the model in each."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from eval_ud.errors import EvalUDError, needs_extra
from eval_ud.models import backend
from eval_ud.models.backend import Arrivals, Reply
from eval_ud.options import Options
from eval_ud.prompting.questions import Prompt

_RESTARTS = 3
_CHUNK = 256  # The most prompts sent to an actor at a time, and so the most that its death costs.


class Copy:
    """The actor. It only answers: the driver alone writes to the cache."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._backend: backend.Backend | None = None

    def answer(self, prompts: Sequence[Prompt]) -> dict[Prompt, Reply] | EvalUDError:
        try:
            self._backend = self._backend or backend.open_backend(self._options)
            return {k: v for arrived in self._backend.answer(prompts) for k, v in arrived.items()}
        except EvalUDError as error:
            return error


class Backend:
    def __init__(self, options: Options) -> None:
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        if options.ray == "local":
            # Ray has no login, so an instance of our own listens on this machine alone.
            os.environ.setdefault("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")
        with needs_extra("ray", "--ray"):
            import ray
        self._ray: Any = ray
        self._options, self._connected_here = options, False

    @cached_property
    def identity(self) -> Mapping[str, object]:
        """That of the same model in one process, so that both share their replies."""
        options = replace(self._options, ray=None)
        if not options.dtype and self._options.ray != "local":
            options = replace(options, dtype="auto" if self._resources().get("GPU") else "float32")
        try:
            return backend.open_backend(options).identity
        finally:
            self.close()

    def answer(self, prompts: Sequence[Prompt]) -> Arrivals:
        identity, actors = self.identity, []
        pinned: dict[str, Any] = {name: identity[name] for name in ("revision", "dtype")}
        options = replace(self._options, ray=None, model=f"hf/{identity['model']}", **pinned)
        try:
            actors = self._start(options)
            # Neighbours in length batch well, and several chunks for each actor even out the load.
            ordered = sorted(prompts, key=lambda prompt: -len(prompt.text))
            size = min(_CHUNK, -(-len(ordered) // (4 * len(actors))))
            chunks = [ordered[start : start + size] for start in range(0, len(ordered), size)]
            pool = self._ray.util.ActorPool(actors)
            for arrived in pool.map_unordered(
                lambda actor, each: actor.answer.remote(each), chunks
            ):
                if isinstance(arrived, EvalUDError):
                    raise arrived
                yield arrived
        except self._ray.exceptions.RayError as error:
            raise EvalUDError(f"Ray gave up: {str(error).strip()[-500:]}") from error
        finally:
            for actor in actors:
                self._ray.kill(actor)
            self.close()

    def close(self) -> None:
        if self._connected_here:
            self._ray.shutdown()
            self._connected_here = False

    def _start(self, options: Options) -> list[Any]:
        gpus = self._resources().get("GPU", 0)
        cores = [node["Resources"].get("CPU", 0) for node in self._ray.nodes() if node["Alive"]]
        cores = [count for count in cores if count]
        count = options.actors or int(gpus) or len(cores)
        if not 0 < count <= (gpus or sum(cores)):
            have = f"{gpus:g} GPUs" if gpus else f"{sum(cores):g} cores"
            raise EvalUDError(f"Ray has {have}, too few for {count} actors. Lower --actors.")
        each = 1 if gpus else max(int(min(cores) // -(-count // len(cores))), 1)
        actor = self._ray.remote(Copy).options(
            num_cpus=each,
            num_gpus=1 if gpus else 0,
            max_restarts=_RESTARTS,
            max_task_retries=_RESTARTS,
        )
        return [actor.remote(options) for _ in range(count)]

    def _resources(self) -> dict[str, float]:
        """What the cluster has. This joins it, or starts one, unless the program already did."""
        if not self._ray.is_initialized():
            address = self._options.ray
            quiet = {"logging_level": logging.ERROR, "log_to_driver": False}
            own = {"include_dashboard": False} if address == "local" else {}
            try:
                self._ray.init(address=address, **quiet, **own)
            except (ConnectionError, ValueError, RuntimeError) as error:
                raise EvalUDError(f"Cannot join Ray at {address}: {error}") from error
            self._connected_here = True
        return dict(self._ray.cluster_resources())
