"""Draw a history at random: first a kind of growth, then its settings, then the events."""

import numpy as np

from netchron.dating.models.spread.training.simulation.events import (
    TimedEvents,
    draw_lives,
    log_uniform,
)
from netchron.dating.models.spread.training.simulation.places import families, lines, relations
from netchron.dating.models.spread.training.simulation.records import affiliations, discoveries
from netchron.dating.models.spread.training.simulation.society import Habits, meet
from netchron.generators import GENERATORS

MAX_EVENTS = 60_000


def simulate(random: np.random.Generator) -> TimedEvents:
    worlds = {
        _teams: 4, _exchanges: 4, _gatherings: 2.5, _citations: 2.5, _proteins: 2, _textbook: 0.7,
        _assemblies: 1, affiliations: 1.3, relations: 1.7, discoveries: 0.6, lines: 0.4,
        families: 0.3,
    }  # fmt: skip
    odds = np.array(list(worlds.values()))
    return list(worlds)[random.choice(len(odds), p=odds / odds.sum())](random)


def _society(
    random: np.random.Generator, count: int, events: int, span: float, size: float, clique: bool
) -> np.ndarray:
    births, deaths = draw_lives(random, count, span)
    starts, stops = births.clip(0), deaths.clip(0, 1)
    activity = random.lognormal(0, random.uniform(0.3, 1.8), count)
    activity *= np.exp(random.normal(-0.3, 1.2) * starts)  # pioneers or latecomers are keener
    if random.random() < 0.2:  # a study follows a panel throughout, and sees others through it
        panel = random.random(count) < log_uniform(random, 0.01, 0.3) + 3 / count
        starts, stops = np.where(panel, 0.2 * starts, starts), np.where(panel, 1, stops)
        births, deaths = np.where(panel, starts, births), np.where(panel, 1, deaths)
        activity = np.where(panel, 300 * activity, activity)
    odds = activity * (stops - starts + 1e-6) ** random.uniform(0.3, 1)
    starters = random.choice(count, events, p=odds / odds.sum())
    ages = random.random(events) ** log_uniform(random, 0.7, 3)
    times = starts[starters] + ages * (stops - starts)[starters]
    order = np.argsort(times)
    # Teams grow over the years, as they have in science.
    means = (size - 1) * np.exp(
        random.uniform(*(-0.5, 2) if clique else (-1, 1)) * (times[order] - 0.6)
    )
    sizes = 1 + random.poisson(means * random.lognormal(0, random.uniform(0.1, 0.8), events))
    if not clique and random.random() < 0.5:  # now and then a crowd: a vote, a circular
        bursts = random.random(events) < log_uniform(random, 0.003, 0.1)
        sizes[bursts] += random.geometric(1 / log_uniform(random, 5, 40), bursts.sum())
    habits = Habits(
        odds=random.dirichlet([1.5, 1, 0.7, 1.5, 0.6]) + 0.002,
        reach=log_uniform(random, 0.001, 0.1),
        memory=log_uniform(random, 0.02, 1),
        clique=clique,
        lasting=random.random() < 0.1,
    )
    appeal = (activity / np.quantile(activity, 0.9)) ** random.uniform(0, 1)
    lives, sizes = (births, deaths, appeal), sizes.clip(1, 25 if clique else 150)
    return meet(starters[order], times[order], sizes, *lives, habits, MAX_EVENTS, random)


def _teams(random: np.random.Generator) -> TimedEvents:
    count = int(log_uniform(random, 200, 4000))
    events = int(count * log_uniform(random, 0.2, 1.5))
    rows = _society(
        random, count, events, log_uniform(random, 0.05, 1), log_uniform(random, 1.2, 3.5), True
    )
    return TimedEvents.of(rows, "collaboration", False, counted=True)


def _exchanges(random: np.random.Generator) -> TimedEvents:
    count = int(log_uniform(random, 200, 4000))
    events = min(int(count * log_uniform(random, 1.5, 30)), 25_000)
    size = float(random.choice([1, log_uniform(random, 1, 3)]))
    rows = _society(random, count, events, log_uniform(random, 0.03, 3), size, False)
    return TimedEvents.of(rows, str(random.choice(["messaging", "online"])), True, counted=True)


def _gatherings(random: np.random.Generator) -> TimedEvents:
    count = int(log_uniform(random, 50, 400))
    size = float(random.choice([1, log_uniform(random, 1, 7)]))
    events = int(count * log_uniform(random, 4, 80) / size**2) + 30
    rows = _society(random, count, events, log_uniform(random, 0.2, 20), size, True)
    return TimedEvents.of(rows, "contact" if size < 2 else "animal", False, counted=True)


def _assemblies(random: np.random.Generator) -> TimedEvents:
    """A dense body whose members are replaced one by one, as a parliament's are."""
    count, size = int(log_uniform(random, 80, 600)), log_uniform(random, 1.5, 10)
    events = int(count * log_uniform(random, 30, 200) / size**2) + 30
    rows = _society(random, count, events, log_uniform(random, 0.05, 0.5), size, True)
    return TimedEvents.of(rows, None, False, counted=True)


def _citations(random: np.random.Generator) -> TimedEvents:
    count = int(log_uniform(random, 400, 4000))
    births, _ = draw_lives(random, count, 1)
    citing = np.flatnonzero((births > 0) & (random.random(count) < log_uniform(random, 0.1, 8)))
    citing = citing[np.argsort(births[citing])]
    means = log_uniform(random, 2, 12) * np.exp(random.uniform(0, 1.5) * (births[citing] - 0.6))
    sizes = 1 + random.poisson(means * random.lognormal(-0.2, 0.6, len(citing)))
    habits = Habits(
        odds=np.append(0, random.dirichlet([2, 0.7, 2, 0.3]) + 0.002),
        reach=log_uniform(random, 0.001, 0.05),
        memory=log_uniform(random, 0.05, 1),
        clique=False,
        lasting=random.random() < 0.4,
    )
    spans = random.exponential(log_uniform(random, 0.05, 0.6), count)
    lives = births, births.clip(0) + spans, random.random(count)
    rows = meet(citing, births[citing], sizes.clip(1, 60), *lives, habits, MAX_EVENTS, random)
    return TimedEvents.of(rows, "citation", True)


def _proteins(random: np.random.Generator) -> TimedEvents:
    """Genes duplicate and keep some partners, and links come and go. Some families boom."""
    founders, count = int(log_uniform(random, 5, 800)), int(log_uniform(random, 100, 2000))
    partners: list[list[int]] = [[] for _ in range(founders)]
    rows = []

    def link(one: int, other: int, time: int) -> None:
        if one != other and other not in partners[one]:
            partners[one].append(other)
            partners[other].append(one)
            rows.append((one, other, time))

    for _ in range(int(founders * log_uniform(random, 0.3, 2)) + 2):  # the first complexes
        members = random.integers(founders) + random.geometric(0.2, random.geometric(0.5) + 1)
        for one in members % founders:
            for other in members[random.random(len(members)) < 0.7] % founders:
                link(one, other, 0)
    retention, to_parent = random.uniform(0.15, 0.7), random.uniform(0, 0.8)
    boom, rewiring, novelty = random.uniform(0, 0.6, 3) ** 2 * 2
    for time in range(1, count):
        new = len(partners)
        parent = new - 1 if random.random() < boom else int(random.integers(new))
        partners.append([])
        if random.random() < novelty:
            parent = int(random.integers(new))
            link(new, parent, time)
        else:
            for old in [old for old in partners[parent] if random.random() < retention]:
                link(new, old, time)
            if random.random() < to_parent:
                link(new, parent, time)
        if rows and random.random() < rewiring:
            link(int(random.integers(new)), rows[random.integers(len(rows))][1], time)
        if len(rows) > 8000:
            break
    return TimedEvents.of(np.array(rows), "protein", False)


def _textbook(random: np.random.Generator) -> TimedEvents:
    name = str(random.choice(list(GENERATORS)))
    settings = {} if name == "duplication_divergence" else {"links": int(random.integers(1, 7))}
    nodes, seed = int(log_uniform(random, 100, 1500)), int(random.integers(2**31))
    edges = GENERATORS[name](nodes, seed=seed, **settings)
    return TimedEvents.of(edges.to_numpy(), None, True)
