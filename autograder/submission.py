"""A submission, tidied by intake and ready to be imported."""

from bisect import bisect_right

from msgspec import Struct


class Origin(Struct, frozen=True):
    """What the student knows a file as."""

    name: str
    # For a notebook: (first line in the file, number of the cell), ascending.
    cells: tuple[tuple[int, int], ...] = ()


class Submission(Struct, frozen=True):
    # Relative POSIX path -> content. The assignment's modules are at the top, by their own names.
    files: dict[str, bytes]
    notices: tuple[str, ...] = ()
    # Only for files that were renamed, moved or made from a notebook.
    origins: dict[str, Origin] = {}

    def place(self, path: str, line: int) -> str:
        """Name a line of one of the files as the student would look for it."""
        origin = self.origins.get(path) or Origin(path)
        index = bisect_right(origin.cells, line, key=lambda cell: cell[0])
        if not index:
            return f"{origin.name}, line {line}" if line else origin.name
        first_line, number = origin.cells[index - 1]
        return f"{origin.name}, cell {number}, line {line - first_line + 1}"
