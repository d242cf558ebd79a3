# The functions of the other rule files. Logic belongs in the package.

ASKED = workflow.resource_settings
# Only numbers, since Snakemake adds expressions of its own to any --default-resources.
DEFAULT_SIZES = {
    name: resource.value
    for name, resource in (ASKED.default_resources or {}).items()
    if name in ("mem_mb", "runtime") and not resource.is_evaluable()
}


def captioned(path, category):
    """An output for `snakemake --report`. Its caption has its name, in rules/captions/."""
    name = Path(path).stem
    return report(path, f"captions/{name}.rst", category, labels={"name": name})


def code_of(name):
    """A param that changes with the package's files that the job of this rule last loaded."""
    return lambda wildcards: code_version(expand(getattr(rules, name).log, **wildcards)[0])


def edges_of(wildcards, files=()):
    """The edges in a job's files. Until those exist, the edges in its network's own."""
    network = wildcards.get("network")
    own = PLAN.files(network) if network in PLAN.networks else []
    return costs.edge_count(files) or costs.edge_count(own)


def cores(wildcards, input):
    return costs.threads(edges_of(wildcards, input))


def memory(passes=1):
    return sized("mem_mb", costs.memory_mb, passes)


def minutes(passes=1, more=0):
    """`more` is for work that does not follow the input."""
    return sized("runtime", partial(costs.minutes, more=more), passes)


def sized(resource, formula, passes):
    """`passes` is the work on each edge, in restorations or fits. It may be a function."""

    def amount(wildcards, input, attempt):
        count = passes(wildcards) if callable(passes) else passes
        return formula(edges_of(wildcards, input), count, attempt)

    return unless_default(resource, amount)


def unless_default(resource, amount):
    """Snakemake would prefer a rule's own amount to the number in --default-resources."""
    return DEFAULT_SIZES.get(resource, amount)


def has_own_needs(name):
    """Whether the user has set this rule's resources or threads, under its name in a module."""
    return workflow.modifier.modify_rulename(name) in {
        *ASKED.overwrite_resources,
        *ASKED.overwrite_threads,
    }


def group_of(name, group):
    """On a small network, the jobs of a group that follow from each other share a Slurm job.

    A group asks for the sum of its jobs' needs, so a rule whose needs the user sets stays out.
    """
    if DEFAULT_SIZES or has_own_needs(name):
        return None

    def if_small(wildcards):
        return group if wildcards.get("network") and costs.is_small(edges_of(wildcards)) else None

    return if_small


def training_passes(wildcards):
    return costs.passes(wildcards.model, PLAN.runs(wildcards.model))


def sweep_passes(wildcards):
    return costs.passes(wildcards.model, 12 * CONFIG.runs.sweeps)


@cache
def check_downloads():
    """Exit if a job of this run would need a download that cannot be had."""
    jobs = workflow.dag.needrun_jobs()
    names = [job.wildcards.file for job in jobs if job.rule is rules.download_network.rule]
    with exit_on_input_error():
        require_downloads(PLAN, names, probe_urls=not (workflow.dryrun or workflow.touch))


def get_download_threads(wildcards):
    """`onstart` runs neither in a module nor in a dry run, so the downloads are checked here too.

    The scheduler asks for a job's threads once all jobs are known, and before it starts any.
    """
    check_downloads()
    return 1


def get_dgl_for_model(wildcards):
    return DGL if wildcards.model in TRANSFERABLE else []


def get_dgl_for_network(wildcards):
    return DGL if PLAN.may_use(wildcards.network, TRANSFERABLE) else []


def one_of(names):
    """A pattern for a wildcard. It may match nothing."""
    return "|".join(map(re.escape, names)) or "(?!)"


def embeddings_on(engine):
    return one_of(name for name in EMBEDDINGS if PLAN.engine(name) == engine)


def synthetic_files(wildcards):
    """The source's files, and then each target's."""
    names = [wildcards.network, *map(PLAN.cache_name, choices.SYNTHETIC_TARGETS)]
    files = [PLAN.cached(name, "cpnn") for name in names]
    return {
        "topologies": [each["topology"] for each in files],
        "edges": [each["edges"] for each in files],
        "embeddings": [path for each in files for path in each["embeddings"]],
        "dates": expand(f"{CACHE}/dates.parquet", network=names[1:]),
    }


def list_compared_files(wildcards):
    networks = list(PLAN.get_compared_sources(wildcards.embedding))
    return {
        "topologies": expand(f"{CACHE}/topology.parquet", network=networks),
        "dates": expand(f"{CACHE}/dates.parquet", network=networks),
        "vectors": expand(f"{CACHE}/embeddings/{wildcards.embedding}.parquet", network=networks),
    }


def audited(wildcards):
    return [wildcards.network, *(name for name in PLAN.alike(wildcards.network) if name in PAPER)]


def reported(wildcards):
    """The tables and figures of the default target."""
    tables = ["zhang2025_table1", "zhang2025_table2"] * bool(PLAN.evaluated)
    tables += ["zhang2025_table3"] * bool(PLAN.transferred)
    tables += ["nearest_sources"] * (len(PLAN.evaluated) > 1)
    figures = []
    if PLAN.reproduces or CONFIG.compare_embeddings:
        tables += ["embeddings"]
        figures = ["zhang2025_figure4"]
    if PLAN.reproduces:
        tables += ["wang2024_table1", "audit", "links", "verdicts"]
        figures = PAPER_FIGURES
    return [
        *(f"{TABLES}/{name}.csv" for name in tables),
        *(f"{FIGURES}/{name}.svg" for name in figures),
        *FLY_RESULTS * HAS_FLY,
    ]
