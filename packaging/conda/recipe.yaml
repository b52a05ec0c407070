context:
  version: 0.1.0

package:
  name: remelt
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  python:
    version_independent: true
  script:
    - $PYTHON -m pip install . --no-deps --no-build-isolation --verbose
    # Here the program can stand in bin itself, with no Python to start it.
    - mv $SP_DIR/_remelt_command/remelt $PREFIX/bin/remelt
    - rm -r $SP_DIR/_remelt_command
    - $PYTHON packaging/licences.py $PREFIX third-party

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.28
    - ninja
  host:
    - python 3.12.*
    - python-abi3
    - pip
    - scikit-build-core
    - nanobind
    - plotly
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
  run:
    - python
    - numpy >=1.26
    # These do not export a requirement of their own.
    - ${{ pin_compatible("libxgboost", upper_bound="x") }}
    - uchardet
  ignore_run_exports:
    # Only their headers are used.
    from_package:
      - ceres-solver
      - cpp-httplib

tests:
  - script:
      - remelt --version | grep -F ${{ version }}
      - python -c "import remelt"

about:
  summary: "What a heat of recycled aluminium will do: strength after ageing, and SDAS in a casting"
  license: MIT
  license_file:
    - LICENSE
    - data/measurements/README.md
    - third-party/
