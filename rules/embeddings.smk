rule embed_nodes:
    """One node embedding, from the topology alone."""
    input:
        topology=f"{CACHE}/topology.parquet",
    output:
        vectors=f"{CACHE}/embeddings/{{embedding}}.parquet",
    log:
        f"{LOGS}/embed_nodes/{{network}}/{{embedding}}.log",
    benchmark:
        f"{TIMINGS}/embed_nodes/{{network}}/{{embedding}}.tsv"
    wildcard_constraints:
        embedding=embeddings_on("netchron"),
    group:
        group_of("embed_nodes", "features")
    conda:
        ENVIRONMENT
    threads: cores
    resources:
        mem_mb=memory(passes=30),
        runtime=minutes(passes=30),
    params:
        settings=lambda wildcards: PLAN.embedding_settings(wildcards.embedding),
        seed=CONFIG.seed,
        code=code_of("embed_nodes"),
    script:
        "../scripts/embed_nodes.py"


rule embed_with_package:
    """The same by the node2vec package. Each engine has its own rule, for its own environment."""
    input:
        topology=f"{CACHE}/topology.parquet",
        script=lambda wildcards: f"{BASE}/scripts/engines/by_{PLAN.engine(wildcards.embedding)}.py",
        exchange=f"{BASE}/scripts/engines/exchange.py",
    output:
        vectors=f"{CACHE}/embeddings/{{embedding}}.parquet",
    log:
        f"{LOGS}/embed_with_package/{{network}}/{{embedding}}.log",
    benchmark:
        f"{TIMINGS}/embed_with_package/{{network}}/{{embedding}}.tsv"
    wildcard_constraints:
        embedding=embeddings_on("node2vec"),
    conda:
        "../envs/node2vec.yaml"
    threads: cores
    resources:
        mem_mb=memory(passes=500),
        runtime=minutes(passes=500),
    params:
        settings=lambda wildcards: json.dumps(PLAN.embedding_settings(wildcards.embedding)),
        seed=CONFIG.seed,
    shell:
        "PYTHONHASHSEED=0 python {input.script:q} {input.topology:q} {output.vectors:q}"
        " {wildcards.embedding:q} {params.settings:q} {params.seed} > {log:q} 2>&1"


use rule embed_with_package as embed_with_karateclub with:
    wildcard_constraints:
        embedding=embeddings_on("karateclub"),
    conda:
        "../envs/karateclub.yaml"
