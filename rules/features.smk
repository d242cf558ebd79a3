rule measure_nodes:
    """The 20 node measures, from the topology alone."""
    input:
        topology=f"{CACHE}/topology.parquet",
    output:
        measures=f"{CACHE}/node_measures.parquet",
    log:
        f"{LOGS}/measure_nodes/{{network}}.log",
    benchmark:
        f"{TIMINGS}/measure_nodes/{{network}}.tsv"
    group:
        group_of("measure_nodes", "features")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("measure_nodes"),
    script:
        "../scripts/measure_nodes.py"


rule measure_edges:
    """Wang et al.'s 11 edge measures, from the topology alone."""
    input:
        topology=f"{CACHE}/topology.parquet",
    output:
        measures=f"{CACHE}/edge_measures.parquet",
    log:
        f"{LOGS}/measure_edges/{{network}}.log",
    benchmark:
        f"{TIMINGS}/measure_edges/{{network}}.tsv"
    group:
        group_of("measure_edges", "features")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(),
        runtime=minutes(),
    params:
        code=code_of("measure_edges"),
    script:
        "../scripts/measure_edges.py"
