"""Work out what a worker needs to read: Python, the allowed libraries, and shared libraries."""

import os
import sys
import sysconfig
from collections.abc import Iterable
from pathlib import Path

_SYSTEM_FILES = ("/dev/urandom", "/etc/ld.so.cache", "/etc/localtime")


def standard_library() -> list[Path]:
    """The folders that belong on a worker's `sys.path`."""
    base = {"base": sys.base_prefix, "platbase": sys.base_exec_prefix}
    folders = [Path(sysconfig.get_path(name, vars=base)) for name in ("stdlib", "platstdlib")]
    folders += [Path(entry) for entry in sys.path if Path(entry).name == "lib-dynload"]
    return list(dict.fromkeys(folders))


def library_paths(modules: Iterable[str]) -> list[Path]:
    """The packages among some imported modules, with the shared libraries that they bundle."""
    paths = []
    for name in sorted({module.partition(".")[0] for module in modules} - sys.stdlib_module_names):
        if file := getattr(sys.modules.get(name), "__file__", None):
            path = Path(file).parent if Path(file).stem == "__init__" else Path(file)
            paths += [path, path.with_name(f"{name}.libs")]
    return [path for path in paths if path.exists()]


def readable_paths(libraries: list[Path]) -> tuple[list[Path], list[Path]]:
    """All that is needed, twice: exactly, and in a few paths that may hold site-packages too."""
    exact = [*libraries, *map(Path, _SYSTEM_FILES)]
    broad = [*exact, *standard_library(), *_shared_library_folders()]
    for folder in standard_library():
        exact += [entry for entry in folder.iterdir() if not entry.name.endswith("-packages")]
    for folder in _shared_library_folders():
        # Some systems keep Python, and so site-packages, in the same folder.
        exact += folder.glob("*.so*") if any(folder.glob("python*")) else [folder]
    # A rule on a folder does not follow the links that lead out of it.
    folders = {path.resolve() for path in broad}
    links = filter(Path.is_symlink, exact)
    broad += [link for link in links if folders.isdisjoint(Path(os.path.realpath(link)).parents)]
    return list(filter(Path.exists, exact)), list(filter(Path.exists, broad))


def _shared_library_folders() -> set[Path]:
    mapped = Path("/proc/self/maps").read_text().split()
    folders = {Path(name).parent for name in mapped if "/libc.so" in name or "/libc-" in name}
    return folders | {Path(sys.base_prefix, "lib")}


def is_open_to_others(path: Path) -> bool:
    return bool(path.stat().st_mode & 0o004)


def detour(path: Path) -> str:
    """A name for the folder that works for another user, who cannot enter the folders above it."""
    # Not by a link, which may lie in such a folder itself.
    real = path.resolve()
    if all(parent.stat().st_mode & 0o001 for parent in real.parents):
        return str(real)
    return f"/proc/self/fd/{os.open(path, os.O_PATH)}"
