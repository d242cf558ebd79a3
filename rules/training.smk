rule locate_dgl:
    """Find the Python of DGL's environment. The jobs that run GTR start a worker there."""
    input:
        script=f"{BASE}/scripts/engines/describe_dgl.py",
    output:
        python=f"{RESULTS}/environments/dgl_python.txt",
    log:
        f"{LOGS}/locate_dgl.log",
    benchmark:
        f"{TIMINGS}/locate_dgl.tsv"
    localrule: True
    conda:
        None if CONFIG.dgl_python else DGL_ENVIRONMENT
    params:
        python=CONFIG.dgl_python or "python",
        seed=CONFIG.seed,
    shell:
        "command -v {params.python:q} > {output.python:q}"
        " && {params.python:q} -Es {input.script:q} {params.seed} > {log:q} 2>&1"


rule sample_pairs:
    """Draw the edges whose dates each run may know. Its training pairs are the pairs of those."""
    input:
        dates=f"{CACHE}/dates.parquet",
    output:
        known=f"{CACHE}/known_{{setting}}.parquet",
    log:
        f"{LOGS}/sample_pairs/{{network}}/{{setting}}.log",
    benchmark:
        f"{TIMINGS}/sample_pairs/{{network}}/{{setting}}.tsv"
    group:
        group_of("sample_pairs", "features")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        dated=lambda wildcards: PLAN.dated(wildcards.setting),
        runs=max(CONFIG.runs.tables, CONFIG.runs.costly),
        seed=CONFIG.seed,
        code=code_of("sample_pairs"),
    script:
        "../scripts/sample_pairs.py"


rule train_model:
    """Fit all runs of one model as a batch, and predict. The hidden dates are no input."""
    input:
        unpack(lambda wildcards: PLAN.cached(wildcards.network, wildcards.model)),
        known=f"{CACHE}/known_supervised.parquet",
        dgl=get_dgl_for_model,
    output:
        predictions=f"{CACHE}/predictions/{{model}}.parquet",
    log:
        f"{LOGS}/train_model/{{network}}/{{model}}.log",
    benchmark:
        f"{TIMINGS}/train_model/{{network}}/{{model}}.tsv"
    group:
        None if GPUS else group_of("train_model", "scores")
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=training_passes),
        runtime=minutes(passes=training_passes),
        gpu=GPUS,
    params:
        runs=lambda wildcards: PLAN.runs(wildcards.model),
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("train_model"),
    script:
        "../scripts/train_model.py"


# R, GR and GTR share a job, since on a small network loading torch takes longer than a fit.
FAMILY = [model for model in TRANSFERABLE if model in CONFIG.models]
if len(FAMILY) > 1 and not GPUS and not has_own_needs("train_model"):

    ruleorder: train_gtr_family > train_model

    rule train_gtr_family:
        """`train_model` for R, GR and GTR in turn."""
        input:
            unpack(lambda wildcards: PLAN.cached(wildcards.network, "gtr")),
            known=f"{CACHE}/known_supervised.parquet",
            dgl=DGL,
        output:
            **{model: f"{CACHE}/predictions/{model}.parquet" for model in FAMILY},
        log:
            f"{LOGS}/train_gtr_family/{{network}}.log",
        benchmark:
            f"{TIMINGS}/train_gtr_family/{{network}}.tsv"
        group:
            group_of("train_gtr_family", "scores")
        conda:
            ENVIRONMENT
        threads: cores
        resources:
            mem_mb=memory(passes=CONFIG.runs.tables),
            runtime=minutes(passes=len(FAMILY) * CONFIG.runs.tables),
        params:
            runs=CONFIG.runs.tables,
            seed=CONFIG.seed,
            device=CONFIG.device,
            code=code_of("train_gtr_family"),
        script:
            "../scripts/train_gtr_family.py"


rule train_source:
    """Fit the runs of R, GR and GTR that are transferred to other networks."""
    input:
        topology=f"{CACHE}/topology.parquet",
        measures=f"{CACHE}/node_measures.parquet",
        known=f"{CACHE}/known_source.parquet",
        dgl=DGL,
    output:
        **{model: f"{CACHE}/sources/{model}.safetensors" for model in PLAN.transfer_models},
    log:
        f"{LOGS}/train_source/{{network}}.log",
    benchmark:
        f"{TIMINGS}/train_source/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=CONFIG.runs.tables),
        runtime=minutes(passes=len(PLAN.transfer_models) * CONFIG.runs.tables),
        gpu=GPUS,
    params:
        runs=CONFIG.runs.tables,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("train_source"),
    script:
        "../scripts/train_source.py"
