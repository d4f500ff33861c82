# The same product for conda users. From this folder:
#   conda env create -f environment.yml && conda activate flightlib && flightlib lab
name: flightlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.18,<1
  - chardet>=7.4.3,<8
  - filelock>=3.16,<5
  - ipykernel>=6.29,!=7.0.0,<8
  - ipywidgets>=8.1,<9
  - jinja2>=3.1,<4
  - jupyterlab>=4.5,<5
  - latex2mathml>=3.77,<4
  - lazy-loader>=0.4,<1
  - loky>=3.5,<4
  - markupsafe>=2.1,<4
  - mistune>=3,<4
  - nbformat>=5.9,<6
  - numba>=0.61,<1
  - numpy>=2.0,<3
  - plotly>=6.0,<8
  - psutil>=6,<8
  - python-calamine>=0.6,<1
  - scipy>=1.13,<2
  - segno>=1.6,<2
  - tornado>=6.4,<7
  - tqdm>=4.66,<5
  - traitlets>=5.14,<6
  - typing-extensions>=4.12,<5
  - voila>=0.5.11,<0.6
  - pip
  - pip:
      - --editable .
