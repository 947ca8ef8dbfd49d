"""Reads the results out of an HTML report's data, as html_rows.c and html_patch.c describe it."""

import json
import re


def patched(base, patch):
    pieces = re.findall("[^,:]*[,:]|[^,:]+", json.dumps(base, separators=",:"))
    text, place = "", 0
    for kept, piece, jump in re.findall(r"(\d+)(?:=([^,:]*[,:]?)|@(\d+);)", patch):
        text += "".join(pieces[place:place + int(kept)]) + piece
        place = place + int(kept) + 1 if piece else int(jump)
    return json.loads(text + "".join(pieces[place:]))


def numbers(ranges):
    ends = [[int(end) for end in part.split("-")] for part in ranges.split(",")]
    return [core for end in ends for core in range(end[0], end[-1] + 1)]


def results_of_page(data):
    """By id."""
    return {f"{row['stem']}/cpu{core}":
            {**patched(row["result"], patch), "id": f"{row['stem']}/cpu{core}", "core": core}
            for row in json.loads(data)["rows"] for cores, patch in row["variants"]
            for core in numbers(cores)}
