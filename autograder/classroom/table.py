"""CSV files as spreadsheets and learning platforms save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from autograder.errors import Refusal
from autograder.text import printable

BYTE_ORDER_MARK = "\ufeff"

Cell = str | float | None


@dataclass
class Row:
    line: int
    cells: list[str]
    # As it stands in the file, so that a copy differs only where a cell is replaced.
    text: str

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass
class Table:
    name: str
    delimiter: str
    mark: str
    all_rows: list[Row]
    header: Row

    @property
    def rows(self) -> list[Row]:
        """The rows under the header that hold something."""
        return [
            row
            for row in self.all_rows
            if row.line > self.header.line and any(row.cells) and row.cells != self.header.cells
        ]

    def columns(self, *titles: str) -> list[int]:
        wanted = {title.casefold() for title in titles}
        return [n for n, title in enumerate(self.header.cells) if title.casefold() in wanted]

    def decimal_sign(self) -> str:
        """The sign that the file's own numbers use, else the one that goes with its delimiter."""
        cells = (cell for row in self.rows for cell in row.cells)
        signs = [found[1] for cell in cells if (found := re.fullmatch(r"\d+([.,])\d\d?", cell))]
        usual = ",." if self.delimiter == ";" else ".,"
        return max(usual, key=signs.count)

    def replace(self, row: Row, column: int, value: str) -> None:
        body = row.text.rstrip("\r\n")
        field = rf'( *(?:"(?:[^"]|"")*")?[^{self.delimiter}]*){self.delimiter}'
        fields = re.findall(field, body + self.delimiter)
        fields += [""] * (column + 1 - len(fields))
        quoted = fields[column].startswith('"') or self.delimiter in value
        fields[column] = f'"{value}"' if quoted else value
        row.text = self.delimiter.join(fields) + row.text[len(body) :]

    def encode(self) -> bytes:
        return (self.mark + "".join(row.text for row in self.all_rows)).encode()


def read_table(
    name: str, data: bytes, find_header: Callable[[list[Row]], Row | None], expected: str
) -> Table:
    """Read with whichever delimiter shows a header. `expected` says what one looks like."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        raise Refusal(
            f"{name} is not UTF-8 text. In a spreadsheet, save it as 'CSV UTF-8'; "
            "in Blackboard, download it with the delimiter 'Comma'."
        ) from None
    mark = BYTE_ORDER_MARK if text.startswith(BYTE_ORDER_MARK) else ""
    lines = list(io.StringIO(text.removeprefix(mark), newline=""))
    for delimiter in ",;\t":
        rows = list(_rows(name, lines, delimiter))
        if header := find_header([row for row in rows if any(row.cells)]):
            _refuse_open_quote(name, rows[-1], delimiter)
            return Table(name, delimiter, mark, rows, header)
    raise Refusal(f"{name} has no header row that can be used. {expected}")


def _rows(name: str, lines: list[str], delimiter: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            text = "".join(lines[start : reader.line_num])
            yield Row(start + 1, [" ".join(cell.split()) for cell in cells], text)
            start = reader.line_num
    except csv.Error as error:
        raise Refusal(f"{name}, line {start + 1}, cannot be read as CSV: {error}.") from None


def _refuse_open_quote(name: str, last: Row, delimiter: str) -> None:
    """The reader takes all the rest of the file into such a cell, without a word."""
    if len(list(_rows(name, [last.text, "\n", "x"], delimiter))) == 1:
        raise Refusal(f"{name}, line {last.line}: a quotation mark is never closed.")


def parse_points(text: str) -> float | None:
    """Read `-2.5`, `+2,50` or `1,000.00`. `1,000` could be two numbers, and gives None."""
    text = "".join(unicodedata.normalize("NFKC", text).split()).replace("\N{MINUS SIGN}", "-")
    text = re.sub(r"(?<=\d)(?:,(?=\d{3}\.)|\.(?=\d{3},))", "", text).replace(",", ".")
    if not re.fullmatch(r"[+-]?(?![1-9]\.\d{3}$)(?:\d*\.)?\d+(?:[eE][+-]?\d\d?)?", text):
        return None
    return float(text)


def format_points(points: float) -> str:
    return f"{points:.2f}".rstrip("0").rstrip(".")


def write_table(rows: Iterable[Sequence[Cell]]) -> bytes:
    """The byte-order mark is what makes Excel read accents and other scripts."""
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _inert(cell: Cell) -> str:
    """Keep text from being run as a formula, also by a spreadsheet that splits at semicolons."""
    if not isinstance(cell, str):
        return "" if cell is None else format_points(cell)
    return re.sub(r"(^|;)(?=[\s\"]*[=+\-@])", r"\1'", printable(cell).replace("\n", " "))
