"""The real client, against a stand-in hub on loopback."""

import base64
import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlparse

import pytest

from roomspace.api import BadInput, build, load

TOKEN = "hf_onlyForThisTest"
COMMIT = "0" * 40


class Hub(BaseHTTPRequestHandler):
    def answer(self):
        hub, path = self.server, urlparse(self.path).path
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        hub.requests.append(path)
        if hub.failure and hub.failure[0] in path:
            if hub.failure[1]:
                self.send(hub.failure[1], {"error": f"no, {TOKEN}"})
        elif "/resolve/" in path:
            self.send(200, hub.files[path.split("/", 6)[-1]])
        else:
            self.send(200, self.route(hub, path, body))

    do_GET = do_HEAD = do_POST = do_PUT = answer

    def route(self, hub, path, body):
        if path.endswith("/create"):
            if hub.private is None:
                asked = json.loads(body)
                hub.private = asked.get("private") or asked.get("visibility") == "private"
            return {"url": f"{hub.url}/datasets/me/rooms"}
        if path.endswith("/settings"):
            hub.private = False
        elif "/preupload/" in path:
            mode = {True: "lfs", False: "regular"}
            names = [file["path"] for file in json.loads(body)["files"]]
            modes = [{"path": n, "uploadMode": mode[n.endswith(".parquet")]} for n in names]
            return {"files": [file | {"shouldIgnore": False} for file in modes]}
        elif path.endswith("/batch"):
            objects = json.loads(body)["objects"]
            for blob in objects:
                if blob["oid"] not in hub.blobs:
                    blob["actions"] = {"upload": {"href": f"{hub.url}/blob"}}
            return {"objects": objects}
        elif path == "/blob":
            hub.blobs[hashlib.sha256(body).hexdigest()] = body
        elif "/commit/" in path:
            self.commit(hub, map(json.loads, body.splitlines()))
            return {
                "commitUrl": f"{hub.url}/datasets/me/rooms/commit/{COMMIT}",
                "commitOid": COMMIT,
            }
        elif "/tree/" in path:
            return [{"type": "file", "path": name, "size": 1, "oid": COMMIT} for name in hub.files]
        siblings = [{"rfilename": name} for name in hub.files]
        return {"id": "me/rooms", "sha": COMMIT, "private": hub.private, "siblings": siblings}

    def commit(self, hub, operations):
        for key, value in ((operation["key"], operation["value"]) for operation in operations):
            if key == "file":
                hub.files[value["path"]] = base64.b64decode(value["content"])
            elif key == "lfsFile":
                hub.files[value["path"]] = hub.blobs[value["oid"]]
            elif key == "deletedFile":
                del hub.files[value["path"]]
        hub.history.append(dict(hub.files))

    def send(self, status, value):
        data = value if isinstance(value, bytes) else json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Length", len(data))
        self.send_header("ETag", hashlib.sha256(data).hexdigest())
        self.send_header("X-Repo-Commit", COMMIT)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(data)

    def log_message(self, *arguments):
        pass


# The client reads its endpoint on import, so it gets a process, which serves every test.
COMMANDS = """
import json, os, sys, time
from unittest.mock import Mock
import huggingface_hub.utils._http as http
from roomspace.cli.main import main
from roomspace.output import hub

http.time = Mock(wraps=time, sleep=abs)  # Its retries need not wait here.
statuses = os.fdopen(os.dup(1), "w")
for line in sys.stdin:
    *files, hub._FILES_A_COMMIT, sys.argv = json.loads(line)
    for descriptor, path in enumerate(files, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), descriptor)
    try:
        main()
    except SystemExit as stop:
        sys.stdout.flush()
        print(stop.code or 0, file=statuses, flush=True)
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = tmp_path_factory.mktemp("hub")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.url = f"http://127.0.0.1:{server.server_port}"
    environment = os.environ | {
        "HF_ENDPOINT": server.url,
        "HF_TOKEN": TOKEN,
        "HF_HOME": str(home),
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "NO_PROXY": "127.0.0.1",
    }

    def publish(folder, *flags, files_a_commit=250):
        files, words = (home / "out", home / "err"), ["", "publish", folder, "me/rooms", *flags]
        line = json.dumps([*files, files_a_commit, words], default=str)
        print(line, file=client.stdin, flush=True)
        status = client.stdout.readline()
        out, errors = (file.read_text() for file in files)
        assert TOKEN not in out + errors
        assert "Traceback" not in errors
        return subprocess.CompletedProcess(words, int(status), out, errors)

    server.publish = publish
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", COMMANDS], env=environment, **pipes) as client:
        yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def hub(server):
    server.files, server.blobs, server.requests, server.history = {}, {}, [], []
    server.private = server.failure = None
    return server


@pytest.fixture
def folder(tmp_path):
    for split in "train", "test":
        build(tmp_path / "d", size=2, kinds="o2", renderer="none", split=split)
    return tmp_path / "d"


def last_words(result):
    """Before them, the client may have said that it was trying again."""
    assert result.returncode == 2
    return result.stderr.splitlines()[-1]


def contents(folder):
    names = "README.md", "manifest.json", *load(folder).manifest.files
    return {name: (folder / name).read_bytes() for name in names}


def test_only_the_dataset_goes_up_and_only_its_old_shards_go_away(hub, folder):
    (folder / ".env").write_text("secret")
    assert hub.publish(folder).stdout.strip().endswith("/datasets/me/rooms")
    assert (hub.private, hub.files) == (True, contents(folder))

    others = {"paper.pdf": b"", "data/notes/test-00000.parquet": b""}
    hub.files |= others
    build(folder, size=3, kinds="o2", renderer="none", overwrite=True)
    assert hub.publish(folder, "--public").returncode == 0
    assert (hub.private, hub.files) == (False, contents(folder) | others)


def test_an_upload_in_several_commits_loads_only_after_the_last(hub, folder, tmp_path):
    datasets = pytest.importorskip("datasets")
    hub.publish(folder)
    assert len(hub.history) == 1
    build(folder, size=3, kinds="o2", renderer="none", overwrite=True)
    assert hub.publish(folder, files_a_commit=2).returncode == 0
    _, *halfway, last = hub.history
    assert last == contents(folder) and len(halfway) == 3
    for number, files in enumerate(halfway):
        copy = tmp_path / str(number)
        for name, data in files.items():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            (copy / name).write_bytes(data)
        with pytest.raises(FileNotFoundError, match="unfinished"):
            datasets.load_dataset(str(copy), cache_dir=str(tmp_path / "cache"))
        with pytest.raises(BadInput, match=r"unfinished|train-00000"):
            list(load(copy).rows("scenes")), list(load(copy).rows("text"))


def test_a_public_repository_needs_the_flag(hub, folder, refused):
    hub.private = False
    refused(hub.publish(folder), "--public")
    assert not hub.files


def test_a_dry_run_or_a_fault_sends_nothing(hub, folder, forge):
    assert hub.publish(folder, "--dry-run").stdout.split() == list(contents(folder))
    forge(folder, "text", lambda rows: rows[0].update(truth="O", gold=["O"]))
    assert hub.publish(folder).returncode == 1
    assert not hub.requests


@pytest.mark.parametrize(
    ("failure", "cause"), [(("/", 401), "token"), (("/commit/", 429), "limiting")]
)
def test_a_refusal_is_explained(hub, folder, failure, cause):
    hub.failure = failure
    assert cause in last_words(hub.publish(folder))


def test_after_a_dropped_connection_no_shard_is_sent_twice(hub, folder):
    hub.failure = "/commit/", None
    assert "run the same command again" in last_words(hub.publish(folder))
    hub.failure = None
    assert hub.publish(folder).returncode == 0
    assert hub.files == contents(folder)
    assert hub.requests.count("/blob") == len(load(folder).manifest.files)
