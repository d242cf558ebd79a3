rule make_table1:
    """Zhang et al.'s Table 1: pairwise accuracy, ours beside theirs."""
    input:
        supervised=expand(f"{SCORES}/supervised/{{network}}.parquet", network=PLAN.evaluated),
        paper=f"{RESOURCES}/zhang2025_table1.tsv",
    output:
        table=captioned(f"{TABLES}/zhang2025_table1.csv", "Tables"),
    log:
        f"{LOGS}/make_table1.log",
    benchmark:
        f"{TIMINGS}/make_table1.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        kinds=PLAN.kinds,
        benchmark=CONFIG.benchmark,
        code=code_of("make_table1"),
    script:
        "../scripts/make_table1.py"


rule make_table2:
    """Zhang et al.'s Table 2: the prediction error, ours beside theirs."""
    input:
        supervised=expand(f"{SCORES}/supervised/{{network}}.parquet", network=PLAN.evaluated),
        transfer=expand(f"{SCORES}/transfer/{{network}}.parquet", network=PLAN.transferred),
        paper=f"{RESOURCES}/zhang2025_table2.tsv",
    output:
        table=captioned(f"{TABLES}/zhang2025_table2.csv", "Tables"),
    log:
        f"{LOGS}/make_table2.log",
    benchmark:
        f"{TIMINGS}/make_table2.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        kinds=PLAN.kinds,
        benchmark=CONFIG.benchmark,
        code=code_of("make_table2"),
    script:
        "../scripts/make_table2.py"


rule make_table3:
    """Zhang et al.'s Table 3: transfer within a kind, ours beside theirs."""
    input:
        transfer=expand(f"{SCORES}/transfer/{{network}}.parquet", network=PLAN.transferred),
        paper=f"{RESOURCES}/zhang2025_table3.tsv",
    output:
        table=captioned(f"{TABLES}/zhang2025_table3.csv", "Tables"),
    log:
        f"{LOGS}/make_table3.log",
    benchmark:
        f"{TIMINGS}/make_table3.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        kinds=PLAN.kinds,
        benchmark=CONFIG.benchmark,
        code=code_of("make_table3"),
    script:
        "../scripts/make_table3.py"


rule make_wang_table1:
    """Wang et al.'s Table 1: aligned transfer against direct use, ours beside theirs."""
    input:
        scores=expand(
            f"{SCORES}/synthetic/{{network}}.parquet",
            network=SYNTHETIC_SOURCES,
        ),
        paper=f"{RESOURCES}/wang2024_table1.tsv",
    output:
        table=captioned(f"{TABLES}/wang2024_table1.csv", "Tables"),
    log:
        f"{LOGS}/make_wang_table1.log",
    benchmark:
        f"{TIMINGS}/make_wang_table1.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("make_wang_table1"),
    script:
        "../scripts/make_wang_table1.py"


rule choose_sources:
    """Each network's nearest source, and how well GTR transfers from it."""
    input:
        scores=f"{SCORES}/embeddings/topological.parquet",
        distances=f"{SCORES}/distances.parquet",
    output:
        table=captioned(f"{TABLES}/nearest_sources.csv", "Tables"),
    log:
        f"{LOGS}/choose_sources.log",
    benchmark:
        f"{TIMINGS}/choose_sources.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("choose_sources"),
    script:
        "../scripts/choose_sources.py"


rule compare_embeddings:
    """How well GTR transfers to each evaluated network, on each of the seven embeddings."""
    input:
        scores=expand(f"{SCORES}/embeddings/{{embedding}}.parquet", embedding=GTR_EMBEDDINGS),
    output:
        table=captioned(f"{TABLES}/embeddings.csv", "Tables"),
    log:
        f"{LOGS}/compare_embeddings.log",
    benchmark:
        f"{TIMINGS}/compare_embeddings.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        kinds=PLAN.kinds,
        code=code_of("compare_embeddings"),
    script:
        "../scripts/compare_embeddings.py"


rule audit:
    """Tables 1 and 3 under each leak, beside the honest and the published figures."""
    input:
        PLAN.require_papers,
        scores=expand(f"{SCORES}/audit/{{network}}.parquet", network=PAPER),
        table1=f"{RESOURCES}/zhang2025_table1.tsv",
        table3=f"{RESOURCES}/zhang2025_table3.tsv",
    output:
        networks=captioned(f"{TABLES}/audit_networks.csv", "Tables"),
        summary=captioned(f"{TABLES}/audit.csv", "Tables"),
    log:
        f"{LOGS}/audit.log",
    benchmark:
        f"{TIMINGS}/audit.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=PAPER,
        code=code_of("audit"),
    script:
        "../scripts/audit.py"


rule make_verdicts:
    """Each claim of the papers that is put to the test, and whether it is reproduced."""
    input:
        PLAN.require_papers,
        zhang=expand(f"{TABLES}/zhang2025_table{{n}}.csv", n=[1, 2, 3]),
        wang=f"{TABLES}/wang2024_table1.csv",
        figures=expand(
            f"{SCORES}/verdicts/{{name}}.parquet",
            name=PAPER_FIGURES + ["zhang2025_figure5"] * HAS_FLY,
        ),
    output:
        table=captioned(f"{TABLES}/verdicts.csv", "Tables"),
    log:
        f"{LOGS}/make_verdicts.log",
    benchmark:
        f"{TIMINGS}/make_verdicts.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        networks=PAPER,
        code=code_of("make_verdicts"),
    script:
        "../scripts/make_verdicts.py"
