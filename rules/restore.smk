rule restore_network:
    """Order every edge of a user's network, as `netchron restore` does."""
    input:
        unpack(lambda wildcards: PLAN.get_model_inputs(wildcards.network)),
        edges=lambda wildcards: PLAN.files(wildcards.network),
        dgl=get_dgl_for_network,
    output:
        restored=f"{RESULTS}/restored/{{network}}.csv",
        nodes=f"{RESULTS}/restored/nodes/{{network}}.csv",
        history=f"{RESULTS}/restored/{{network}}.netchron",
        page=report(
            f"{RESULTS}/restored/{{network}}.html",
            "captions/history.rst",
            "Restored networks",
            labels={"name": "{network}"},
        ),
        answer=f"{CACHE}/restored_answer.json",
        summary=f"{CACHE}/restored_summary.txt",
    log:
        f"{LOGS}/restore_network/{{network}}.log",
    benchmark:
        f"{TIMINGS}/restore_network/{{network}}.tsv"
    conda:
        GPU_ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
        gpu=GPUS,
    params:
        path=lambda wildcards: PLAN.path(wildcards.network),
        reading=lambda wildcards: PLAN.reading(wildcards.network),
        model=lambda wildcards: PLAN.networks[wildcards.network].model,
        sources=lambda wildcards: PLAN.transfer_sources.get(wildcards.network, []),
        kind=lambda wildcards: PLAN.told_kind(wildcards.network),
        seed=CONFIG.seed,
        device=CONFIG.device,
        code=code_of("restore_network"),
    script:
        "../scripts/restore_network.py"


rule list_groups:
    """The time of each group or event of a user's table, as `--groups-out` gives it."""
    input:
        history=f"{RESULTS}/restored/{{network}}.netchron",
    output:
        groups=f"{RESULTS}/restored/groups/{{network}}.csv",
    log:
        f"{LOGS}/list_groups/{{network}}.log",
    benchmark:
        f"{TIMINGS}/list_groups/{{network}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("list_groups"),
    script:
        "../scripts/list_groups.py"
