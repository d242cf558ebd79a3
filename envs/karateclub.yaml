# karateclub (GPL), as an engine for the embeddings that it has. It needs NumPy 1.22.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - pip
  - pip:
      - karateclub==1.3.3
      - pyarrow==14.0.2
