# The papers' experiments beyond the three tables.


rule sweep_dates:
    """One model's accuracy on one network, from a few dates to most."""
    input:
        unpack(lambda wildcards: PLAN.cached(wildcards.network, wildcards.model)),
        dates=f"{CACHE}/dates.parquet",
        dgl=get_dgl_for_model,
    output:
        scores=f"{SCORES}/sweeps/{{network}}/{{model}}.parquet",
    log:
        f"{LOGS}/sweep_dates/{{network}}/{{model}}.log",
    benchmark:
        f"{TIMINGS}/sweep_dates/{{network}}/{{model}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=sweep_passes),
        runtime=minutes(passes=sweep_passes),
        gpu=GPUS,
    params:
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("sweep_dates"),
    script:
        "../scripts/sweep_dates.py"


rule transfer_embedding:
    """GTR on one embedding, from each evaluated network to each other."""
    input:
        PLAN.require_two_networks,
        unpack(list_compared_files),
        dgl=DGL,
    output:
        scores=f"{SCORES}/embeddings/{{embedding}}.parquet",
    log:
        f"{LOGS}/transfer_embedding/{{embedding}}.log",
    benchmark:
        f"{TIMINGS}/transfer_embedding/{{embedding}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=3 * CONFIG.runs.sweeps),
        runtime=minutes(passes=3 * CONFIG.runs.sweeps),
        gpu=GPUS,
    params:
        sources=lambda wildcards: PLAN.get_compared_sources(wildcards.embedding),
        dated=CONFIG.transfer_dated,
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("transfer_embedding"),
    script:
        "../scripts/transfer_embedding.py"


rule measure_distances:
    """How unlike each two of the evaluated networks are."""
    input:
        PLAN.require_two_networks,
        topologies=expand(f"{CACHE}/topology.parquet", network=PLAN.evaluated),
        measures=expand(f"{CACHE}/node_measures.parquet", network=PLAN.evaluated),
    output:
        distances=f"{SCORES}/distances.parquet",
    log:
        f"{LOGS}/measure_distances.log",
    benchmark:
        f"{TIMINGS}/measure_distances.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=PLAN.evaluated,
        code=code_of("measure_distances"),
    script:
        "../scripts/measure_distances.py"


SYNTHETIC_SOURCES = {PLAN.cache_name(name): name for name in choices.SYNTHETIC_SOURCES}


rule transfer_synthetic:
    """CPNN from one generated network to the fitness model, aligned and directly."""
    input:
        unpack(synthetic_files),
        known=f"{CACHE}/known_source.parquet",
    output:
        scores=f"{SCORES}/synthetic/{{network}}.parquet",
    log:
        f"{LOGS}/transfer_synthetic/{{network}}.log",
    benchmark:
        f"{TIMINGS}/transfer_synthetic/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=costs.passes("cpnn", CONFIG.runs.costly)),
        runtime=minutes(passes=costs.passes("cpnn", CONFIG.runs.costly)),
        gpu=GPUS,
    params:
        runs=CONFIG.runs.costly,
        source=lambda wildcards: SYNTHETIC_SOURCES[wildcards.network],
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("transfer_synthetic"),
    script:
        "../scripts/transfer_synthetic.py"


rule audit_network:
    """One network's rows of Tables 1 and 3, with the hidden dates leaked on purpose."""
    input:
        files=lambda wildcards: [PLAN.path(name) for name in audited(wildcards)],
        measures=lambda wildcards: expand(
            f"{CACHE}/node_measures.parquet", network=audited(wildcards)
        ),
        dgl=DGL,
    output:
        scores=f"{SCORES}/audit/{{network}}.parquet",
    log:
        f"{LOGS}/audit_network/{{network}}.log",
    benchmark:
        f"{TIMINGS}/audit_network/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=10 * CONFIG.runs.sweeps),
        runtime=minutes(passes=10 * CONFIG.runs.sweeps),
        gpu=GPUS,
    params:
        reading=lambda wildcards: [PLAN.reading(name) for name in audited(wildcards)],
        shares=(CONFIG.dated, CONFIG.transfer_dated),
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("audit_network"),
    script:
        "../scripts/audit_network.py"
