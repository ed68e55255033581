"""A solver for impartial games: Sprague-Grundy values, laws, proofs and winning moves.

>>> import sprague
>>> sprague.solve("nim(3, 4, 5)").value
2
"""

from . import _native
from ._answers import Answer, Check, Count, Move, Moves, Verification
from ._errors import Error, InputError, LimitError, RuleWarning
from ._functions import Sum
from ._games import Game
from ._laws import Glimpse, Law, Laws
from ._problems import Failure, Judgement, Submission
from ._quotient import Quotient
from ._shortcuts import check, count, judge, law, program, quotient, solve, stress, table, verify
from ._solver import Solver
from ._survey import Census, survey
from ._table import Plot, Table

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Census",
    "Check",
    "Count",
    "Error",
    "Failure",
    "Game",
    "Glimpse",
    "InputError",
    "Judgement",
    "Law",
    "Laws",
    "LimitError",
    "Move",
    "Moves",
    "Plot",
    "Quotient",
    "RuleWarning",
    "Solver",
    "Submission",
    "Sum",
    "Table",
    "Verification",
    "check",
    "count",
    "judge",
    "law",
    "program",
    "quotient",
    "solve",
    "stress",
    "survey",
    "table",
    "verify",
]
