"""How to read an edge list. The command, the library and config.yaml share these options."""

from dataclasses import dataclass
from typing import Any

from netchron.core.errors import InputError

Column = str | int
"""A column's name, or its number from 1."""
COLUMN_OPTIONS = ("source", "target", "group", "member", "time", "end", "weight")


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    source: Column | None = None
    target: Column | None = None
    time: Column | None = None
    end: Column | None = None
    weight: Column | None = None
    group: Column | None = None
    member: Column | None = None
    """With this the table is one of groups, and each group is a clique."""
    member_separator: str | None = None
    """What stands between the members in one cell. Without `group`, each row is then a group."""
    events: bool = False
    """Whether each row of an edge list is an event with a time of its own, as a letter is.
    `group` may then name it, and `member_separator` parts several ends in one cell."""
    directed: bool | None = None
    """None lets a graph say so of itself, and leaves a table undirected."""
    count_rows: bool = False
    """Whether an edge's weight is its number of rows, or of groups."""
    min_weight: float | None = None
    node_times: Any = None
    """When nodes first appeared: the path of a table, or a dict, a Series or a frame."""
    attributes: Column | list[Column] | None = None
    """The columns to learn from, as a list or with commas between them."""
    node_table: Any = None
    """The nodes' attributes: the path of a table, or a dict, a Series or a frame."""
    ages: bool = False
    """Whether all times are ages, of which the larger is older."""
    stages: str | list[str] | None = None
    """The names that the times have, oldest first, as a list or with commas between them."""
    date_format: str | None = None
    header: bool | None = None
    """Whether the first row names the columns. None lets the file settle it."""
    separator: str | None = None
    """One of tab, space, ",", ";" and "|". None lets the file settle it."""
    encoding: str = "utf-8"
    """Of a text file that has no byte-order mark."""

    @property
    def has_groups(self) -> bool:
        return self.member is not None

    @property
    def attribute_columns(self) -> list[Column]:
        if isinstance(self.attributes, str):
            return [name.strip() for name in self.attributes.split(",") if name.strip()]
        if isinstance(self.attributes, int):
            return [self.attributes]
        return [] if self.attributes is None else list(self.attributes)

    @property
    def stage_names(self) -> list[str]:
        names = self.stages.split(",") if isinstance(self.stages, str) else self.stages
        return [str(name).strip() for name in ([] if names is None else names)]

    @property
    def makes_pairs(self) -> bool:
        """Whether the rows are groups or events, and not yet edges."""
        return self.has_groups or self.events

    def check(self, label: str) -> None:
        """Refuse options that contradict each other, or lack a partner."""
        has_ends = self.source is not None or self.target is not None
        joins_members = self.group is not None or self.member_separator is not None
        stages, scales = self.stage_names, (self.ages, self.stages is not None, self.date_format)
        mistakes = {
            "times have one scale; give only one of --ages, --stages and --date-format": (
                sum(map(bool, scales)) > 1
            ),
            "list each of the --stages once, oldest first, as in egg,larva,adult": (
                self.stages is not None and len(set(stages) - {""}) < max(len(stages), 2)
            ),
            "an edge has one weight; give --weight or --count-rows but not both": (
                self.count_rows and self.weight is not None
            ),
            "groups need members; name their column with --member, or add --events if each row "
            "leads from sources to targets": joins_members and not self.makes_pairs,
            "a group is an event already; leave out --events": self.has_groups and self.events,
            "nothing says who is in one group; add --group or --member-separator": (
                self.has_groups and not joins_members
            ),
            "groups have no direction; leave out --directed": self.has_groups and self.directed,
            "groups have no ends; leave out --source and --target": self.has_groups and has_ends,
            "the --member-separator is empty; give one such as ';'": self.member_separator == "",
        }
        for message, is_made in mistakes.items():
            if is_made:
                raise InputError(f"{label}: {message}")
