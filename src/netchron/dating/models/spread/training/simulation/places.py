"""Histories in which place or descent decides who links: states, railways and families."""

import numpy as np

from netchron.dating.models.spread.training.simulation.events import (
    TimedEvents,
    draw_lives,
    log_uniform,
)


def relations(random: np.random.Generator) -> TimedEvents:
    """Pairs link at a rate that grows with their sizes and falls with distance, as states do."""
    count = int(log_uniform(random, 50, 450))
    births, deaths = draw_lives(random, count, log_uniform(random, 0.5, 20))
    # Neighbours in the numbering arrive together, so they lie near each other too.
    places = random.normal(0, 1, (count, 2)).cumsum(axis=0) / np.sqrt(count)
    places += random.normal(0, log_uniform(random, 0.02, 0.5), (count, 2))
    masses = random.normal(0, random.uniform(0.2, 1.5), count) - random.normal(
        0.7, 1
    ) * births.clip(0)
    one, other = np.triu_indices(count, 1)
    distances = np.hypot(*(places[one] - places[other]).T) + 0.02
    rates = np.exp(masses[one] + masses[other]) / distances ** random.uniform(0, 4)
    share = min(log_uniform(random, 4, 100) / count, 0.9)
    waits = random.exponential(1 / rates)
    starts = np.maximum(births[one], births[other]).clip(0)
    times = starts + (waits / np.quantile(waits, share)) ** log_uniform(random, 0.4, 2.5)
    for _ in range(
        random.choice([0, int(log_uniform(random, 2, 40))])
    ):  # a pact joins many at once
        centre, when = random.integers(count), random.random()
        reach = np.hypot(*(places - places[centre]).T) * random.lognormal(0, 0.4, count)
        members = np.argsort(np.argsort(reach)) < log_uniform(random, 4, count / 3)
        joined = np.maximum(
            births, when + random.exponential(0.2, count) * (random.random(count) < 0.3)
        )
        pairs = members[one] & members[other]
        times[pairs] = np.minimum(times, np.maximum(joined[one], joined[other]))[pairs]
    kept = times <= np.minimum(deaths[one], deaths[other]).clip(0, 1)
    return TimedEvents(one[kept], other[kept], times[kept], "trade", False)


def lines(random: np.random.Generator) -> TimedEvents:
    """Lines open through a city's centre, cross each other, and are then extended at both ends."""
    stations: dict[tuple[int, ...], int] = {}
    rows: list[tuple[int, int, float]] = []
    for city in range(random.integers(1, 9)):
        start = random.uniform(0, 0.8)
        for _ in range(int(log_uniform(random, 3, 25))):
            opened = random.uniform(start, 1)
            centre, heading = random.normal(0, 1 + 4 * (opened - start), 2), random.uniform(0, 7)
            for way in (heading, heading + np.pi):
                length = int(log_uniform(random, 5, 30))
                turns = way + random.normal(0, 0.2, length).cumsum()
                steps = np.vstack([[0, 0], np.column_stack([np.cos(turns), np.sin(turns)])])
                cells = np.rint(centre + 1.5 * steps.cumsum(axis=0)).astype(int).tolist()
                stops = [stations.setdefault((city, *cell), len(stations)) for cell in cells]
                pauses = random.exponential(0.1, length) * (random.random(length) < 0.2)
                rows += zip(stops, stops[1:], opened + pauses.cumsum(), strict=False)
    return _from_rows([row for row in rows if row[2] <= 1], "transport")


def families(random: np.random.Generator) -> TimedEvents:
    """Couples have children, some of whom marry an outsider or a distant cousin."""
    count = int(log_uniform(random, 10, 200))
    born, rows = list(random.uniform(0, log_uniform(random, 10, 200), count)), []
    children, marrying = random.uniform(1.5, 6), random.uniform(1.1, 1.8)
    cousins, person = random.uniform(0, 0.3), 0
    outsiders = set()
    while person < len(born) < 2500:
        if person not in outsiders and (person < count or random.random() < marrying / children):
            wedding = born[person] + random.uniform(18, 35)
            spouse = int(random.integers(max(person - 100, 0), len(born)))
            if random.random() > cousins or not 18 < wedding - born[spouse] < 45:
                outsiders.add(spouse := len(born))
                born.append(born[person])
            rows.append((person, spouse, wedding))
            for birth in wedding + random.uniform(1, 15, random.poisson(children)):
                rows += [(len(born), parent, birth) for parent in (person, spouse)]
                born.append(birth)
        person += 1
    return _from_rows(rows, None)


def _from_rows(rows: list[tuple[int, int, float]], kind: str | None) -> TimedEvents:
    sources, targets, times = np.array([row for row in rows if row[0] != row[1]]).reshape(-1, 3).T
    return TimedEvents(sources.astype(int), targets.astype(int), times, kind, False)
