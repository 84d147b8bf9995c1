"""The build's cache, its output folder, its table of bundles, and the local server."""

import errno
import gzip
import io
import socket
import sys
import tarfile
import threading
from compression import zstd
from http.client import HTTPConnection
from pathlib import Path

import pytest

from damitma.site import bundles, cache, tools
from damitma.site.output import RECORD, Output
from damitma.site.serve import server_for


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)
    return tmp_path


def fill(folder):
    (folder / "inner").mkdir()
    (folder / "inner" / "file").write_bytes(b"whole")


@pytest.mark.parametrize("name", ["inner/file", cache.SIZES])
@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:2])])
def test_a_damaged_cache_mends_itself(own_cache, name, damage):
    damage(cache.cached("step", ["input"], fill) / name)
    folder = cache.cached("step", ["input"], fill)
    assert {name: path.read_bytes() for name, path in cache.files_under(folder).items()} == {
        "inner/file": b"whole"
    }
    assert cache.cached("step", ["input"], lambda _: pytest.fail("made again")) == folder


def test_a_step_is_made_again_only_for_a_file_that_it_read(own_cache):
    files, made = {name: own_cache / name for name in ("read", "other")}, []

    def step(**texts):
        for name, text in texts.items():
            files[name].write_text(text)
        return cache.cached_by_reads("step", [], files, lambda folder: made.append(folder) or ["read"])

    first = step(read="1", other="1")
    assert step(other="2") == first != step(read="2")
    assert (step(read="1"), len(made)) == (first, 2)
    del files["read"]
    assert step() != first


def test_a_program_on_a_full_disk_gives_the_cause_and_leaves_nothing(own_cache, capsys):
    def fail(folder):
        fill(folder)
        tools.run(sys.executable, "-c", "raise OSError(28, 'No space left on device')")

    with pytest.raises(OSError, match="No space left"):
        cache.cached("step", ["input"], fail)
    assert "Traceback" not in capsys.readouterr().err
    assert not [path for path in own_cache.iterdir() if path.is_dir()]


def version(number):
    output = Output()
    output.files["index.html"] = output.asset("page.js", b"script %d" % number).encode()
    return output


@pytest.mark.parametrize("writes", range(4))
def test_a_disk_that_fills_at_any_write_leaves_a_site_that_works(tmp_path, monkeypatch, writes):
    version(1).write(tmp_path)
    write, room = Path.write_bytes, iter(range(writes))

    def filling(path, data):
        if next(room, None) is None:
            write(path, data[:3])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write(path, data)

    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "write_bytes", filling)
        version(2).write(tmp_path)
    assert (tmp_path / (tmp_path / "index.html").read_text()).read_bytes() in (b"script 1", b"script 2")

    version(3).write(tmp_path)
    assert cache.files_under(tmp_path).keys() == {RECORD, *version(3).files}


def test_a_record_that_was_cut_short_does_not_block_the_folder(tmp_path):
    version(1).write(tmp_path)
    (tmp_path / RECORD).write_text('["ind')
    version(2).write(tmp_path)
    assert (tmp_path / "index.html").read_bytes() == version(2).files["index.html"]


@pytest.mark.parametrize(
    "file", ["labs/one/table.npz", "sources/lesson/data/one/a.csv", "sources/lesson/data/one.csv"]
)
def test_a_labs_data_is_its_own(file):
    labs = ["one", "other"]
    assert bundles.is_lab_data(file, labs) and not bundles.is_lab_data(file, ["other"])
    assert bundles.lab_of(file, labs) == "one"


@pytest.fixture
def server(tmp_path):
    (tmp_path / "assets").mkdir()
    (tmp_path / "index.html").write_text("page " * 100)
    (tmp_path / "assets" / "a.js").write_text("script " * 100)
    (tmp_path / "assets" / "a.bin").write_bytes(bytes(30_000_000))
    with server_for(tmp_path, "127.0.0.1", 0) as server:
        server.daemon_threads = False  # so that closing it waits for every request
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def get(server, path, encoding):
    connection = HTTPConnection(*server.server_address)
    connection.request("GET", path, headers={"Accept-Encoding": encoding, "Connection": "close"})
    with connection.getresponse() as response:
        return response.status, response.headers["Cache-Control"], response.read()


def test_the_server_compresses_text_and_lets_only_assets_last(server):
    for path, lasting in {"/?T=4": False, "/assets/a.js": True}.items():
        status, caching, packed = get(server, path, "gzip, br")
        assert (status, "immutable" in caching) == (200, lasting)
        assert gzip.decompress(packed) == get(server, path, "identity")[2]
    assert get(server, "/assets/absent.js", "gzip")[:2] == (404, "no-cache")


def test_a_visitor_who_leaves_in_mid_download_is_no_error(server, capfd):
    with socket.create_connection(server.server_address) as visitor:
        visitor.sendall(b"GET /assets/a.bin HTTP/1.1\r\n\r\n")
        assert visitor.recv(12) == b"HTTP/1.1 200"
    server.shutdown()
    server.server_close()
    assert capfd.readouterr().err == ""


def test_no_file_of_a_labs_data_is_in_another_bundle(site):
    carried = {}
    for file in site.glob("assets/*.bin"):
        if (name := file.name.rpartition("-")[0]).startswith(("lab", "runner", "package")):
            with tarfile.open(fileobj=io.BytesIO(zstd.decompress(file.read_bytes()))) as archive:
                carried[name] = archive.getnames()
    for lab in ("gpt2", "reviews"):
        data = f"{bundles.SHIPPED_AS}sources/lesson/data/{lab}.json"
        assert [name for name, files in carried.items() if data in files] == [f"lab-{lab}"]
