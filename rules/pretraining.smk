PRETRAINED = f"{RESULTS}/pretrained"
SHIPPED = "{name,all|without_[123]}.safetensors"


rule pretrained:
    """Rebuild the models that ship in the package. This is outside the default target."""
    input:
        f"{PRETRAINED}/all.safetensors",
        f"{PRETRAINED}/card.json",


rule pretrain_on_simulations:
    """The start that the four shipped models share. It sees no real network."""
    output:
        model=f"{RESULTS}/cache/simulated.safetensors",
    log:
        f"{LOGS}/pretrain_on_simulations.log",
    benchmark:
        f"{TIMINGS}/pretrain_on_simulations.tsv"
    priority: 1  # the longest job by far
    conda:
        GPU_ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(more=CONFIG.pretraining_steps[0] // 150),
        gpu=GPUS,
    params:
        steps=CONFIG.pretraining_steps[0],
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("pretrain_on_simulations"),
    script:
        "../scripts/pretrain_on_simulations.py"


rule pretrain_prior:
    """The briefly trained prior of one shipped model: on all real networks, or without one fold."""
    input:
        unpack(lambda wildcards: PLAN.pretraining_files(wildcards.name)),
    output:
        model=f"{RESULTS}/cache/prior_{SHIPPED}",
    log:
        f"{LOGS}/pretrain_prior/{{name}}.log",
    benchmark:
        f"{TIMINGS}/pretrain_prior/{{name}}.tsv"
    conda:
        GPU_ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(more=CONFIG.pretraining_steps[1] // 50),
        gpu=GPUS,
    params:
        kinds=lambda wildcards: [row.kind for row in PLAN.outside_fold(wildcards.name)],
        steps=CONFIG.pretraining_steps[1],
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("pretrain_prior"),
    script:
        "../scripts/pretrain_prior.py"


rule complete_model:
    """Train the shared start further on the same real networks, and store it with the prior."""
    input:
        unpack(lambda wildcards: PLAN.pretraining_files(wildcards.name)),
        simulated=f"{RESULTS}/cache/simulated.safetensors",
        prior=f"{RESULTS}/cache/prior_{{name}}.safetensors",
    output:
        model=f"{PRETRAINED}/{SHIPPED}",
    log:
        f"{LOGS}/complete_model/{{name}}.log",
    benchmark:
        f"{TIMINGS}/complete_model/{{name}}.tsv"
    conda:
        GPU_ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(more=CONFIG.pretraining_steps[1] // 50),
        gpu=GPUS,
    params:
        kinds=lambda wildcards: [row.kind for row in PLAN.outside_fold(wildcards.name)],
        steps=CONFIG.pretraining_steps[1],
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("complete_model"),
    script:
        "../scripts/complete_model.py"


rule make_model_card:
    """Each network's fingerprints, and the scores of the model that never saw it."""
    input:
        models=expand(f"{PRETRAINED}/without_{{fold}}.safetensors", fold=[1, 2, 3]),
        topologies=expand(f"{CACHE}/topology.parquet", network=CATALOGUE),
        dates=expand(f"{CACHE}/dates.parquet", network=CATALOGUE),
    output:
        card=f"{PRETRAINED}/card.json",
    log:
        f"{LOGS}/make_model_card.log",
    benchmark:
        f"{TIMINGS}/make_model_card.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        resources=RESOURCES,
        code=code_of("make_model_card"),
    script:
        "../scripts/make_model_card.py"
