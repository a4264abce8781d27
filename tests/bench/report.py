"""Markdown tables, printed row by row, and the count of goals met and missed."""

import contextlib

from timing import Failed


def ms(value):
    return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 3}f}"


def megabytes(size):
    return f"{size / 1e6:,.{0 if size >= 1e8 else 1}f}"


class Report:
    def __init__(self):
        self.met, self.missed, self.skipped = 0, [], []
        self._title = self._label = self._width = None
        self._prefix = ""

    @contextlib.contextmanager
    def under(self, heading):
        """Tables made meanwhile have this before their titles."""
        self._prefix = f"{heading}: "
        yield
        self._prefix = ""

    def table(self, title, note, *columns):
        self._title, self._width = self._prefix + title, len(columns)
        print(f"\n## {self._title}\n\n{note}\n\n| {' | '.join(columns)} |\n|---|"
              + "---:|" * (len(columns) - 1), flush=True)

    def skip(self, title, reason):
        self.skipped.append(f"{title}: {reason}")
        print(f"\n## {title}\n\nSkipped: {reason}.", flush=True)

    @contextlib.contextmanager
    def row(self, label):
        """Gives a list to add the cells to. A run of ours that fails counts as a goal missed."""
        self._label, cells = label, [label]
        try:
            yield cells
        except Failed as failure:
            cells.append(self._judge(f"failed: {failure}", False))
        print(f"| {' | '.join(cells + [''] * (self._width - len(cells)))} |", flush=True)

    def no_result(self, peer, failure):
        """The cell for a peer's run that failed, which proves nothing either way."""
        self.skipped.append(f"{self._title}, {self._label}: {peer}: {failure}")
        return f"{peer}: {failure}"

    def _judge(self, figure, met):
        if met:
            self.met += 1
        else:
            self.missed.append(f"{self._title}, {self._label}: {figure}")
        return f"{figure} {'met' if met else '**missed**'}"

    def at_least(self, ratio, goal, floor=None, applies=True):
        figure = f"{ratio:.2f}×"
        if not applies:
            return figure
        cell = self._judge(figure, ratio >= goal)
        if floor and ratio < goal:
            cell += ", floor met" if ratio >= floor else ", **below the floor**"
        return cell

    def at_most(self, value, goal, unit="×", applies=True):
        figure = f"{value:.{2 if value < 10 else 1}f}{unit}"
        return self._judge(figure, value <= goal) if applies else figure

    def conclude(self, seconds):
        print(f"\n## Summary\n\n{self.met} goals met and {len(self.missed)} missed, "
              f"in {seconds:.0f} s.\n")
        for kind, items in (("Missed", self.missed), ("Not measured", self.skipped)):
            for item in items:
                print(f"- {kind}: {item}")
