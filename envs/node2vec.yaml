# The node2vec package, as an engine for the walk embeddings. It needs NumPy 1.
channels:
  - conda-forge
dependencies:
  - python=3.11.17
  - pip=26.2.1
  - pip:
      - cloudpickle==3.1.3
      - gensim==4.4.0
      - joblib==1.6.0
      - networkx==3.6.1
      - node2vec==0.5.0
      - numpy==1.26.4
      - pyarrow==17.0.0
      - scipy==1.17.1
      - smart_open==11.0.2
      - tqdm==4.70.2
      - wrapt==2.5.2
