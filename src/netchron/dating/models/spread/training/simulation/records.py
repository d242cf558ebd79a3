"""Histories of two modes, such as people and what they work on, and of what gets discovered."""

import numpy as np

from netchron.dating.models.spread.training.simulation.events import (
    TimedEvents,
    draw_lives,
    log_uniform,
)

CHOICES = 30


def affiliations(random: np.random.Generator) -> TimedEvents:
    """People come and go, and in bursts touch items that are fresh, popular or to their taste."""
    people, items = (int(log_uniform(random, 60, 2500)) for _ in range(2))
    arrivals, departures = draw_lives(random, people, log_uniform(random, 0.01, 0.6))
    made, retired = draw_lives(random, items, log_uniform(random, 0.03, 5))
    activity = random.lognormal(0, random.uniform(0.7, 2.2), people)
    bursts = int((people + items) * log_uniform(random, 0.7, 4))
    who = random.choice(people, bursts, p=activity / activity.sum())
    starts, stops = arrivals[who].clip(0), departures[who].clip(0, 1)
    when = starts + random.random(bursts) ** log_uniform(random, 0.7, 3) * (stops - starts)
    sizes = (
        np.ceil(random.lognormal(-0.5, random.uniform(0.2, 1.6), bursts)).clip(1, 200).astype(int)
    )
    reach = log_uniform(random, 0.005, 0.5)
    topics = who / people + random.laplace(0, reach, bursts)
    burst = np.repeat(np.arange(bursts), sizes)[:15_000]
    offered = topics[burst, None] + random.laplace(0, reach, (len(burst), CHOICES))
    offered, now = (offered % 1 * items).astype(int) % items, when[burst, None]
    appeal = random.normal(0, random.uniform(0.3, 2), items)[offered] + random.gumbel(
        size=offered.shape
    )
    appeal -= random.uniform(0, 1) * np.log(abs(now - made[offered]) + 0.01)
    is_there = (made[offered] <= now) & (now <= retired[offered])
    chosen = offered[np.arange(len(burst)), np.where(is_there, appeal, -np.inf).argmax(axis=1)]
    kept = is_there.any(axis=1)
    ends = who[burst][kept], people + chosen[kept]
    return TimedEvents(*ends, when[burst][kept], "online", False, np.ones(kept.sum()))


def discoveries(random: np.random.Generator) -> TimedEvents:
    """Links that were always there are reported, in studies of nodes that have come into view."""
    count = int(log_uniform(random, 300, 3000))
    fame = random.normal(0, random.uniform(0.8, 1.8), count)
    known_since = random.normal(0, 1, count) - random.uniform(0, 1) * fame
    odds = np.exp(fame) / np.exp(fame).sum()
    studies = int(count * log_uniform(random, 0.7, 3))
    subjects = random.choice(count, studies, p=odds)
    times = known_since[subjects] + random.exponential(log_uniform(random, 0.5, 5), studies)
    study = np.repeat(np.arange(studies), random.geometric(random.uniform(0.3, 0.9), studies))
    partners = random.choice(count, len(study), p=odds)
    near = (subjects[study] + random.integers(-20, 20, len(study))) % count
    partners = np.where(random.random(len(study)) < random.uniform(0, 0.7), near, partners)
    kept = (partners != subjects[study]) & (known_since[partners] <= times[study])
    return TimedEvents(subjects[study][kept], partners[kept], times[study][kept], None, True)
