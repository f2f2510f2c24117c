"""A model server on loopback, which Inspect reaches through the real OpenAI client."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest


class Server(ThreadingHTTPServer):
    """`answer` takes a request's body, and returns a text, or a status and a body."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests = []
        self.closing = threading.Event()
        self.answer = lambda request: "Answer: Yes"

    def handle_error(self, request, client_address):
        """A client that gave up has closed its connection."""

    @staticmethod
    def completion(text, finish="stop", **message):
        message = {"role": "assistant", "content": text, **message}
        usage = {"prompt_tokens": 11, "completion_tokens": 7, "total_tokens": 18}
        return 200, {
            "id": "c", "object": "chat.completion", "created": 0, "model": "m",
            "choices": [{"index": 0, "finish_reason": finish, "message": message}],
            "usage": usage | {"completion_tokens_details": {"reasoning_tokens": 4}},
        }  # fmt: skip

    @staticmethod
    def response(text):
        content = [{"type": "output_text", "text": text, "annotations": []}]
        message = {"id": "m", "type": "message", "role": "assistant", "status": "completed"}
        return 200, {
            "id": "r", "object": "response", "created_at": 0, "model": "m", "status": "completed",
            "output": [message | {"content": content}], "tools": [], "tool_choice": "auto",
            "parallel_tool_calls": False,
        }  # fmt: skip

    @staticmethod
    def error(message, code=None, status=400):
        return status, {
            "error": {"message": message, "code": code, "type": "invalid_request_error"}
        }


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        answer = self.server.answer(request)
        if isinstance(answer, str):
            answer = (Server.completion if "messages" in request else Server.response)(answer)
        body = json.dumps(answer[1]).encode()
        self.send_response(answer[0])
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "inspect"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("OPENAI_API_KEY", "none")
    monkeypatch.delenv("LOCAL_API_KEY", raising=False)  # A server of one's own needs none.
    with Server() as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.closing.set()
        running.shutdown()
