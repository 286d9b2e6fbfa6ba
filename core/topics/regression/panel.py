"""The folds are those of every race."""

from ..descent.panel import panel as panel
