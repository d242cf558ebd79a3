"""A history's answer in sentences, for the page, a notebook and the workflow's report."""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from netchron.core.network import Network
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.groups.summary import summarise_groups
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.summary import (
    FEW_DATES,
    LITTLE_ACCURACY,
    Note,
    is_all_given,
    summarise,
)
from netchron.dating.restoration.trial import Trial
from netchron.io.files import atomic_output
from netchron.output.page.texts import counted, dealt_texts, time_word

VERDICTS = (
    (0.9, "Most edges are near their place"),
    (0.75, "Trust the trends, and check single edges"),
    (LITTLE_ACCURACY, "Trust only the broad trends"),
    (0, "Little better than chance"),
)


class Answer(NamedTuple):
    claim: str
    caveat: Note
    """What the claim rests on."""
    verdict: str
    accuracy: float | None
    has_gaps: bool
    """Whether the accuracy is about undated edges, and not the order within a date."""
    items: str
    """What the accuracy is about: "edges", or "nodes" where only those have times."""
    notes: list[Note]

    @property
    def odds(self) -> str:
        if self.accuracy is None:
            return ""
        pairs = f"undated {self.items}" if self.has_gaps else "edges with the same date or bound"
        return (
            f"Of two {pairs}, expect the older to come first about "
            f"{100 * self.accuracy:.0f} times in 100."
        )

    def paragraphs(self) -> list[str]:
        """All of it but the details of the accuracy."""
        notes = [note.text for note in self.notes if note.warns or note.topic != "accuracy"]
        return [f"{self.claim} {self.caveat.text}", f"{self.verdict}. {self.odds}".strip(), *notes]


def answer(restoration: Restoration, trial: Trial | None = None) -> Answer:
    """The `trial` stands in for a model that cannot tell its own accuracy."""
    dates, expectation = restoration.network.dates, restoration.estimate.expectation
    has_gaps = not restoration.timeline.dates.placed.all()
    accuracy = None if expectation is None else expectation.accuracy
    if accuracy is None and trial is not None and has_gaps:
        accuracy = trial.accuracy
    items = expectation.items if expectation else "edges"
    if is_all_given(dates):
        accuracy, verdict = None, "The order is as you gave it"
    elif not has_gaps and dates.has_order:
        verdict = "Trust the dates and bounds more than the order within them"
    elif accuracy is None:
        verdict = "The accuracy is not known"
    elif items == "nodes" and accuracy >= LITTLE_ACCURACY:
        verdict = "Trust the order of the nodes more than the times of the edges"
    else:
        verdict = next(words for least, words in VERDICTS if accuracy >= least)
    summary = (
        summarise_groups(restoration)
        if isinstance(restoration, GroupRestoration)
        else summarise(restoration)
    )
    notes = [note._replace(text=note.text.replace("`", "")) for note in summary]
    return Answer(
        _claim(restoration), _caveat(restoration.network), verdict, accuracy, has_gaps, items, notes
    )


def write_answer(restoration: Restoration, path: Path) -> None:
    """The paragraphs as JSON, for the workflow's report."""
    with atomic_output(path) as temporary:
        temporary.write_text(json.dumps(answer(restoration).paragraphs()), encoding="utf-8")


def _claim(restoration: Restoration) -> str:
    network = restoration.network
    count = network.topology.edge_count
    edges = f"{counted(count, 'edge')} among {network.topology.node_count:,} nodes"
    first, middle, last = dealt_texts(restoration, np.array([0, count // 2, -1]))
    if not middle or first == last:
        return f"The {edges} {'is' if count == 1 else 'are'} put in order here, oldest first."
    word = time_word(restoration)
    if not (first and last):  # a bound leaves that end open
        return f"By our estimate, half of the {edges} had formed by {word}{middle}."
    opening = "The" if network.given.dated.all() else "By our estimate, the"
    return (
        f"{opening} {edges} formed between {word}{first} and {word}{last}, "
        f"half of them by {word}{middle}."
    )


def _caveat(network: Network) -> Note:
    given, noun = (network.group_dates, "group") if network.groups else (network.given, "edge")
    count = len(given.steps)
    dated, bounded = given.dated.sum(), (given.placed & ~given.dated).sum()
    if dated == count:
        return Note(f"You gave a date for every {noun}.")
    if network.between_snapshots:
        snapshots = counted(len(given.times), "snapshot")
        return Note(
            f"You gave {snapshots}. The times between them are estimates, and the edges of the "
            "first may be much older than it."
        )
    if not given.placed.any():
        basis = "the network itself"
        if network.dates.has_births:
            timed = network.dates.of_nodes(network.topology).placed.sum()
            basis += f" and the times that you gave for {counted(timed, 'node')}"
        return Note(f"No {noun} has a date, so all this is an estimate from {basis}.", warns=True)
    bounds = f", and a bound for {bounded:,}" if bounded else ""
    text = (
        f"You gave a date for {dated:,} of the {noun}s{bounds}. "
        f"The time of every other {noun} is an estimate."
    )
    if dated + bounded >= min(FEW_DATES, count):
        return Note(text)
    return Note(f"{text} With so few dates, the true period may be much longer.", warns=True)
