"""A small OpenAI-compatible server on 127.0.0.1, which answers as a test tells it to."""

import json
import re
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


def completion(content, finish="stop", **message):
    return {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}


def error(status, message="no", headers=(), **fields):
    return status, {"error": {"message": message, **fields}}, dict(headers)


def prompt_of(request):
    return request["messages"][0]["content"]


def copy_lemmas(request):
    """A model that writes the lemmas of the `sentence` prompt unchanged."""
    asked = prompt_of(request).rpartition("The sentence has")[2]
    return completion(" ".join(re.findall(r'with the lemma "(.*?)"[:.]', asked)) or "nothing")


class Server(ThreadingHTTPServer):
    """`respond(request)` gives a body, or a status, a body and headers."""

    request_queue_size = 256

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.keys, self.respond = [], set(), copy_lemmas
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.options = {"model": "openai/test", "base_url": self.url, "checks": "none"}
        self.flags = ["--model", "openai/test", "--base-url", self.url]
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def handle_error(self, request, address):
        """Clients that time out or are killed hang up."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        self.server.keys.add(self.headers["Authorization"])
        answer = self.server.respond(request)
        status, body, headers = answer if isinstance(answer, tuple) else (200, answer, {})
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
