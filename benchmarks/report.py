"""A line of the results."""

import statistics
import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    ours: float
    unit: str
    baseline: float | None = None
    at_most: float | None = None  # of the ratio, or of `ours` if there is no baseline
    at_least: float | None = None

    def __str__(self):
        value = self.ours if self.baseline is None else self.ours / self.baseline
        text = f"{self.name:<56}{self.ours:>10,.2f} {self.unit:<9}"
        text += (
            " " * 34
            if self.baseline is None
            else f"baseline {self.baseline:>9,.2f}  ratio {value:>8,.2f}"
        )
        if self.at_most is not None:
            text += f"  target ≤ {self.at_most:g}: {'met' if value <= self.at_most else 'MISSED'}"
        if self.at_least is not None:
            text += f"  target ≥ {self.at_least:g}: {'met' if value >= self.at_least else 'MISSED'}"
        return text.rstrip()


def cpu_seconds(job):
    start = time.process_time()
    job()
    return time.process_time() - start


def side_by_side(*jobs, rounds=5):
    """The median CPU time of each job. They take turns, so that a slow spell hits all alike."""
    times = [[cpu_seconds(job) for job in jobs] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]
