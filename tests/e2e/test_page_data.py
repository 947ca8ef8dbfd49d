"""What the HTML report of many cores holds. test_page.py shows it in a browser."""

import json
import re

from many_cores import as_cores
from page_rows import results_of_page
from support import pmuvet, report
from synthetic import UNLIKE, event, log_text


def data_of(log):
    page = pmuvet("check", "-", "--format", "html", input=log).stdout
    return re.search('id="report">(.*?)</script>', page, re.S)[1]


def test_every_result_of_unlike_cores_can_be_put_together_again():
    assert results_of_page(data_of(UNLIKE)) == report("check", "-", input=UNLIKE).by_id


def test_cores_share_a_row_unless_their_verdict_or_its_reason_differs():
    rows = [(row["stem"], row["result"]["verdict"], row["cores"])
            for row in json.loads(data_of(UNLIKE))["rows"]]
    assert rows == [("event/LOADS", "pass", "0-19"), ("pmu/width/c0", "pass", "0-6,8-11,13-19"),
                    ("pmu/width/c0", "fail", "7"), ("pmu/width/c0", "fail", "12"),
                    ("pmu/wrap/c0", "pass", "0-19")]


def test_the_page_does_not_grow_with_cores_that_agree():
    log = log_text(*(f"check pmu/p{number}/c0/cpu0 pass bits 32 32" for number in range(20)),
                   *event("LOADS", 0x1c0, "loads", load=8, chase=4))
    few, many = (len(data_of(as_cores([log] * cores))) for cores in (11, 100))
    assert many - few < 20
