"""Downloads, against a server on loopback."""

import hashlib
import socket
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pooch.core
import pytest

from chemocast.data import download
from chemocast.data.download import fetch
from chemocast.data.sources import Source
from chemocast.errors import InputError

CONTENT = b"0123456789" * 1000
CHECKSUM = hashlib.sha256(CONTENT).hexdigest()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = self.server.answers.pop(0)
        bodies = {"cut off": CONTENT[:100], "altered": CONTENT[::-1], "error page": b"<h1>Sign in</h1>", "slow": b""}
        body = bodies.get(answer, CONTENT)
        self.send_response(503 if answer == "busy" else 200)
        self.send_header("Content-Length", str(len(body if answer == "error page" else CONTENT)))
        self.end_headers()
        self.wfile.write(body)
        if answer == "slow":
            threading.Event().wait(0.5)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr(download, "TIMEOUT", 0.2)
    monkeypatch.setattr(pooch.core.time, "sleep", lambda _: None)
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()

    def source(*answers):
        server.answers = list(answers)
        return Source(CHECKSUM, f"http://127.0.0.1:{server.server_port}/data.csv")

    yield source
    server.shutdown()
    server.server_close()


def test_retries_until_the_file_is_whole_and_then_never_asks_again(serve, tmp_path):
    assert fetch("data.csv", tmp_path, source=serve("busy", "cut off", "whole")).read_bytes() == CONTENT
    assert fetch("data.csv", tmp_path, source=serve()).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ("cut off", "broke off"),
        ("altered", "checksum"),
        ("error page", "checksum"),
        ("slow", "stalled"),
        ("busy", "503"),
    ],
)
def test_a_failed_download_names_the_file_and_the_mirror_and_leaves_nothing(serve, tmp_path, answer, cause):
    with pytest.raises(InputError, match=f"data.csv.*{cause}.*mirror"):
        fetch("data.csv", tmp_path, source=serve(*[answer] * 3))
    assert not list(tmp_path.iterdir())


def test_no_network(monkeypatch, tmp_path):
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match=r"^cannot download data\.csv: no connection.*mirror") as raised:
            fetch("data.csv", tmp_path, source=Source(CHECKSUM, f"http://127.0.0.1:{closed.getsockname()[1]}/x"))
    assert len(str(raised.value)) < 200


def test_the_mirror_is_checked_like_a_download(tmp_path):
    mirror, folder, source = (
        tmp_path / "a mirror",
        tmp_path / "downloads",
        Source(CHECKSUM, "http://127.0.0.1/unused"),
    )
    mirror.mkdir()
    with pytest.raises(InputError, match="not in the mirror"):
        fetch("data.csv", folder, mirror, source)
    (mirror / "data.csv").write_bytes(CONTENT[1:])
    with pytest.raises(InputError, match="wrong checksum"):
        fetch("data.csv", folder, mirror, source)
    assert not list(folder.iterdir())
    (mirror / "data.csv").write_bytes(CONTENT)
    assert fetch("data.csv", folder, mirror, source).read_bytes() == CONTENT


def test_a_member_of_a_wheel_is_fetched_with_pip(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "carrier-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr("carrier/data.csv", CONTENT)
        wheel.writestr("carrier-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: carrier\nVersion: 1.0\n")
        wheel.writestr("carrier-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    monkeypatch.setattr(download, "RETRIES", 0)
    source = Source(CHECKSUM, "carrier==1.0", "carrier/data.csv")
    assert fetch("data.csv", tmp_path / "downloads", source=source).read_bytes() == CONTENT
    with pytest.raises(InputError, match=r"other\.csv.*mirror"):
        fetch("other.csv", tmp_path / "downloads", source=source._replace(location="carrier==2.0"))
