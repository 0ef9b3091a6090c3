"""Measure a worker's scratch folder."""

import os
from pathlib import Path

_MOST_MB, _MOST_ENTRIES = 64, 3000
OVERFULL = f"it wrote more than {_MOST_MB} MB of files, or too many"


def is_overfull(scratch: Path) -> bool:
    folders, entries, size = [str(scratch)], 0, 0
    while folders:
        try:
            with os.scandir(folders.pop()) as listing:
                for entry in listing:
                    entries += 1
                    status = entry.stat(follow_symlinks=False)
                    size += status.st_size
                    # Nothing can be put into a folder that its owner may not write to or enter.
                    fillable = status.st_mode & 0o300 == 0o300 or status.st_uid == 0
                    if fillable and entry.is_dir(follow_symlinks=False):
                        folders.append(entry.path)
                    if entries > _MOST_ENTRIES or size > _MOST_MB * 2**20:
                        return True
        except FileNotFoundError:
            continue
        except OSError:
            # A folder that cannot be measured could hide anything.
            return True
    return False
