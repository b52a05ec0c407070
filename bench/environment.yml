name: remelt-peers
channels:
  - conda-forge
dependencies:
  - python >=3.12
  - kawin 0.5.*
  - numpy
  - threadpoolctl
