"""The one model behind config.yaml."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic.dataclasses import dataclass
from pydantic.json_schema import GenerateJsonSchema

from netchron.core.errors import InputError
from netchron.dating.models import DEFAULT_LEARNER, RANKERS, TRANSFERABLE
from netchron.embeddings import EMBEDDINGS, complete_settings
from netchron.io.options import COLUMN_OPTIONS, ReadOptions

STRICT = ConfigDict(extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True)
NEAREST = "nearest"
# A name becomes part of file names and shell commands.
Name = Annotated[str, Field(pattern=r"^\w[\w.-]*$")]
ModelName = Annotated[str, Field(json_schema_extra={"enum": list(RANKERS)})]
Share = Annotated[float, Field(gt=0, lt=1)]
TEXT_KEYS = {
    *COLUMN_OPTIONS,
    *("results", "path", "node_times", "model", "categories", "category_column", "kind", "credit"),
    *("connections", "annotations", "attributes", "node_table", "stages"),
    *("transfer_from", "dgl_python"),
}
"""Those whose value names something, so that its spelling matters."""
MAY_BE_EMPTY = ("networks", "embeddings", "drosophila", "benchmark")
ENGINES = {
    "netchron": tuple(EMBEDDINGS),
    "node2vec": ("node2vec", "deepwalk"),
    "karateclub": ("node2vec", "deepwalk", "line", "grarep", "hope"),
}


@dataclass(frozen=True, kw_only=True, config=STRICT)
class NetworkEntry(ReadOptions):
    """Where a network comes from, how to read it, and what to do with it."""

    path: str | None = None
    node_times: str | None = None
    node_table: str | None = None
    package: Annotated[str, Field(pattern=r"^\w+$")] | None = None
    """An installed package that `path` lies in."""
    generator: (
        Literal["barabasi_albert", "fitness", "popularity_similarity", "duplication_divergence"]
        | None
    ) = None
    nodes: Annotated[int, Field(ge=4)] = 1000
    model: str | None = None
    transfer_from: Name | None = None
    """The network whose dates train the model that restores this one, or `nearest`."""
    categories: str | None = None
    category_column: int | str | None = None
    analyse: bool = True
    """Whether the default target also measures its growth and predicts its links."""
    evaluate: bool = False
    kind: Name | None = None
    credit: str | None = None

    @model_validator(mode="after")
    def _has_one_origin(self) -> Self:
        if (self.path is None) == (self.generator is None):
            raise ValueError("give either a path or a generator")
        if self.transfer_from and self.transfer_model not in TRANSFERABLE:
            raise ValueError(
                f"transfer_from cannot train the model {self.model}; leave out model, or choose "
                f"from {', '.join(TRANSFERABLE)}"
            )
        return self

    @property
    def transfer_model(self) -> str:
        """The model that `transfer_from` trains."""
        return (self.model or DEFAULT_LEARNER).lower()


class Runs(BaseModel):
    model_config = STRICT

    tables: PositiveInt = 50
    costly: PositiveInt = 10
    """Of CPNN and Spread."""
    sweeps: PositiveInt = 3
    """Of the sweeps and the audit."""


class Embedding(BaseModel):
    """Any other key is a setting of the method."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, float] = Field(init=False)

    engine: Literal["netchron", "node2vec", "karateclub"] = "netchron"


class Drosophila(BaseModel):
    """A path that is not given is downloaded."""

    model_config = STRICT

    connections: str | None = None
    annotations: str | None = None
    transfer_from: Name | None = None
    """The network that GTR learns from, or `nearest`. The default is the paper's, worm."""
    skip: bool = False
    """Whether to leave it out of the default target."""


class Config(BaseModel):
    model_config = STRICT

    results: Annotated[str, Field(pattern=r"^[^{}~][^{}]*$")] = "results"
    seed: Annotated[int, Field(ge=0)] = 0
    device: Annotated[str, Field(pattern=r"^(cpu|cuda(:\d+)?)$")] = "cpu"
    gtr_backend: Literal["dgl", "torch"] | None = None
    """What R, GR and GTR run on. The default is dgl with conda or `dgl_python`, and else torch."""
    dgl_python: str | None = None
    """A Python interpreter that has DGL, to use in place of DGL's conda environment."""
    runs: Runs = Runs()
    dated: Share = 0.2
    transfer_dated: Share = 0.5
    models: Annotated[list[ModelName], Field(min_length=1)] = list(RANKERS)
    wider_runs: Annotated[int, Field(ge=1)] = 10
    pretraining_steps: tuple[PositiveInt, PositiveInt] = (26_000, 2000)
    """On simulated networks, and then with the real ones."""
    embeddings: dict[str, Embedding] = {}
    compare_embeddings: bool = False
    """Whether the default target compares the seven embeddings on the evaluated networks."""
    drosophila: Drosophila = Drosophila()
    benchmark: list[str] = []
    networks: dict[Name, NetworkEntry] = {}

    @field_validator("runs", mode="before", json_schema_input_type=Runs | PositiveInt)
    @classmethod
    def _one_count_serves_all(cls, value: Any) -> Any:
        if isinstance(value, dict | Runs):
            return value
        if not isinstance(value, int) or value < 1:
            raise ValueError("give a count greater than 0, or one each for tables, costly, sweeps")
        return dict.fromkeys(Runs.model_fields, value)

    @field_validator("embeddings")
    @classmethod
    def _embeddings_exist(cls, embeddings: dict[str, Embedding]) -> dict[str, Embedding]:
        for name, chosen in embeddings.items():
            try:
                complete_settings(name, chosen.model_extra or {})
            except InputError as error:
                raise ValueError(error) from error
            if name not in (offered := ENGINES[chosen.engine]):
                raise ValueError(f"{chosen.engine} has no {name}, only {', '.join(offered)}")
        return embeddings

    @field_validator(*MAY_BE_EMPTY, mode="before")
    @classmethod
    def _empty_means_none(cls, value: Any, info: Any) -> Any:
        return value if value is not None else [] if info.field_name == "benchmark" else {}

    @field_validator("models")
    @classmethod
    def _models_exist(cls, models: list[str]) -> list[str]:
        for name in models:
            if name not in RANKERS:
                raise ValueError(f"there is no model {name!r}; choose from {', '.join(RANKERS)}")
        return list(dict.fromkeys(models))


class _SchemaGenerator(GenerateJsonSchema):
    """Describes the settings as they may be typed, before the validators convert them."""

    def str_schema(self, schema: Any) -> dict[str, Any]:
        return super().str_schema(schema) | {"type": ["string", "number"]}

    def dict_schema(self, schema: Any) -> dict[str, Any]:
        described = super().dict_schema(schema)
        # Without this, a key that does not match its pattern would pass unchecked.
        return {"additionalProperties": False} | described


def build_json_schema() -> dict[str, Any]:
    """Return the JSON schema of config.yaml, for editors and other tools."""
    schema = Config.model_json_schema(schema_generator=_SchemaGenerator)
    for key in MAY_BE_EMPTY:
        schema["properties"][key] = {"anyOf": [schema["properties"][key], {"type": "null"}]}
    return {"$schema": _SchemaGenerator.schema_dialect, **schema}


def parse_config(settings: dict[str, Any]) -> Config:
    try:
        return Config.model_validate(settings)
    except ValidationError as failure:
        unknown = ("extra_forbidden", "unexpected_keyword_argument")
        error = failure.errors()[0]
        place = [str(part) for part in error["loc"] if part != "[key]"]
        problem = error["msg"].removeprefix("Value error, ")
        if error["type"] in unknown:
            inner = {
                "networks": NetworkEntry.__dataclass_fields__,
                "runs": Runs.model_fields,
                "drosophila": Drosophila.model_fields,
            }
            keys = list(inner[place[0]] if place[1:] else Config.model_fields)
            problem = f"unknown key; use {' or '.join(get_close_matches(place[-1], keys) or keys)}"
        elif error["type"] == "string_pattern_mismatch" and place[0] == "networks":
            problem = "write a name with only letters, digits, _ . and -"
        elif error["type"] == "float_parsing" and place[0] == "embeddings":
            problem = "give a number, or name a package with the key `engine`"
        elif error["type"] == "model_type" and place[0] == "drosophila":
            problem = "give its settings below it, such as `skip: true`"
        elif error["type"] == "model_type":
            problem = "give its settings below it, such as `engine: karateclub`"
        elif error["type"] == "dataclass_type":
            problem = "give its settings below it, such as `path: edges.csv`"
        raise InputError(f"config.yaml, {'.'.join(place)}: {problem}") from failure


def refuse_misread_yaml(path: Path) -> None:
    """YAML silently keeps the last of two `networks:` blocks, and reads 2020_01 as 202001."""
    nodes = [yaml.compose(path.read_bytes(), yaml.SafeLoader)]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                place = f"{path}, line {key.start_mark.line + 1}"
                if key.value in seen:
                    raise InputError(f"{place}: `{key.value}` is there twice; join the two")
                _refuse_respelled(key, place)
                if key.value in TEXT_KEYS:
                    _refuse_respelled(value, place)
                seen.add(key.value)
                nodes.append(value)


def _refuse_respelled(node: yaml.Node, place: str) -> None:
    if node.tag.endswith((":int", ":float", ":bool", ":timestamp")):
        read = yaml.safe_load(node.value)
        if type(read) not in (int, float) or str(read) != node.value:
            raise InputError(
                f'{place}: YAML does not read {node.value} as text; write "{node.value}", in quotes'
            )
