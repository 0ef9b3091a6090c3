"""Take away from a worker all that a student's functions do not need.

The server makes one `Confinement`; each worker applies it to itself, before it is sent any code.
"""

import ctypes
import os
import resource
import signal
import sys
from contextlib import suppress
from pathlib import Path

from autograder.sandbox import readable
from autograder.sandbox.syscalls import build_filter

if sys.platform == "linux":
    import landlock

_LARGEST_FILE = 8 * 2**20
_MOST_OPEN_FILES = 48
_MOST_THREADS = 256
# Below 65536, which is all that some containers map, and above the ids that people get.
_FIRST_USER, _USER_COUNT = 40_000, 20_000
_PR_SET_PDEATHSIG, _PR_SET_NO_NEW_PRIVS = 1, 38


class Confinement:
    """`scratches` is the folder that will hold every worker's scratch folder."""

    def __init__(self, libraries: list[Path], scratches: Path) -> None:
        self._linux = sys.platform == "linux"
        self._filter = build_filter()
        self._libc = ctypes.CDLL(None)
        python = readable.standard_library()
        folders = [*python, *(path for path in libraries if path.is_dir())]
        self._listable = list(map(str, folders))
        self._readable: list[Path] = []
        self._shared_rules = None
        if self._linux and _has_landlock():
            # Hundreds of rules leave out site-packages. They are made once, and each worker adds
            # a few of its own, to leave out the others' scratch folders: it must satisfy both sets.
            exact, self._readable = readable.readable_paths(libraries)
            self._shared_rules = self._file_rules(exact, scratches)
        self._can_change_user = (
            self._linux and os.geteuid() == 0 and all(map(readable.is_open_to_others, folders))
        )
        self._detours = {
            str(folder): readable.detour(folder) if self._can_change_user else str(folder)
            for folder in folders
        }
        # Resolved now: another user could not follow a link in a closed folder.
        self._ways = {os.path.realpath(folder): way for folder, way in self._detours.items()}
        sys.path[:] = [self._detours[str(folder)] for folder in python]
        self._reroute_packages()

    def apply(self, scratch: Path, memory_mb: int) -> tuple[Path, list[str]]:
        """Returns the worker's name for its scratch folder, and the layers now in force."""
        server = os.getppid()
        home = Path(readable.detour(scratch)) if self._can_change_user else scratch.resolve()
        rules = self._file_rules(self._readable, scratch) if self._shared_rules else None
        layers = {
            "limits": self._limit_resources(memory_mb),
            "user": self._become_another_user(scratch),
            "landlock": self._restrict_files(rules),
        }
        self._die_with(server)
        layers["seccomp"] = self._restrict_system_calls()
        if layers["user"] and not layers["seccomp"]:
            # The only way left to stop new processes, though it stops threads too.
            _set_limit(resource.RLIMIT_NPROC, 0)
        return home, [name for name, in_force in layers.items() if in_force]

    def can_read(self, path: str) -> bool:
        """Whether file permissions let this process at the path, by any route."""
        routes = [path, os.path.relpath(path)]
        routes += [f"{way}/{os.path.relpath(path, real)}" for real, way in self._ways.items()]
        return any(os.access(route, os.R_OK) or os.access(route, os.X_OK) for route in routes)

    def _reroute_packages(self) -> None:
        """Let packages that are already loaded find their other modules by the detours."""
        for module in list(sys.modules.values()):
            folders = vars(module).get("__path__")
            for real, way in self._detours.items():
                if isinstance(folders, list):
                    folders[:] = [
                        way + folder[len(real) :] if f"{folder}/".startswith(f"{real}/") else folder
                        for folder in folders
                    ]

    def _limit_resources(self, memory_mb: int) -> bool:
        _set_limit(resource.RLIMIT_CORE, 0)
        _set_limit(resource.RLIMIT_FSIZE, _LARGEST_FILE)
        _set_limit(resource.RLIMIT_NOFILE, _MOST_OPEN_FILES + len(self._detours))
        if not self._linux:
            return False
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        _set_limit(resource.RLIMIT_AS, pages * resource.getpagesize() + memory_mb * 2**20)
        return True

    def _become_another_user(self, scratch: Path) -> bool:
        if not self._can_change_user:
            return False
        user = _FIRST_USER + os.getpid() % _USER_COUNT
        try:
            os.setgroups([])
            os.setresgid(user, user, user)
            os.chown(scratch, user, user)
            os.setresuid(user, user, user)
        except OSError:
            return False
        _set_limit(resource.RLIMIT_NPROC, _MOST_THREADS)
        return True

    def _file_rules(self, files: list[Path], scratch: Path) -> landlock.Ruleset:
        access = landlock.FSAccess
        rules = landlock.Ruleset()
        # Python must list a folder to import from it; reading is granted entry by entry.
        rules.allow(*self._listable, rules=access.READ_DIR)
        rules.allow(*files, rules=access.READ_FILE)
        rules.allow(os.devnull, rules=access.READ_FILE | access.WRITE_FILE)
        special = access.MAKE_CHAR | access.MAKE_BLOCK | access.MAKE_SOCK | access.MAKE_FIFO
        rules.allow(scratch, rules=access.all() & ~(special | access.MAKE_SYM | access.EXECUTE))
        return rules

    def _restrict_files(self, rules: landlock.Ruleset | None) -> bool:
        for each in filter(None, (self._shared_rules, rules)):
            each.apply()
            # Or the worker could add to the rules of later ones. The library has no `close`.
            os.close(each._fd)
        return rules is not None

    def _die_with(self, server: int) -> None:
        """After the change of user, which would clear it."""
        if self._linux:
            self._libc.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
            self._libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        if os.getppid() != server:
            os._exit(1)

    def _restrict_system_calls(self) -> bool:
        if self._filter is not None:
            with suppress(OSError):
                self._filter.load()
                return True
        return False


def _has_landlock() -> bool:
    try:
        return bool(landlock.landlock_abi_version() >= 1)
    except OSError, landlock.LandlockError:
        return False


def _set_limit(kind: int, value: int) -> None:
    _, hard = resource.getrlimit(kind)
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))
