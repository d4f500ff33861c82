# The same product for conda users. From this folder:
#   conda env create -f environment.yml && conda activate flightlib && flightlib lab
name: flightlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<1
  - ipywidgets>=8.1,<9
  - jupyterlab>=4.4,<5
  - markupsafe>=2.1,<4
  - numpy>=2.0,<3
  - plotly>=6.0,<8
  - scipy>=1.13,<2
  - pip
  - pip:
      - --editable .
