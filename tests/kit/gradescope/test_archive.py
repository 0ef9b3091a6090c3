import io
import zipfile

from autograder.archive import zip_bytes

FILES = {"run": b"#!/bin/sh\n", "données/b.txt": b"text", "a.py": b""}


def test_the_bytes_depend_on_neither_order_nor_time(monkeypatch):
    first = zip_bytes(FILES)
    monkeypatch.setattr("time.time", lambda: 1.5e9)
    assert zip_bytes(dict(reversed(FILES.items()))) == first


def test_contents_come_back_and_only_scripts_are_executable():
    with zipfile.ZipFile(io.BytesIO(zip_bytes(FILES))) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == FILES
        modes = {each.filename: each.external_attr >> 16 & 0o777 for each in archive.infolist()}
    assert modes == {"run": 0o755, "données/b.txt": 0o644, "a.py": 0o644}
