"""The real S3 client, against a stub on loopback that fails as real stores do."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlparse

import pytest

from roomspace.core.errors import BadInput
from roomspace.output.folder import Folder
from roomspace.pipeline.execution import lease

LEASE = "/rooms/d/.build/lease.json"
RIVAL = b'{"host": "elsewhere"}'


class Store(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_PUT(self):
        store, body = self.server, self.rfile.read(int(self.headers["Content-Length"]))
        if store.race and self.headers["If-None-Match"]:
            winner, *refusal = store.race
            store.files[self.path] = winner or body
            return self.refuse(*refusal)
        store.files[self.path] = body
        return self.send(200)

    def do_GET(self):
        store, address = self.server, urlparse(self.path)
        if address.query:
            return self.send(200, b"<ListBucketResult><KeyCount>0</KeyCount></ListBucketResult>")
        if store.failing_reads and self.command == "GET":
            store.failing_reads -= 1
            return self.refuse(403, "ExpiredToken")
        found = store.files.get(address.path)
        return self.refuse(404, "NoSuchKey") if found is None else self.send(200, found)

    do_HEAD = do_GET

    def do_DELETE(self):
        self.server.files.pop(self.path, None)
        self.send(204)

    def refuse(self, status, code):
        self.send(status, f"<Error><Code>{code}</Code><Message>{code}</Message></Error>".encode())

    def send(self, status, data=b""):
        self.send_response(status)
        self.send_header("Content-Length", len(data))
        self.send_header("Last-Modified", self.date_time_string())
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def store(s3_at, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Store)
    server.files, server.race, server.failing_reads = {}, None, 0
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    s3_at(server.server_port)
    monkeypatch.setattr(lease, "_RETRY_SECONDS", (0, 0), raising=False)
    server.folder = Folder("s3://rooms/d")
    yield server
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    "refusal",
    [(412, "PreconditionFailed"), (409, "ConditionalRequestConflict"), (403, "AccessDenied")],
)
def test_the_loser_of_a_race_leaves_the_winners_lease(store, refusal):
    store.race = RIVAL, *refusal
    with pytest.raises(BadInput, match="another build is writing"), lease.leased(store.folder):
        pass
    assert store.files == {LEASE: RIVAL}


def test_a_store_that_ignores_exclusive_creation_keeps_a_live_lease(store):
    store.files[LEASE] = RIVAL
    with pytest.raises(BadInput, match="another build is writing"), lease.leased(store.folder):
        pass
    assert store.files == {LEASE: RIVAL}


def test_a_request_that_was_sent_twice_does_not_lose_to_itself(store):
    store.race = None, 412, "PreconditionFailed"
    with lease.leased(store.folder) as token:
        assert store.files == {LEASE: token}
    assert not store.files


def test_a_failed_read_is_tried_again_and_never_called_a_takeover(store):
    with lease.leased(store.folder) as token:
        store.failing_reads = 2
        lease.refuse_if_lost(store.folder, token)
        store.failing_reads = 3
        with pytest.raises(BadInput, match=r"lease\.json: expiredToken"):
            lease.refuse_if_lost(store.folder, token)
        store.files.clear()
        with pytest.raises(BadInput, match="was deleted"):
            lease.refuse_if_lost(store.folder, token)
