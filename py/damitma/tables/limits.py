"""How large a table may be, and how much of one a guess looks at."""

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 150 * MEGABYTE  # A workbook is a ZIP archive.
MAX_ROWS = 200_000
MAX_COLUMNS = 1_000
MAX_CLASSES = 50  # Also the most values that a text feature may have.
MAX_INPUTS = 1_000  # Columns of x, once text features are one-hot encoded.
MAX_CELLS = 20_000_000  # Rows times columns, of the file and of x.

MAX_MARGIN = 100  # Rows above or below the table that may be titles, totals and the like.

SOME_ROWS = 200  # They show a file's layout. Being twice the margin, they are never mostly titles.
SOME_CELLS = 20  # They show what most of a column is, despite a few slips.
SOME_COLUMNS = 20  # A wide table's other columns are more of the same.
SOME_TEXT = 10_000  # Characters. A format shows itself in its first lines.
