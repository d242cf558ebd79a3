# What `make demo-conda` adds to the demo: the seven embeddings, on both other engines, and transfer.

results: results/demo-conda
compare_embeddings: true
embeddings:
  node2vec: {engine: node2vec, epochs: 1}
  hope: {engine: karateclub}

# The real networks would take too long to embed. One is restored by a transferred GTR instead.
networks:
  CollegeMsg: {evaluate: false, transfer_from: nearest}
  PubMed: {evaluate: false}
