# What the jobs need, for `--sdm conda`. conda-forge lacks some of it for this Python.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - igraph>=1.0
      - jinja2>=3.1
      - matplotlib>=3.11.2
      - numba>=0.68.1
      - numpy>=2.5
      - pandas>=3.1
      - plotly>=7.3
      - pooch>=1.9
      - pyarrow>=27
      - python-calamine>=0.12
      - requests>=2.34
      - safetensors>=0.8
      - scikit-learn>=1.10
      - scipy>=1.18
      - threadpoolctl>=3.8
      - torch>=2.16,<3
      - tqdm>=4.70
      - webencodings>=0.6
      - xlsxwriter>=3.3
