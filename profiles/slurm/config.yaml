# docs/cluster.md explains this profile. Memory and run time follow each job's input.
executor: slurm
jobs: 100
cores: 8  # the most that one Slurm job asks for
local-cores: 2  # for the downloads, on the login node
retries: 2  # each with twice the memory and time
keep-going: true
latency-wait: 60
