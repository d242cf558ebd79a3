WIDER = f"{RESULTS}/wider"


rule wider_benchmark:
    """All 36 networks in every setting. This is outside the default target."""
    input:
        f"{WIDER}/settings.csv",


rule score_settings:
    """Every model on one network, in each setting."""
    input:
        topology=f"{CACHE}/topology.parquet",
        measures=f"{CACHE}/node_measures.parquet",
        dates=f"{CACHE}/dates.parquet",
        dgl=DGL,
    output:
        scores=f"{SCORES}/settings/{{network}}.parquet",
    log:
        f"{LOGS}/score_settings/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_settings/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=10 * CONFIG.wider_runs),
        runtime=minutes(passes=10 * CONFIG.wider_runs),
        gpu=GPUS,
    params:
        runs=CONFIG.wider_runs,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("score_settings"),
    script:
        "../scripts/score_settings.py"


rule score_suggestions:
    """The default model, given the dates of suggested edges and of random ones."""
    input:
        topology=f"{CACHE}/topology.parquet",
        dates=f"{CACHE}/dates.parquet",
    output:
        scores=f"{SCORES}/suggestions/{{network}}.parquet",
    log:
        f"{LOGS}/score_suggestions/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_suggestions/{{network}}.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=2 * CONFIG.wider_runs),
        runtime=minutes(passes=2 * CONFIG.wider_runs),
    params:
        runs=CONFIG.wider_runs,
        seed=CONFIG.seed,
        code=code_of("score_suggestions"),
    script:
        "../scripts/score_suggestions.py"


rule score_hints:
    """The default model with and without a network's kind, direction and weights."""
    input:
        topology=f"{CACHE}/topology.parquet",
        dates=f"{CACHE}/dates.parquet",
    output:
        scores=f"{SCORES}/hints/{{network}}.parquet",
    log:
        f"{LOGS}/score_hints/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_hints/{{network}}.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=12),
        runtime=minutes(passes=12),
    params:
        kind=lambda wildcards: PLAN.networks[wildcards.network].kind,
        seed=CONFIG.seed,
        code=code_of("score_hints"),
    script:
        "../scripts/score_hints.py"


rule make_wider_tables:
    """The means by set, by kind and by hint, and each network's own."""
    input:
        settings=expand(f"{SCORES}/settings/{{network}}.parquet", network=CATALOGUE),
        suggestions=expand(f"{SCORES}/suggestions/{{network}}.parquet", network=CATALOGUE),
        hints=expand(
            f"{SCORES}/hints/{{network}}.parquet",
            network=map(PLAN.richest, PLAN.catalogue),
        ),
    output:
        settings=captioned(f"{WIDER}/settings.csv", "Wider benchmark"),
        kinds=captioned(f"{WIDER}/kinds.csv", "Wider benchmark"),
        hints=captioned(f"{WIDER}/hints.csv", "Wider benchmark"),
        networks=captioned(f"{WIDER}/networks.csv", "Wider benchmark"),
    log:
        f"{LOGS}/make_wider_tables.log",
    benchmark:
        f"{TIMINGS}/make_wider_tables.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        resources=RESOURCES,
        code=code_of("make_wider_tables"),
    script:
        "../scripts/make_wider_tables.py"
