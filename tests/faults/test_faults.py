"""Each injected fault, with the plan narrowed to where it should show."""

import pytest
from fault_cases import CLASSES, cases
from support import report


@pytest.mark.parametrize("case", list(cases(once=True)), ids=str)
def test_fault_is_caught_and_rightly_blamed(case):
    assert case.fault["Class"] in CLASSES
    assert case.complaint(report(*case.arguments(narrowed=True))) is None
