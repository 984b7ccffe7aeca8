"""A measure against its limit, and tables of them in Markdown."""

from dataclasses import dataclass

import numpy as np


@dataclass
class Check:
    case: str
    measure: str
    values: list
    limit: float
    form: str

    def holds(self):
        return bool(np.all(np.abs(self.values) <= self.limit))

    def row(self):
        found = joined(self.form, self.values)
        limit = self.form.replace("+", "").format(self.limit)
        return [self.case, self.measure, found, limit, "met" if self.holds() else "MISSED"]


def joined(form, values):
    return ", ".join(form.format(value) for value in values)


def print_table(header, rows):
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print()


def print_checks(checks):
    print_table(["Case", "Measure", "Found", "At most", ""], [check.row() for check in checks])
