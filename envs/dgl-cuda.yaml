# Where GTR's worker runs. DGL has no build for a newer Python or torch.
channels:
  - conda-forge
dependencies:
  - python=3.11.17
  - dgl=2.3.0=cuda*
  - pytorch=2.3.1=cuda*
  - numpy=1.26.4  # DGL brings TensorFlow, whose build for this torch needs NumPy 1
  # What DGL imports when it is loaded.
  - networkx=3.6.1
  - pandas=3.0.6
  - psutil=7.2.2
  - pydantic=2.14.1
  - pyyaml=6.0.3
  - requests=2.34.2
  - scipy=1.17.1
  - torchdata=0.7.1
  - tqdm=4.70.1
