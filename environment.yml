name: remelt
channels:
  - conda-forge
dependencies:
  # Toolchain
  - gxx 14.*
  - binutils
  - cmake >=3.28
  - ninja
  - ccache
  # Libraries
  - libxgboost 3.* cpu*
  - nanoflann
  - libhwy >=1.2
  - tbb-devel
  - eigen
  - ceres-solver 2.2.* cpulgpl*
  - libboost-headers
  - cli11
  - fmt
  - indicators
  - tomlplusplus
  - nlohmann_json
  - uchardet
  - libiconv
  - zlib
  - pugixml
  - libzip
  - highs
  - cpp-httplib
  - plotly
  # The Python module
  - python 3.13.*
  - nanobind
  - scikit-build-core
  - numpy
  - pip
  # Checks
  - gtest
  - rapidcheck
  - clang-tools 22.*
  - clangxx 22.*
  - pandas
  - polars
  - pandas-stubs
  - scipy
  - scikit-learn
  - dask-core
  - distributed
  - pyarrow
  - openpyxl
  - selenium
  - typescript
  - biome
  - meshio
  - pytest
  - ruff
  - mypy
  - shellcheck
