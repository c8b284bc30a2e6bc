"""A stand-in for Supermemory on loopback, written from the types in its SDK.

It is slow in the way that the service is: a document is first unknown, then queued, then done but
without its memories, and only then found by a search. One of over 64 KiB stays queued.
"""

import json
import re
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from tests.support.library_models import statements

_TIMES = {"createdAt": "2026-01-01T00:00:00Z", "updatedAt": "2026-01-01T00:00:00Z"}
_STAGES = [("queued", "dreaming"), ("done", "dreaming"), ("done", "done")]


@dataclass
class Document:
    body: dict
    stage: int = -2

    @property
    def memories(self):
        return statements(self.body["content"]) if self.stage == len(_STAGES) - 1 else []


class SupermemoryService:
    """`faults` maps a route's name to the status and body that it gives instead."""

    KEY = "sm-stand-in-0123456789"

    def __init__(self):
        self.namespaces = {}
        self.deleted = {}
        self.faults = {}
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.service = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def answer(self, method, path, authorization, body):
        if authorization != f"Bearer {self.KEY}":
            return 401, {"error": "Unauthorized"}
        for name, pattern in _ROUTES.items():
            if found := re.fullmatch(pattern, f"{method} {path}"):
                if name in self.faults:
                    return self.faults[name]
                known = name == "add" or found[1] in self.namespaces
                if known and (answer := getattr(self, f"_{name}")(body, *found.groups())):
                    return 200, answer
        return 404, {"error": "Not found"}

    def _add(self, body, namespace):
        documents = self.namespaces.setdefault(namespace, [])
        documents.append(Document(body))
        return {"id": str(len(documents) - 1), "status": "queued"}

    def _get(self, _, namespace, number):
        document = self.namespaces[namespace][int(number)]
        last = 0 if len(document.body["content"].encode()) > 2**16 else len(_STAGES) - 1
        document.stage = min(document.stage + 1, last)
        return document_state(*_STAGES[document.stage]) if document.stage >= 0 else None

    def _search(self, body, namespace):
        asked = _words(body["query"])
        hits = [
            _hit(text, document, len(asked & _words(text)) / (len(asked) + 1), body)
            for document in self.namespaces[namespace]
            for text in document.memories
        ]
        hits.sort(key=lambda hit: -hit["similarity"])
        return {"results": hits[: body.get("limit", 10)], "searchTime": 1}

    def _list(self, _, namespace):
        count = sum(len(document.memories) for document in self.namespaces[namespace])
        pages = {"currentPage": 1, "totalItems": count, "totalPages": count}
        return {"documents": [], "chunks": [], "memories": [], "pagination": pages}

    def _delete(self, _, namespace):
        self.deleted[namespace] = self.namespaces.pop(namespace)
        counts = {"deletedDocumentsCount": len(self.deleted[namespace]), "deletedMemoriesCount": 0}
        return {"status": "deleted", "namespace": namespace, **counts}


_ROUTES = {
    "add": r"POST /ns/([\w-]+)/document",
    "get": r"GET /ns/([\w-]+)/document/(\d+)",
    "search": r"POST /ns/([\w-]+)/search",
    "list": r"POST /ns/([\w-]+)/list/(?:memories|chunks)",
    "delete": r"DELETE /ns/([\w-]+)",
}


def document_state(status, dreaming):
    system = {"status": status, "dreamingStatus": dreaming, **_TIMES}
    return {"id": "document", "type": "text", "metadata": {}, "system": system}


def _words(text):
    return set(re.findall(r"[a-z0-9]+|[^\x00-\x7f]", text.lower()))


def _hit(text, document, similarity, search):
    source = {"id": "document", "metadata": document.body["metadata"], "system": _TIMES}
    return {
        "id": "result",
        "chunk" if search.get("searchMode") == "chunks" else "memory": text,
        "metadata": {},
        "similarity": similarity,
        "isLatest": True,
        "isInference": False,
        "system": _TIMES,
        **(
            {"included": {"document": source}} if search.get("include", {}).get("documents") else {}
        ),
    }


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        content = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, body = self.server.service.answer(
            self.command,
            urlsplit(self.path).path,
            self.headers.get("Authorization"),
            json.loads(content or "{}"),
        )
        reply = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_POST = do_DELETE = do_GET

    def log_message(self, *_):
        pass
