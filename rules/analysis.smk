ANALYSED = [name for name, entry in CONFIG.networks.items() if entry.analyse]
OWN_ANALYSES = [
    *expand(f"{RESULTS}/growth/{{network}}", network=ANALYSED),
    *expand(f"{RESULTS}/links/{{network}}.csv", network=ANALYSED),
]


rule analyses:
    """The growth and the next links of each of the user's networks."""
    input:
        OWN_ANALYSES,


rule measure_growth:
    """How a network's structure changed, as `netchron growth` tells it."""
    input:
        history=f"{RESULTS}/restored/{{network}}.netchron",
        categories=lambda wildcards: (
            os.path.expanduser(path)
            if (path := PLAN.networks[wildcards.network].categories)
            else []
        ),
    output:
        folder=report(
            directory(f"{RESULTS}/growth/{{network}}"),
            "captions/growth.rst",
            "Growth",
            "{network}",
            labels={"name": "{file}"},
            patterns=["{file}.svg", "{file}.csv"],
        ),
    log:
        f"{LOGS}/measure_growth/{{network}}.log",
    benchmark:
        f"{TIMINGS}/measure_growth/{{network}}.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=5),
        runtime=minutes(passes=5),
    params:
        category_column=lambda wildcards: PLAN.networks[wildcards.network].category_column,
        encoding=lambda wildcards: PLAN.networks[wildcards.network].encoding,
        code=code_of("measure_growth"),
    script:
        "../scripts/measure_growth.py"


rule predict_links:
    """A network's next hundred links, as `netchron predict-links` gives them."""
    input:
        history=f"{RESULTS}/restored/{{network}}.netchron",
        dgl=get_dgl_for_network,
    output:
        links=report(
            f"{RESULTS}/links/{{network}}.csv",
            "captions/next_links.rst",
            "Next links",
            labels={"name": "{network}"},
        ),
    log:
        f"{LOGS}/predict_links/{{network}}.log",
    benchmark:
        f"{TIMINGS}/predict_links/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=3),
        runtime=minutes(passes=3),
        gpu=GPUS,
    params:
        device=CONFIG.device,
        code=code_of("predict_links"),
    script:
        "../scripts/predict_links.py"
