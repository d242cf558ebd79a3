"""The page of one restored network: a single HTML file that works offline."""

import json
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from netchron.analysis.growth.study import Study
from netchron.dating.features import Features
from netchron.dating.groups.restoration import GroupRestoration
from netchron.dating.histories.sampler import Sampler
from netchron.dating.models.ranker import Ranker
from netchron.dating.restoration.restoration import Restoration
from netchron.dating.restoration.trial import reuse_held_out, try_hidden_dates
from netchron.output.page.answer import answer
from netchron.output.page.charts import curves, trial_points
from netchron.output.page.colourings import colourings
from netchron.output.page.columns import doubted_rows
from netchron.output.page.drawing import draw
from netchron.output.page.histories import pack, pack_histories
from netchron.output.page.texts import time_word
from netchron.output.page.timeline import at_given_date, last_counts, periods, slider_steps

MAX_BYTES = 9_900_000
"""So that the page can be sent by mail."""
TEXT_BYTES = 100_000
"""Room for the words, the style and our own scripts."""
OBJECTS = ("the frame", "the graph", "the matrix")
FIRST_NODES = 3
MAX_INLINE_EDGES = 200_000
"""Merely showing a history in a notebook should not take minutes."""

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__name__, "."), autoescape=True, undefined=jinja2.StrictUndefined
)
TEMPLATES.filters |= {"commas": "{:,}".format, "percent": "{:.0%}".format}


def explorer(
    sampler: Sampler,
    features: Features,
    ranker: Ranker,
    title: str | None = None,
    home: str | None = None,
) -> str:
    """The page's HTML. `home` is the relative path of a page to link back to."""
    restoration = sampler.restoration
    network, estimate, seed = restoration.network, restoration.estimate, restoration.seed
    study, dated, doubts = Study(sampler, is_brief=True), restoration.edges, estimate.doubts
    if isinstance(restoration, GroupRestoration):
        dated, doubts = restoration.groups, restoration.of_groups.estimate.doubts
    # A second restoration of the pairs alone would not test what gave the groups their times.
    trial = reuse_held_out(estimate, network.dates, seed, at_any_size=bool(estimate.groups))
    trial = trial or try_hidden_dates(features, network.dates, ranker, seed)
    drawing = draw(network.topology, restoration.dealt_order, seed)
    # A page that is passed on need not give away the folders of its input.
    title = title or (Path(network.label).name if network.label not in OBJECTS else "the network")
    data: dict[str, Any] = {
        "title": title,
        "steps": slider_steps(restoration),
        "periods": periods(restoration),
        "timeWord": time_word(restoration),
        "drawing": drawing.for_page(),
        "given": at_given_date(restoration)[drawing.places].astype(int).tolist(),
        "standsUntil": last_counts(restoration, restoration.dealt_order[drawing.places]).tolist(),
        "colourings": colourings(restoration, drawing),
        "curves": curves(study),
        "isReal": bool(study.real),
        "trial": trial and trial_points(trial, seed),
    }
    library = pack((files("plotly") / "package_data/plotly.min.js").read_bytes())
    room = MAX_BYTES - TEXT_BYTES - len(library) - len(json.dumps(data))
    first_nodes = restoration.nodes.nodes["node"][:FIRST_NODES]
    return TEMPLATES.get_template("page.html").render(
        home=home,
        model=ranker.name,
        seed=seed,
        network=network,
        answer=answer(restoration, trial),
        first_nodes=network.name_texts.take(first_nodes).to_pylist(),
        doubted=None if doubts is None else len(doubted_rows(dated)),
        study=study,
        drawing=drawing,
        trial=trial,
        histories=pack_histories(restoration, drawing, room),
        data=data,
        library=library,
    )


def in_notebook(restoration: Restoration, page: str | None) -> str:
    """The answer, and the page in a frame whose scripts cannot reach the notebook."""
    template = TEMPLATES.get_template("notebook.html")
    return template.render(paragraphs=answer(restoration).paragraphs(), page=page)
