"""Does one set of slopes serve every cut? A test that does not exist for the data raises `InputError`."""

from ..models import proportional_odds
from ..models.logit import LogitFit
from ..models.proportional_odds import BrantTest, FreeSlopesTest
from ..problems import InputError
from .names import CUMULATIVE
from .result import Comparison
from .rivals import logit_names
from .summaries import summarise_logit


def brant_test(comparison: Comparison) -> BrantTest:
    return proportional_odds.brant_test(_cumulative_logit(comparison))


def free_slopes_test(comparison: Comparison) -> FreeSlopesTest:
    return proportional_odds.free_slopes_test(_cumulative_logit(comparison))


def _cumulative_logit(comparison: Comparison) -> LogitFit:
    if CUMULATIVE not in logit_names(comparison.task):
        raise InputError("Proportional odds are an assumption only for three or more ordered classes.")
    return summarise_logit(comparison, model=CUMULATIVE)
