from netchron.reproduction.fly.files import fly_file

FLY = f"{RESULTS}/drosophila"
FLY_SOURCES = PLAN.fly_sources
FLY_RESULTS = [
    *expand(f"{FIGURES}/{{name}}.svg", name=["zhang2025_figure5", "fly_growth", "fly_checks"]),
    *expand(f"{TABLES}/fly_{{name}}.csv", name=["olfaction", "classes", "checks", "agreement"]),
    f"{TABLES}/fly_marks.csv",
]
HAS_FLY = not CONFIG.drosophila.skip and bool(
    PLAN.reproduces or CONFIG.drosophila.connections or CONFIG.drosophila.transfer_from
)
ELEGANS = f"{RESULTS}/cache/{PLAN.richest('celegans')}"


rule drosophila:
    input:
        FLY_RESULTS,


rule parse_flywire:
    """Sum each pair's synapses over the neuropils, keep five or more, and annotate the neurons."""
    input:
        connections=fly_file(RESULTS, "connections", CONFIG.drosophila.connections),
        annotations=fly_file(RESULTS, "annotations", CONFIG.drosophila.annotations),
    output:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
    log:
        f"{LOGS}/parse_flywire.log",
    benchmark:
        f"{TIMINGS}/parse_flywire.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        # Most rows are cut, so the usual formula would ask for 45 GB. The whole file needs about 3.
        mem_mb=unless_default("mem_mb", lambda wildcards, attempt: 8000 * attempt),
        runtime=minutes(),
    params:
        code=code_of("parse_flywire"),
    script:
        "../scripts/parse_flywire.py"


use rule measure_nodes as measure_flywire with:
    input:
        topology=f"{FLY}/cache/topology.parquet",
    output:
        measures=f"{FLY}/cache/node_measures.parquet",
    log:
        f"{LOGS}/measure_flywire.log",
    benchmark:
        f"{TIMINGS}/measure_flywire.tsv"
    params:
        code=code_of("measure_flywire"),


rule order_fly_by_gtr:
    """The paper's restoration, and on a sample each run of GTR from each source."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        measures=f"{FLY}/cache/node_measures.parquet",
        source_topologies=expand(f"{CACHE}/topology.parquet", network=FLY_SOURCES),
        source_measures=expand(f"{CACHE}/node_measures.parquet", network=FLY_SOURCES),
        models=expand(f"{CACHE}/sources/gtr.safetensors", network=FLY_SOURCES),
        dgl=DGL,
    output:
        orders=f"{FLY}/cache/gtr.parquet",
        repeats=f"{FLY}/cache/gtr_repeats.parquet",
    log:
        f"{LOGS}/order_fly_by_gtr.log",
    benchmark:
        f"{TIMINGS}/order_fly_by_gtr.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=8),
        runtime=minutes(passes=8),
        gpu=GPUS,
    params:
        sources=FLY_SOURCES,
        source_name=PLAN.fly_source_name,
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("order_fly_by_gtr"),
    script:
        "../scripts/order_fly_by_gtr.py"


rule order_fly_by_spread:
    """The default model's restoration and histories, and on a sample each other model's order."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
    output:
        orders=f"{FLY}/cache/spread.parquet",
        histories=f"{FLY}/cache/spread_histories.parquet",
        repeats=f"{FLY}/cache/spread_repeats.parquet",
    log:
        f"{LOGS}/order_fly_by_spread.log",
    benchmark:
        f"{TIMINGS}/order_fly_by_spread.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=4),
        runtime=minutes(passes=4),
    params:
        seed=CONFIG.seed,
        code=code_of("order_fly_by_spread"),
    script:
        "../scripts/order_fly_by_spread.py"


rule list_fly_connections:
    """Every connection, with its position under each model."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
        gtr=f"{FLY}/cache/gtr.parquet",
        spread=f"{FLY}/cache/spread.parquet",
    output:
        orders=f"{FLY}/connections.parquet",
    log:
        f"{LOGS}/list_fly_connections.log",
    benchmark:
        f"{TIMINGS}/list_fly_connections.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("list_fly_connections"),
    script:
        "../scripts/list_fly_connections.py"


rule check_elegans:
    """Restore a brain whose development is known, as the fly's is restored."""
    input:
        topology=f"{ELEGANS}/topology.parquet",
        measures=f"{ELEGANS}/node_measures.parquet",
        dates=f"{ELEGANS}/dates.parquet",
        source_topologies=expand(f"{CACHE}/topology.parquet", network=FLY_SOURCES),
        source_measures=expand(f"{CACHE}/node_measures.parquet", network=FLY_SOURCES),
        models=expand(f"{CACHE}/sources/gtr.safetensors", network=FLY_SOURCES),
        dgl=DGL,
    output:
        checks=f"{FLY}/cache/elegans.parquet",
    log:
        f"{LOGS}/check_elegans.log",
    benchmark:
        f"{TIMINGS}/check_elegans.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
        gpu=GPUS,
    params:
        sources=FLY_SOURCES,
        source_name=PLAN.fly_source_name,
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("check_elegans"),
    script:
        "../scripts/check_elegans.py"


rule check_fly:
    """Agreement between seeds and sources, and with known births; both also beyond degree."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
        orders=f"{FLY}/connections.parquet",
        repeats=expand(f"{FLY}/cache/{{model}}_repeats.parquet", model=["gtr", "spread"]),
        elegans=f"{FLY}/cache/elegans.parquet",
        adpn=f"{RESOURCES}/yu2010_adpn_ranks.tsv",
    output:
        figure=captioned(f"{FIGURES}/fly_checks.svg", "Drosophila"),
        checks=captioned(f"{TABLES}/fly_checks.csv", "Drosophila"),
        agreement=captioned(f"{TABLES}/fly_agreement.csv", "Drosophila"),
    log:
        f"{LOGS}/check_fly.log",
    benchmark:
        f"{TIMINGS}/check_fly.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        seed=CONFIG.seed,
        code=code_of("check_fly"),
    script:
        "../scripts/check_fly.py"


rule check_fly_marks:
    """Mark a third of the neurons as embryonic or larval, and order the others."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
    output:
        checks=captioned(f"{TABLES}/fly_marks.csv", "Drosophila"),
    log:
        f"{LOGS}/check_fly_marks.log",
    benchmark:
        f"{TIMINGS}/check_fly_marks.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=4),
        runtime=minutes(passes=10),
    params:
        seed=CONFIG.seed,
        code=code_of("check_fly_marks"),
    script:
        "../scripts/check_fly_marks.py"


rule draw_zhang_figure5:
    """The commonest olfactory connections, with each glomerulus's function and place."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
        orders=f"{FLY}/connections.parquet",
        odours=fly_file(RESULTS, "odours"),
        centres=f"{RESOURCES}/glomerulus_centres.tsv",
    output:
        figure=captioned(f"{FIGURES}/zhang2025_figure5.svg", "Drosophila"),
        verdicts=f"{SCORES}/verdicts/zhang2025_figure5.parquet",
        table=captioned(f"{TABLES}/fly_olfaction.csv", "Drosophila"),
    log:
        f"{LOGS}/draw_zhang_figure5.log",
    benchmark:
        f"{TIMINGS}/draw_zhang_figure5.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("draw_zhang_figure5"),
    script:
        "../scripts/draw_zhang_figure5.py"


rule draw_fly_growth:
    """Positions by the class of neuron, and the network between the classes as it grows."""
    input:
        topology=f"{FLY}/cache/topology.parquet",
        neurons=f"{FLY}/cache/neurons.parquet",
        orders=f"{FLY}/connections.parquet",
        histories=f"{FLY}/cache/spread_histories.parquet",
    output:
        figure=captioned(f"{FIGURES}/fly_growth.svg", "Drosophila"),
        table=captioned(f"{TABLES}/fly_classes.csv", "Drosophila"),
    log:
        f"{LOGS}/draw_fly_growth.log",
    benchmark:
        f"{TIMINGS}/draw_fly_growth.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("draw_fly_growth"),
    script:
        "../scripts/draw_fly_growth.py"
