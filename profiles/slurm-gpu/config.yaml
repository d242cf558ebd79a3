# profiles/slurm, with GTR and CPNN trained on GPUs, and GTR on the DGL of envs/dgl-cuda.yaml.
executor: slurm
jobs: 100
cores: 8
local-cores: 2
retries: 2
keep-going: true
latency-wait: 60
software-deployment-method: conda
# --config on the command line replaces this, so give device=cuda there too.
config:
  device: cuda
