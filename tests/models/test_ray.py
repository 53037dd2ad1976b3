"""A real Ray instance on loopback, with a real model in each actor."""

import ipaddress

import pytest

from eval_ud.models.backend import open_backend
from eval_ud.options import Options
from eval_ud.planning import plan_comparison
from tests.helpers import NEW, OLD, SMALL_MODEL

psutil = pytest.importorskip("psutil")

OPTIONS = {"model": f"hf/{SMALL_MODEL}", "sample": 6, "checks": "none"}


def test_two_actors_give_the_single_process_replies_though_one_is_killed():
    [(model, prompts)] = plan_comparison(OLD, NEW, **OPTIONS)
    prompts = list(dict.fromkeys(prompts))
    backend = open_backend(Options(**OPTIONS, ray="local", actors=2))
    assert backend.identity == model.backend.identity

    arrivals = backend.answer(prompts)
    found = next(arrivals)
    started = psutil.Process().children(recursive=True)
    started = [each for each in started if each.status() != psutil.STATUS_ZOMBIE]
    listening = {
        ipaddress.ip_address(connection.laddr.ip.removeprefix("::ffff:"))
        for process in started
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    }
    actors = [each for each in started if "".join(each.cmdline()).startswith("ray::Copy")]
    actors[0].kill()
    assert len(found) < len(prompts) / 2
    for replies in arrivals:
        found |= replies

    assert found == {k: v for some in model.backend.answer(prompts) for k, v in some.items()}
    assert len(actors) == 2
    assert listening
    assert all(address.is_loopback for address in listening)


def test_more_actors_than_the_cluster_can_hold_is_an_error_and_no_endless_wait(cli):
    flags = "--model", OPTIONS["model"], "--checks", "none", "--actors", 10_000
    status, _, said = cli("compare", "--ray", OLD, NEW, *flags)
    assert status == 2
    assert "too few for 10000 actors" in said
