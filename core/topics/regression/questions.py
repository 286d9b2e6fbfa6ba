"""The questions are those of every race."""

from ..descent.questions import question as question
