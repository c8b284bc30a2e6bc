"""An OpenAI-compatible server on loopback whose answers a test writes, so litellm really runs."""

import json
import re
import threading
import zlib
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

PROMPT_TOKENS = 100
"""What any short prompt counts as. A longer one must be counted, or it would seem to be cut."""
COMPLETION_TOKENS = 10
DIMENSIONS = 64


@dataclass
class Request:
    path: str
    body: dict
    authorization: str
    headers: dict = field(default_factory=dict)

    @property
    def model(self):
        return self.body["model"]

    @property
    def messages(self):
        return self.body.get("messages", [])

    @property
    def text(self):
        return "\n".join(str(message.get("content") or "") for message in self.messages)

    @property
    def step(self):
        """How many replies the model has given in this conversation."""
        return sum(message["role"] == "assistant" for message in self.messages)


@dataclass
class Reply:
    content: str | None = None
    tool_calls: list = field(default_factory=list)
    finish: str | None = None
    usage: bool = True
    snapshot: str | None = None
    fields: dict = field(default_factory=dict)
    """More of the message, such as `reasoning_content`."""
    prompt_tokens: int | None = None
    completion_tokens: int = COMPLETION_TOKENS


@dataclass
class Fail:
    """An HTTP error, or with status 0 a dropped connection."""

    status: int
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)
    body: object = None
    """In place of OpenAI's error with the message."""


def call(name, arguments):
    spelled = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return Reply(tool_calls=[{"name": name, "arguments": spelled}])


def bash(command):
    return call("bash", {"command": command})


def verdict(met, reason="scripted"):
    return json.dumps({"reason": reason, "met": met})


def prompt_tokens(request):
    pieces = len(re.findall(r"[A-Za-z]{1,16}|\d{1,3}|[^\x00-\x7f]{1,3}", request.text))
    return PROMPT_TOKENS if pieces < 490 else pieces + pieces // 4


def bag_of_words(text):
    """A vector in which texts that share words are near."""
    vector = [0.001] * DIMENSIONS
    for word in re.findall(r"[a-z0-9]+|[^\x00-\x7f]", str(text).lower()):
        vector[zlib.crc32(word.encode()) % DIMENSIONS] += 1
    length = sum(value * value for value in vector) ** 0.5
    return [value / length for value in vector]


class ScriptedServer:
    """`scripts[model]` takes a Request, and returns text, a Reply or a Fail.

    An embedding request gets `bag_of_words`, unless its model's script returns a Fail.
    """

    KEY = "sk-scripted-0123456789"

    def __init__(self):
        self.scripts = {}
        self.requests = []
        self.pages = {}
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def model(self, name, script=None, **options):
        """The spec of a model here, which retries without waiting."""
        if script is not None:
            self.scripts[name] = script if callable(script) else lambda _: script
        pairs = {"api_base": self.url, "retry_wait": 0, **options}
        return f"openai/{name}?" + "&".join(f"{key}={value}" for key, value in pairs.items())

    def calls(self, name):
        return [request for request in self.requests if request.model == name]

    def answer(self, request):
        self.requests.append(request)
        script = self.scripts.get(request.model)
        reply = script(request) if script else None
        if isinstance(reply, Fail):
            return reply
        if request.path.endswith("/embeddings"):
            return embeddings(request)
        if script is None:
            return Fail(404, f"The model `{request.model}` does not exist")
        return chat_completion(request, Reply(reply) if isinstance(reply, str) else reply)


def embeddings(request):
    texts = request.body["input"]
    texts = [texts] if isinstance(texts, str) else texts
    return {
        "object": "list",
        "model": request.model,
        "data": [
            {"object": "embedding", "index": index, "embedding": bag_of_words(text)}
            for index, text in enumerate(texts)
        ],
        "usage": {"prompt_tokens": PROMPT_TOKENS, "total_tokens": PROMPT_TOKENS},
    }


def chat_completion(request, reply):
    message = {"role": "assistant", "content": reply.content, **reply.fields}
    if reply.tool_calls:
        message["tool_calls"] = [
            {"id": f"call_{request.step}_{index}", "type": "function", "function": function}
            for index, function in enumerate(reply.tool_calls)
        ]
    finish = reply.finish or ("tool_calls" if reply.tool_calls else "stop")
    read = reply.prompt_tokens or prompt_tokens(request)
    usage = {
        "prompt_tokens": read,
        "completion_tokens": reply.completion_tokens,
        "total_tokens": read + reply.completion_tokens,
    }
    return {
        "id": "scripted",
        "object": "chat.completion",
        "created": 0,
        "model": reply.snapshot or request.model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        **({"usage": usage} if reply.usage else {}),
    }


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        length = int(self.headers.get("Content-Length", 0))
        content = self.rfile.read(length)
        if len(content) < length:
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(content or "{}")
        request = Request(self.path, body, headers.get("authorization", ""), headers)
        answer = self.server.scripted.answer(request)
        if not isinstance(answer, Fail):
            self._send(200, answer, {})
        elif answer.status:
            error = answer.body or {"error": {"message": answer.message}}
            self._send(answer.status, error, answer.headers)
        else:
            self.close_connection = True

    def do_GET(self):
        found = self.server.scripted.pages.get(self.path)
        self._send(200 if found else 404, found or {}, {})

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def _send(self, status, body, headers):
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **headers}.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(content)))
        # httpcore's pool can take an instant answer on a reused connection for a hang-up, and
        # close it under another thread. The retry would upset the tests that count calls.
        self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
