name: remelt-packaging
channels:
  - conda-forge
dependencies:
  - rattler-build
  - auditwheel
  - patchelf
  - ccache
  # The oldest that the wheel supports, and not the one that it is built with.
  - python 3.12.*
  - pip
