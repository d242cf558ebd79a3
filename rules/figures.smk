GROUPS_FILE = f"{RESULTS}/downloads/4932_out.dat"
RATIO_NETWORKS = choices.among(choices.RATIO_NETWORKS, PAPER)
WANG_NETWORKS = choices.among(choices.WANG_NETWORKS, PAPER)
COMPARED = PAPER if PLAN.compares_with_papers else PLAN.evaluated
SHOWN_TRANSFERS = [pair for pair in choices.SHOWN_TRANSFERS if set(pair) <= set(PAPER)] or list(
    zip(PAPER[:1], PAPER[1:])
)
SHOWN_SOURCES, SHOWN_TARGETS = ([pair[side] for pair in SHOWN_TRANSFERS] for side in (0, 1))


rule draw_zhang_figure2:
    """Training ratio, few dates, time and size."""
    input:
        PLAN.require_papers,
        sweeps=expand(
            f"{SCORES}/sweeps/{{network}}/{{model}}.parquet",
            network=RATIO_NETWORKS,
            model=choices.SWEPT_MODELS,
        ),
        paper=f"{RESOURCES}/zhang2025_table1.tsv",
    output:
        figure=captioned(f"{FIGURES}/zhang2025_figure2.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/zhang2025_figure2.parquet",
    log:
        f"{LOGS}/draw_zhang_figure2.log",
    benchmark:
        f"{TIMINGS}/draw_zhang_figure2.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=PAPER,
        code=code_of("draw_zhang_figure2"),
    script:
        "../scripts/draw_zhang_figure2.py"


rule draw_zhang_figure3:
    """Predicted against true positions, supervised and by transfer."""
    input:
        PLAN.require_papers,
        topologies=expand(f"{CACHE}/topology.parquet", network=SHOWN_TARGETS),
        measures=expand(f"{CACHE}/node_measures.parquet", network=SHOWN_TARGETS),
        dates=expand(f"{CACHE}/dates.parquet", network=SHOWN_TARGETS),
        predictions=expand(f"{CACHE}/predictions/gtr.parquet", network=SHOWN_TARGETS),
        models=expand(f"{CACHE}/sources/gtr.safetensors", network=SHOWN_SOURCES),
        paper=f"{RESOURCES}/zhang2025_table2.tsv",
        dgl=DGL,
    output:
        figure=captioned(f"{FIGURES}/zhang2025_figure3.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/zhang2025_figure3.parquet",
    log:
        f"{LOGS}/draw_zhang_figure3.log",
    benchmark:
        f"{TIMINGS}/draw_zhang_figure3.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
        gpu=GPUS,
    params:
        sources=SHOWN_SOURCES,
        targets=SHOWN_TARGETS,
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("draw_zhang_figure3"),
    script:
        "../scripts/draw_zhang_figure3.py"


rule draw_zhang_figure4:
    """Transfer by pair of networks, by model, by distance and by embedding."""
    input:
        matrices=expand(f"{SCORES}/embeddings/{{embedding}}.parquet", embedding=GTR_EMBEDDINGS),
        table3=f"{TABLES}/zhang2025_table3.csv" if PLAN.transferred else [],
        distances=f"{SCORES}/distances.parquet",
        topological=expand(f"{CACHE}/embeddings/topological.parquet", network=COMPARED),
        node2vec=expand(f"{CACHE}/embeddings/node2vec.parquet", network=COMPARED),
    output:
        figure=captioned(f"{FIGURES}/zhang2025_figure4.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/zhang2025_figure4.parquet",
    log:
        f"{LOGS}/draw_zhang_figure4.log",
    benchmark:
        f"{TIMINGS}/draw_zhang_figure4.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        kinds={name: PLAN.kinds[name] for name in COMPARED},
        has_verdicts=PLAN.compares_with_papers,
        seed=CONFIG.seed,
        code=code_of("draw_zhang_figure4"),
    script:
        "../scripts/draw_zhang_figure4.py"


rule draw_wang_figure2:
    """CPNN's accuracy, Equation 2, and Algorithms 1 to 3."""
    input:
        PLAN.require_papers,
        sweeps=expand(f"{SCORES}/sweeps/{{network}}/cpnn.parquet", network=WANG_NETWORKS),
        dates=expand(f"{CACHE}/dates.parquet", network=WANG_NETWORKS),
        predictions=expand(f"{CACHE}/predictions/cpnn.parquet", network=WANG_NETWORKS),
        curves=f"{RESOURCES}/wang2024_figure2a.tsv",
        errors=f"{RESOURCES}/wang2024_figure2b.tsv",
    output:
        figure=captioned(f"{FIGURES}/wang2024_figure2.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/wang2024_figure2.parquet",
    log:
        f"{LOGS}/draw_wang_figure2.log",
    benchmark:
        f"{TIMINGS}/draw_wang_figure2.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=WANG_NETWORKS,
        seed=CONFIG.seed,
        code=code_of("draw_wang_figure2"),
    script:
        "../scripts/draw_wang_figure2.py"


rule draw_wang_figure3:
    """The order in which the fungi proteins' functions joined."""
    input:
        fungi=PLAN.downloaded("fungi"),
        groups=GROUPS_FILE,
    output:
        figure=captioned(f"{FIGURES}/wang2024_figure3.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/wang2024_figure3.parquet",
    log:
        f"{LOGS}/draw_wang_figure3.log",
    benchmark:
        f"{TIMINGS}/draw_wang_figure3.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        seed=CONFIG.seed,
        code=code_of("draw_wang_figure3"),
    script:
        "../scripts/draw_wang_figure3.py"


rule draw_wang_figure4:
    """Preferential attachment, and the network between the fungi proteins' functions."""
    input:
        fungi=PLAN.downloaded("fungi"),
        groups=GROUPS_FILE,
        topologies=expand(
            f"{CACHE}/topology.parquet", network=map(PLAN.cache_name, choices.ATTACHMENT_STARTS)
        ),
        dates=expand(
            f"{CACHE}/dates.parquet", network=map(PLAN.cache_name, choices.ATTACHMENT_STARTS)
        ),
    output:
        figure=captioned(f"{FIGURES}/wang2024_figure4.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/wang2024_figure4.parquet",
    log:
        f"{LOGS}/draw_wang_figure4.log",
    benchmark:
        f"{TIMINGS}/draw_wang_figure4.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=list(choices.ATTACHMENT_STARTS),
        dated=CONFIG.dated,
        seed=CONFIG.seed,
        code=code_of("draw_wang_figure4"),
    script:
        "../scripts/draw_wang_figure4.py"


rule draw_wang_figure5:
    """Assortativity, clustering and path length along each order."""
    input:
        topologies=expand(
            f"{CACHE}/topology.parquet", network=map(PLAN.cache_name, choices.CURVE_NETWORKS)
        ),
        dates=expand(f"{CACHE}/dates.parquet", network=map(PLAN.cache_name, choices.CURVE_NETWORKS)),
    output:
        figure=captioned(f"{FIGURES}/wang2024_figure5.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/wang2024_figure5.parquet",
    log:
        f"{LOGS}/draw_wang_figure5.log",
    benchmark:
        f"{TIMINGS}/draw_wang_figure5.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=choices.CURVE_NETWORKS,
        dated=CONFIG.dated,
        seed=CONFIG.seed,
        code=code_of("draw_wang_figure5"),
    script:
        "../scripts/draw_wang_figure5.py"


rule score_links:
    """Each method's hits on the newest edges, by the restored order and by the snapshots alone."""
    input:
        topology=f"{CACHE}/topology.parquet",
        dates=f"{CACHE}/dates.parquet",
    output:
        runs=f"{SCORES}/links/{{network}}.parquet",
    log:
        f"{LOGS}/score_links/{{network}}.log",
    benchmark:
        f"{TIMINGS}/score_links/{{network}}.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=5 * CONFIG.runs.sweeps),
        runtime=minutes(passes=5 * CONFIG.runs.sweeps),
    params:
        name=lambda wildcards: wildcards.network.removesuffix(".catalogue"),
        removed=lambda wildcards: choices.REMOVED_EDGES[
            wildcards.network.removesuffix(".catalogue")
        ],
        runs=CONFIG.runs.sweeps,
        seed=CONFIG.seed,
        code=code_of("score_links"),
    script:
        "../scripts/score_links.py"


rule draw_wang_figure6:
    """Link prediction with and without the restored order."""
    input:
        runs=expand(
            f"{SCORES}/links/{{network}}.parquet",
            network=map(PLAN.cache_name, choices.REMOVED_EDGES),
        ),
    output:
        figure=captioned(f"{FIGURES}/wang2024_figure6.svg", "Figures"),
        verdicts=f"{SCORES}/verdicts/wang2024_figure6.parquet",
        table=captioned(f"{TABLES}/links.csv", "Tables"),
    log:
        f"{LOGS}/draw_wang_figure6.log",
    benchmark:
        f"{TIMINGS}/draw_wang_figure6.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("draw_wang_figure6"),
    script:
        "../scripts/draw_wang_figure6.py"
