# What the jobs that train R, GR and GTR on the CPU need. DGL has no build for a newer Python.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - dgl=2.3.0=py311*
  - pytorch=2.3.1=cpu*
  - torchdata<0.10  # DGL imports its datapipes, which 0.10 dropped
  - numpy=1.26  # DGL brings TensorFlow, whose build for this torch needs NumPy 1
  - safetensors>=0.4
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - pyarrow==22.0.0  # conda-forge's build needs a newer protobuf than this torch
