"""JupyterLab, with its news turned off and room for the notebook on a phone."""

import os
from pathlib import Path

from jinja2 import FunctionLoader
from jupyterlab.labapp import LabApp

_OURS = Path(__file__).with_name("servers")
_NO_SERVER = ("-h", "--help", "--version", "--generate-config", "--show-config")


def launch(options: list[str]) -> None:
    # One more folder of settings, so that an administrator's own stay in force.
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_OURS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    if any(option.startswith(_NO_SERVER) for option in options):
        LabApp.launch_instance(options)
        return
    server = LabApp.initialize_server(options)
    templates = server.web_app.settings.get("lab_jinja2_env")
    if templates:
        theirs = templates.loader
        script = f"<script>{(_OURS / 'phone.js').read_text('utf-8')}</script>"

        def with_script(name: str) -> str:
            return str(theirs.get_source(templates, name)[0]).replace("</head>", f"{script}</head>", 1)

        templates.loader = FunctionLoader(with_script)
    server.start()
