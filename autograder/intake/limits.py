"""How much intake will look at. Every limit is far above a real submission."""

from dataclasses import dataclass

from autograder.intake.problems import OverLimit

MB = 1_000_000


class Meter:
    """Counts something, and refuses the submission once there is too much of it."""

    def __init__(self, limit: int, what: str) -> None:
        self._limit, self._what, self._used = limit, what, 0

    def fits(self, amount: int = 1) -> bool:
        """Count the amount if there is room for it."""
        fits = self._used + amount <= self._limit
        self._used += amount if fits else 0
        return fits

    def add(self, amount: int = 1) -> None:
        if not self.fits(amount):
            raise OverLimit(
                f"There are more than {self._limit:,} {self._what}, which is the limit. "
                "Hand in only the assignment's files."
            )


@dataclass(frozen=True)
class Limits:
    entries: int = 100_000  # files and folders, outside the ignored ones
    folder_depth: int = 40
    zip_depth: int = 4
    zips: int = 100
    zip_bytes: int = 200 * MB  # all the zips that lie inside a submission, together
    zip_index_bytes: int = 20 * MB  # the lists of names, which are parsed whole
    code_files: int = 2_000
    file_bytes: int = 1 * MB  # one Python file, or one notebook's code
    notebook_bytes: int = 30 * MB  # with its pictures
    notebook_values: int = 3_000_000  # of JSON, in all the notebooks that are opened
    magics: int = 2_000  # lines shown to IPython; any more stay as they are
    read_bytes: int = 100 * MB
    code_bytes: int = 4 * MB  # all the code that bears on the assignment
    code_lines: int = 50_000
    extra_files: int = 100  # data and other files that the code does not import
    extra_bytes: int = 2 * MB

    def entry_meter(self) -> Meter:
        return Meter(self.entries, "files and folders")

    def index_meter(self) -> Meter:
        return Meter(self.zip_index_bytes, "bytes of file names in zips")


LIMITS = Limits()
