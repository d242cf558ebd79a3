# With `device: cuda`, Spread and the baselines still need no GPU. Their jobs get rules of their own,
# since a partition or a type of GPU that is set for a rule holds for all of its jobs.

CPU_MODELS = one_of(name for name in RANKERS if name not in LEARNERS)
CPU_NETWORKS = one_of(name for name in PLAN.networks if not PLAN.may_use(name, LEARNERS))


ruleorder: train_model_on_cpu > train_model
ruleorder: sweep_dates_on_cpu > sweep_dates
ruleorder: restore_network_on_cpu > restore_network
ruleorder: predict_links_on_cpu > predict_links


use rule train_model as train_model_on_cpu with:
    wildcard_constraints:
        model=CPU_MODELS,
    group:
        group_of("train_model_on_cpu", "scores")
    resources:
        mem_mb=memory(passes=training_passes),
        runtime=minutes(passes=training_passes),
        gpu=0,
    params:
        device="cpu",


use rule sweep_dates as sweep_dates_on_cpu with:
    wildcard_constraints:
        model=CPU_MODELS,
    resources:
        mem_mb=memory(passes=sweep_passes),
        runtime=minutes(passes=sweep_passes),
        gpu=0,
    params:
        device="cpu",


use rule restore_network as restore_network_on_cpu with:
    wildcard_constraints:
        network=CPU_NETWORKS,
    resources:
        mem_mb=memory(),
        runtime=minutes(),
        gpu=0,
    params:
        device="cpu",


use rule predict_links as predict_links_on_cpu with:
    wildcard_constraints:
        network=CPU_NETWORKS,
    resources:
        mem_mb=memory(passes=3),
        runtime=minutes(passes=3),
        gpu=0,
    params:
        device="cpu",
