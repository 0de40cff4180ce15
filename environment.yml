name: tilelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - pip
  - pip:
      - .  # pyproject.toml lists the libraries
