"""Results in a terminal and in a notebook."""

from html import escape

Columns = dict[str, list[object]]


def as_text(columns: Columns, count: int) -> str:
    """The first rows of a table that has `count`."""
    rows = rows_of(columns)
    widths = [max(map(len, column)) for column in zip(*rows)]
    lines = ["  ".join(cell.rjust(width) for cell, width in zip(row, widths)) for row in rows]
    return "\n".join([*lines, f"({count:,} rows)"])


def as_html(columns: Columns, count: int) -> str:
    header, *rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in rows_of(columns))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table><thead><tr>{header}</tr></thead><tbody>{body}</tbody></table><p>{count:,} rows</p>"


def framed(page: str) -> str:
    """A whole page inside a notebook's, where it can neither restyle the notebook nor run a script."""
    style = "width: 100%; height: 48rem; border: 0; resize: vertical"
    return f'<iframe title="Evaluation" sandbox style="{style}" srcdoc="{escape(page)}"></iframe>'


def rows_of(columns: Columns) -> list[list[str]]:
    return [list(columns), *([spell(cell) for cell in row] for row in zip(*columns.values()))]


def spell(cell: object) -> str:
    if isinstance(cell, list):
        return "[" + ", ".join(map(spell, cell)) + "]"
    return f"{cell:.4g}" if isinstance(cell, float) else "" if cell is None else str(cell)
