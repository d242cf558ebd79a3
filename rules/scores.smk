rule score_models:
    """Score every run of every model against the hidden dates."""
    input:
        topology=f"{CACHE}/topology.parquet",
        dates=f"{CACHE}/dates.parquet",
        known=f"{CACHE}/known_supervised.parquet",
        predictions=expand(
            f"{CACHE}/predictions/{{model}}.parquet", model=CONFIG.models, allow_missing=True
        ),
    output:
        scores=f"{SCORES}/supervised/{{network}}.parquet",
    log:
        f"{LOGS}/score_models/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_models/{{network}}.tsv"
    group:
        group_of("score_models", "scores")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=CONFIG.runs.tables),
        runtime=minutes(passes=CONFIG.runs.tables),
    params:
        models=CONFIG.models,
        seed=CONFIG.seed,
        code=code_of("score_models"),
    script:
        "../scripts/score_models.py"


rule score_transfer:
    """Score other networks' models on this one, of which they know no date."""
    input:
        topology=f"{CACHE}/topology.parquet",
        measures=f"{CACHE}/node_measures.parquet",
        dates=f"{CACHE}/dates.parquet",
        models=lambda wildcards: expand(
            f"{CACHE}/sources/{{model}}.safetensors",
            model=PLAN.transfer_models,
            network=PLAN.sources(wildcards.network),
        ),
        dgl=DGL,
    output:
        scores=f"{SCORES}/transfer/{{network}}.parquet",
    log:
        f"{LOGS}/score_transfer/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_transfer/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=CONFIG.runs.tables),
        runtime=minutes(passes=CONFIG.runs.tables),
        gpu=GPUS,
    params:
        sources=lambda wildcards: PLAN.sources(wildcards.network) * len(PLAN.transfer_models),
        with_spread="spread" in CONFIG.models,
        device=CONFIG.device,
        code=code_of("score_transfer"),
    script:
        "../scripts/score_transfer.py"
