"""Throughput of `openai/` against a local server that takes 200 ms for every reply."""

import asyncio
import json
import os
from multiprocessing import Process, Queue
from tempfile import TemporaryDirectory
from time import perf_counter

import openai
from timing import DATA, row, table

from eval_ud.models.asking import ask
from eval_ud.planning import plan_comparison

DELAY, CONCURRENCY = 0.2, 32
BODY = json.dumps({"choices": [{"message": {"content": "Fine."}, "finish_reason": "stop"}]})
REPLY = f"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {len(BODY)}\r\n\r\n"


async def answer(reader, writer):
    while line := (await reader.readline()).lower():
        if line.startswith(b"content-length:"):
            length = int(line.split(b":")[1])
        elif line == b"\r\n":
            await reader.readexactly(length)
            await asyncio.sleep(DELAY)
            writer.write((REPLY + BODY).encode())


def serve(ports):
    async def forever():
        server = await asyncio.start_server(answer, "127.0.0.1", 0)
        ports.put(server.sockets[0].getsockname()[1])
        await server.serve_forever()

    asyncio.run(forever())


def main():
    ports = Queue()
    Process(target=serve, args=(ports,), daemon=True).start()
    url = f"http://127.0.0.1:{ports.get()}/v1"
    treebank = DATA / "ud" / "Turkish-BOUN"
    options = {"model": "openai/any", "base_url": url, "concurrency": CONCURRENCY}
    os.environ.pop("OPENAI_API_KEY", None)
    [(model, prompts)] = plan_comparison(treebank / "r2.8", treebank / "r2.11", **options)
    with TemporaryDirectory() as os.environ["EVAL_UD_CACHE"]:
        start = perf_counter()
        asked = ask(model.backend, prompts).counts()["asked"]
        rate = asked / (perf_counter() - start)

    client, start = openai.OpenAI(base_url=url, api_key="none"), perf_counter()
    for prompt in prompts[:20]:
        client.chat.completions.create(**model.backend.body(prompt))
    plain = 20 / (perf_counter() - start)
    ideal = CONCURRENCY / DELAY
    table("Requests", "Plain loop", "eval-ud", "Ideal", "Share of ideal")
    row(asked, f"{plain:.1f}/s", f"{rate:.1f}/s", f"{ideal:.0f}/s", f"{rate / ideal:.0%}")


if __name__ == "__main__":
    main()
