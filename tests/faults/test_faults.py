"""Each injected fault, with the plan narrowed to where it should show."""

import pytest
from fault_cases import CLASSES, cases


@pytest.mark.parametrize("case", list(cases(once=True)), ids=str)
def test_fault_is_caught_and_rightly_blamed(case):
    assert case.fault["Class"] in CLASSES
    assert case.complaint(case.run(narrowed=True)) is None
