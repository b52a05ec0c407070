name: remelt-peers
channels:
  - conda-forge
dependencies:
  - python >=3.12
  - kawin 0.5.*
  - scheil 0.3.*
  - py-xgboost 3.* cpu*
  - meshio
  - numpy
  - openfoam 2412.*
  - openpyxl
  - pandas
  - scikit-learn
  - threadpoolctl
