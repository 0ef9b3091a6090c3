"""Zip files that depend on nothing but their contents."""

import io
import stat
import zipfile
from collections.abc import Mapping

UNIX = 3


def zip_bytes(files: Mapping[str, bytes]) -> bytes:
    """Zip relative POSIX path -> content. A file that starts with `#!` is executable."""
    buffer = io.BytesIO()
    # Stored, because two builds of zlib can compress the same bytes differently.
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_STORED) as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name, date_time=(2000, 1, 1, 0, 0, 0))
            entry.create_system = UNIX
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content)
    return buffer.getvalue()
