"""A table that is a covariance or correlation matrix already, and has no points."""

from collections.abc import Sequence

import numpy as np

from ...data import Table
from ...numerics import LARGEST, Floats, components_of_matrix
from ...text import InputError, _, significant
from .algorithm import Spectrum

#: Rounding d × d correlations to two decimals moves an eigenvalue by less than this, times √d.
_ROUNDING = 0.01


class GivenMatrix(Spectrum):
    def __init__(self, table: Table, columns: Sequence[str] | None, standardize: bool) -> None:
        self.names = table.names("feature") if columns is None else tuple(columns)
        self.given = _matrix(table, self.names)  #: (d, d) As the table has it.
        spreads = np.sqrt(np.abs(np.diag(self.given)))
        self.scale: Floats = np.where(spreads > 0, spreads, 1)  #: (d,) What standardizes it.
        correlation = self.given / self.scale / self.scale[:, None]
        np.fill_diagonal(correlation, np.sign(np.diag(self.given)))
        self._matrix = correlation if standardize else self.given
        #: Whether rounding has made an eigenvalue negative, which then counts as 0.
        self.is_rounded = _least_eigenvalue(correlation) < -1e-9
        if _least_eigenvalue(correlation) < -_ROUNDING * np.sqrt(len(self.names)) or (
            self.given[spreads == 0].any()
        ):
            text = _(
                "This is no covariance or correlation matrix: it is not positive semidefinite, "
                "since it has the eigenvalue {value}. Check its entries."
            )
            raise InputError(text.format(value=significant(_least_eigenvalue(self.given), 3)))
        super().__init__(components_of_matrix(self._matrix))

    @property
    def column_variances(self) -> Floats:
        return np.diag(self._matrix)

    def covariance(self, columns: Sequence[int]) -> Floats:
        return self._matrix[np.ix_(columns, columns)]

    @property
    def is_correlation(self) -> bool:
        """Whether the table itself is a correlation matrix."""
        return bool((np.diag(self.given) == 1).all())


def _least_eigenvalue(matrix: Floats) -> float:
    return float(np.linalg.eigvalsh(matrix)[0])


def _matrix(table: Table, names: Sequence[str]) -> Floats:
    """The rows and columns with these names."""
    rows = {table.row_name(row): row for row in range(table.rows)}
    if not names:
        raise InputError(_("Choose at least one column of numbers."))
    for name in names:
        if not table.column(name).is_number or name not in rows:
            text = _("“{name}” is not both a row and a column of numbers in the matrix.")
            raise InputError(text.format(name=name))
    chosen = [rows[name] for name in names]
    matrix = np.array([table.column(name).values[chosen] for name in names])
    is_wrong = ~np.isclose(matrix, matrix.T, atol=0) | (np.abs(matrix) > LARGEST)
    for row, column in np.argwhere(is_wrong):
        text = _(
            "The matrix needs the same number, below 10¹⁵¹, in both cells "
            "for “{first}” and “{second}”."
        )
        raise InputError(text.format(first=names[row], second=names[column]))
    return matrix
