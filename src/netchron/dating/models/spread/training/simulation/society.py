"""Nodes that come and go, and meet in pairs or teams: messages, contacts, papers, citations."""

from typing import NamedTuple

import numba
import numpy as np

REPEAT, FRIEND, POPULAR, NEARBY, ANYONE = range(5)
REMEMBERED = 64


class Habits(NamedTuple):
    """How the node that starts an event chooses its partners."""

    odds: np.ndarray
    """Of an earlier partner, a friend of a friend, a popular node, a nearby one, and anyone."""
    reach: float
    """How far round the circle of interests a nearby node lies, as a share of it."""
    memory: float
    """The share of past events from which popular nodes are drawn."""
    clique: bool
    """Whether the partners also link to each other."""
    lasting: bool
    """Whether a node that has left can still be chosen, as a paper can."""


@numba.njit(cache=True)
def meet(
    starters: np.ndarray,
    times: np.ndarray,
    sizes: np.ndarray,
    births: np.ndarray,
    deaths: np.ndarray,
    appeal: np.ndarray,
    habits: Habits,
    limit: int,
    random: np.random.Generator,
) -> np.ndarray:
    """Rows of source, target and event. Nodes are numbered round the circle of interests."""
    count = len(births)
    rows = np.empty((limit, 3), dtype=np.int64)
    recent = np.empty((count, REMEMBERED), dtype=np.int64)  # each node's last partners
    met = np.zeros(count, dtype=np.int64)
    odds = np.cumsum(habits.odds)
    filled = 0
    for event in range(len(starters)):
        team, now = [starters[event]], times[event]
        for _ in range(40 * sizes[event]):
            way = np.searchsorted(odds, random.random() * odds[-1])
            node = (
                team[int(random.random() * len(team))]
                if habits.clique or way == FRIEND
                else team[0]
            )
            if way <= FRIEND:
                for _ in range(1 + (way == FRIEND and node == team[0])):
                    if met[node]:
                        node = recent[node, int(random.random() * min(met[node], REMEMBERED))]
            elif way == POPULAR and filled:
                node = rows[filled - 1 - int(random.random() * habits.memory * filled), 1]
            elif way == NEARBY:
                node = (
                    int(node + 0.5 + random.laplace(0, 1 + habits.reach * count) + 50 * count)
                    % count
                )
            else:
                node = int(random.random() * count)
            present = births[node] <= now and (habits.lasting or now <= deaths[node])
            if present and node not in team and (way < NEARBY or random.random() < appeal[node]):
                team.append(node)
                if len(team) > sizes[event]:
                    break
        for place in range(len(team) if habits.clique else 1):
            for target in team[place + 1 :]:
                if filled == limit:
                    return rows
                rows[filled, 0], rows[filled, 1], rows[filled, 2] = team[place], target, event
                filled += 1
                for one, other in ((team[place], target), (target, team[place])):
                    recent[one, met[one] % REMEMBERED] = other
                    met[one] += 1
    return rows[:filled]
