rule download_network:
    """Fetch a pinned file, or copy it from NETCHRON_MIRROR, and check its SHA-256."""
    output:
        file=f"{RESULTS}/downloads/{{file}}",
    log:
        f"{LOGS}/download_network/{{file}}.log",
    benchmark:
        f"{TIMINGS}/download_network/{{file}}.tsv"
    localrule: True  # compute nodes may have no internet
    conda:
        ENVIRONMENT
    threads: get_download_threads
    params:
        # No code version, since the checksum settles what it writes.
        source=lambda wildcards: PLAN.downloads[wildcards.file],
    script:
        "../scripts/download_network.py"


rule tabulate_network:
    """Make one plain table of a benchmark network that does not come as an edge list."""
    input:
        files=lambda wildcards: PLAN.downloaded(wildcards.network),
    output:
        edges=f"{RESULTS}/tabulated/{{network}}.parquet",
    log:
        f"{LOGS}/tabulate_network/{{network}}.log",
    benchmark:
        f"{TIMINGS}/tabulate_network/{{network}}.tsv"
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        format=lambda wildcards: PLAN.catalogue[wildcards.network].format,
        code=code_of("tabulate_network"),
    script:
        "../scripts/tabulate_network.py"


rule generate_network:
    """Grow a network whose whole history is known."""
    output:
        edges=f"{RESULTS}/generated/{{network}}.parquet",
    log:
        f"{LOGS}/generate_network/{{network}}.log",
    benchmark:
        f"{TIMINGS}/generate_network/{{network}}.tsv"
    conda:
        ENVIRONMENT
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        generator=lambda wildcards: PLAN.networks[wildcards.network].generator,
        nodes=lambda wildcards: PLAN.networks[wildcards.network].nodes,
        seed=CONFIG.seed,
        code=code_of("generate_network"),
    script:
        "../scripts/generate_network.py"


rule parse_network:
    """Merge the rows or snapshots, and store the topology apart from the dates."""
    input:
        edges=lambda wildcards: PLAN.files(wildcards.network),
    output:
        topology=f"{CACHE}/topology.parquet",
        dates=f"{CACHE}/dates.parquet",
    log:
        f"{LOGS}/parse_network/{{network}}.log",
    benchmark:
        f"{TIMINGS}/parse_network/{{network}}.tsv"
    group:
        group_of("parse_network", "features")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        path=lambda wildcards: PLAN.path(wildcards.network),
        reading=lambda wildcards: PLAN.reading(wildcards.network),
        code=code_of("parse_network"),
    script:
        "../scripts/parse_network.py"
