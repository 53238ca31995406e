"""Downloads from a mock hub, each in a new process because the hub reads its settings on import."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from ts_ss_qa.transformers.cross_encoder import Passage, relevance
from ts_ss_qa.transformers.embedder import embed

CONTENT = b"some weights"
COMMIT = "a" * 40
FETCH = f"""
from ts_ss_qa.errors import TsqaError
from ts_ss_qa.transformers.hub import HubFile, fetch
try:
    print(fetch(HubFile("some/model", "{COMMIT}", "weights", "{hashlib.sha256(CONTENT).hexdigest()}")).decode())
except TsqaError as error:
    print(error)
"""


class MockHub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.paths.append(self.path)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", COMMIT)
        self.send_header("ETag", "abc")
        self.send_header("X-HF-Warning", "unauthenticated; Please log in.")
        self.send_header("Content-Length", str(len(self.server.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.server.content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub():
    with HTTPServer(("127.0.0.1", 0), MockHub) as server:
        server.status, server.content, server.paths = 200, CONTENT, []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def run(hub, tmp_path):
    def run(script=FETCH, port=hub.server_port, **settings):
        local = {"HF_ENDPOINT": f"http://127.0.0.1:{port}", "HF_HUB_CACHE": str(tmp_path), "no_proxy": "127.0.0.1"}
        environment = os.environ | local | {"HF_HUB_OFFLINE": "0"} | settings
        process = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
        assert process.stderr == ""
        [line] = process.stdout.splitlines()
        return line

    return run


def test_a_file_is_downloaded_once_and_nothing_else_is_requested(hub, run):
    assert run() == CONTENT.decode()
    assert set(hub.paths) == {f"/some/model/resolve/{COMMIT}/weights"}
    hub.paths.clear()
    assert run() == CONTENT.decode()
    assert hub.paths == []


def test_a_damaged_download_is_reported_and_the_next_try_replaces_it(hub, run):
    hub.content = b"a login page"
    assert "weights arrived damaged" in run()
    hub.content = CONTENT
    assert run() == CONTENT.decode()


def test_no_network_is_one_line_with_a_way_out(run):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        message = run(port=closed.getsockname()[1])
    assert message.startswith("cannot download some/model from http://127.0.0.1")
    assert "refused" in message
    assert "--method smart" in message


@pytest.mark.parametrize("status", [403, 404, 503])
def test_a_refusal_is_one_line_with_its_status(hub, run, status):
    hub.status = status
    assert f"HTTP status {status}" in run()


def test_a_timeout_of_decades_does_not_stop_the_download(run):
    assert run(HF_HUB_ETAG_TIMEOUT="1500000000") == CONTENT.decode()


def test_offline_mode_is_named_as_the_cause(run):
    assert "HF_HUB_OFFLINE is set" in run(HF_HUB_OFFLINE="1")


def test_later_runs_need_no_network_no_hub_cache_and_no_slow_imports(hub, run):
    relevance([Passage(*["first run"] * 5)])
    embed(["first run"])
    script = """
import sys
from ts_ss_qa.transformers.cross_encoder import Passage, relevance
from ts_ss_qa.transformers.embedder import embed
relevance([Passage(*["later run"] * 5)]), embed(["later run"])
print({"torch", "onnx", "huggingface_hub.file_download"} & set(sys.modules))
"""
    assert run(script) == "set()"
    assert hub.paths == []
