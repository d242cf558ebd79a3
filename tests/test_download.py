import hashlib
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from netchron import InputError, __version__
from netchron.core.home import RESOURCES
from netchron.io.download import download, probe_url
from netchron.workflow.config import parse_config
from netchron.workflow.downloads import require_downloads
from netchron.workflow.plan import Plan

CONTENT = b"1 2 1\n2 3 2\n"
SHA256 = hashlib.sha256(CONTENT).hexdigest()
MD5 = hashlib.md5(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.agents.append(self.headers["User-Agent"])
        is_busy = self.path == "/busy" and len(self.agents) < 3
        self.send_response(429 if is_busy else {"/gone": 404, "/down": 503}.get(self.path, 200))
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write({"/cut": CONTENT[:4], "/changed": CONTENT[::-1]}.get(self.path, CONTENT))


@pytest.fixture
def pauses(monkeypatch):
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    return pauses


@pytest.fixture
def server(monkeypatch, pauses):
    monkeypatch.setattr(Handler, "agents", [], raising=False)
    monkeypatch.delenv("NETCHRON_MIRROR", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize("checksum", [SHA256, f"sha256:{SHA256}", f"md5:{MD5}"])
def test_a_download_arrives_whole_or_not_at_all(server, tmp_path, checksum):
    with pytest.raises(InputError, match="wrong checksum"):
        download(tmp_path / "out.txt", "set/edges.txt", f"{server}/changed", checksum)
    download(tmp_path / "out.txt", "set/edges.txt", f"{server}/edges", checksum)
    assert (tmp_path / "out.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("page", "message"), [("gone", "failed"), ("cut", "failed"), ("changed", "wrong checksum")]
)
def test_a_bad_download_names_the_mirror_and_leaves_nothing(server, tmp_path, page, message):
    with pytest.raises(InputError, match=f"{message}.*NETCHRON_MIRROR"):
        download(tmp_path / "out.txt", "set/edges.txt", f"{server}/{page}", SHA256)
    assert not list(tmp_path.iterdir())


def test_a_busy_server_is_asked_again_by_netchron_after_a_pause(server, pauses, tmp_path):
    download(tmp_path / "out.txt", "set/edges.txt", f"{server}/busy", SHA256)
    assert (tmp_path / "out.txt").read_bytes() == CONTENT
    assert Handler.agents == [f"netchron/{__version__}"] * 3
    assert pauses == [5, 20]


@pytest.mark.parametrize(
    ("page", "cause", "tries"),
    [("gone", "HTTP 404 Not Found", 1), ("down", "HTTP 503", 4), ("cut", "Error", 4)],
)
def test_only_a_failure_that_may_pass_is_retried(server, tmp_path, page, cause, tries):
    with pytest.raises(InputError, match=cause):
        download(tmp_path / "out.txt", "set/edges.txt", f"{server}/{page}", SHA256)
    assert len(Handler.agents) == tries


def test_the_mirror_is_read_in_place_of_the_url(server, tmp_path, write, monkeypatch):
    monkeypatch.setenv("NETCHRON_MIRROR", str(tmp_path / "mirror"))
    arguments = (tmp_path / "out.txt", "set/edges.txt", f"{server}/gone", SHA256)
    with pytest.raises(InputError, match="no such file"):
        download(*arguments)
    write(CONTENT, "mirror/set/edges.txt")
    download(*arguments)
    assert (tmp_path / "out.txt").read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("page", "cause"), [("edges", None), ("down", None), ("gone", "HTTP 404 Not Found")]
)
def test_a_probe_names_only_a_file_that_a_retry_would_not_get(server, page, cause):
    assert probe_url(f"{server}/{page}") == cause


def test_all_unreachable_downloads_are_named_at_once(server, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Handler) as closed:
        offline = f"http://127.0.0.1:{closed.server_port}/edges"
    plan = Plan(parse_config({"results": str(tmp_path)}), RESOURCES)
    urls = {"a": f"{server}/edges", "b": f"{server}/gone", "c": offline}
    plan.downloads = {name: {"file": f"set/{name}", "url": url} for name, url in urls.items()}
    require_downloads(plan, urls, probe_urls=False)
    with pytest.raises(InputError) as refusal:
        require_downloads(plan, urls, probe_urls=True)
    message = str(refusal.value)
    assert "cannot download set/b (HTTP 404 Not Found), set/c (ConnectionError). No" in message
    assert "NETCHRON_MIRROR" in message
