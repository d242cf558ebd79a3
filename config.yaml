# Settings of the workflow. docs/workflow.md explains each; an unknown key is refused.
# yaml-language-server: $schema=resources/config.schema.json

results: results
seed: 0
device: cpu
gtr_backend:  # dgl or torch; by default dgl with `--sdm conda`, and otherwise torch

# One number serves for all three: 1 gives a quick pass, and 50 the papers' count throughout.
runs: {tables: 50, costly: 10, sweeps: 3}
dated: 0.2  # the share of dates that a model learns from
transfer_dated: 0.5  # the same, for a model that is then used on other networks
models: [spread, r, gr, gtr, cpnn, random, degree_product, onion_layer]

# Names from resources/networks.tsv. Set this to [] to work on your own networks alone.
benchmark:
  [
    bacteria, fruit_fly, fungi, human, worm,
    chaos, complex_networks, fluctuations, phase_transitions, thermodynamics,
    aircraft, coach, ferry, ants, weaver, WTW,
  ]

# The fly's brain. A file with no path here is downloaded: 852 MB of connections, and the annotations.
drosophila:
  connections:
  annotations:
  transfer_from:  # the network that GTR learns from, or nearest; by default worm, as in the paper
  skip: false

# Your own networks. These three lines give results/restored/my_network.csv:
#
# networks:
#   my_network:
#     path: data/edges.csv
