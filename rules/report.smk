rule make_report:
    """One page with the scores, the verdicts and the restored networks."""
    input:
        results=reported,
        captions=lambda wildcards: [
            f"{BASE}/rules/captions/{Path(path).stem}.rst" for path in reported(wildcards)
        ],
        analyses=OWN_ANALYSES,
        restored=expand(f"{RESULTS}/restored/{{network}}.csv", network=CONFIG.networks),
        groups=[
            f"{RESULTS}/restored/groups/{name}.csv"
            for name, entry in CONFIG.networks.items()
            if entry.makes_pairs
        ],
        answers=expand(f"{CACHE}/restored_answer.json", network=CONFIG.networks),
        summaries=expand(f"{CACHE}/restored_summary.txt", network=CONFIG.networks),
    output:
        page=f"{RESULTS}/report.html",
    log:
        f"{LOGS}/make_report.log",
    benchmark:
        f"{TIMINGS}/make_report.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        runs=CONFIG.runs.model_dump(),
        dated=CONFIG.dated,
        transfer_dated=CONFIG.transfer_dated,
        credits=PLAN.credits,
        analysed=ANALYSED,
        papers=PAPER,
        seed=CONFIG.seed,
        gtr_backend=CONFIG.gtr_backend,
        logs=LOGS,
        code=code_of("make_report"),
    script:
        "../scripts/make_report.py"
