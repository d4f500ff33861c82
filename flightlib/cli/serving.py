"""`flightlib lab` and `flightlib play`: the lessons in JupyterLab, or as pages with no code."""

import argparse
import json
import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

import mistune
from markupsafe import Markup
from nbformat.v4 import new_code_cell

from ..classroom import notebooks, syllabus
from ..classroom.course import own_questions
from ..classroom.markdown import PICTURE
from ..classroom.students.answers import FOLDER_VARIABLE
from .command import DEFAULT_FOLDER

_IDLE_SECONDS = 30 * 60
_OURS = Path(__file__).with_name("servers")
_NO_SERVER = ("-h", "--help", "--version", "--generate-config", "--show-config")


def lab(options: argparse.Namespace) -> int:
    """The command's further arguments are the folder, if one is given, and then JupyterLab's own options."""
    folder = Path(_first_word(options.rest) or options.folder).expanduser().resolve()
    news = notebooks.copy_into(folder)
    print(*news, f"Opening the lessons in {folder}. Press Ctrl-C twice to stop.", sep="\n", flush=True)
    ours = {"--LabApp.default_url": f"/lab/tree/{syllabus.START_PAGE.name}", "--ServerApp.root_dir": folder}
    _prefer_own_kernel()
    os.chdir(folder)
    launch_lab(_merged(ours, options.rest))
    return 0


def launch_lab(options: list[str]) -> None:
    """JupyterLab, with its news turned off and room for the notebook on a phone."""
    from jinja2 import FunctionLoader
    from jupyterlab.labapp import LabApp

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


def play(options: argparse.Namespace) -> int:
    """The pages are made afresh from the notebooks. Only the answers go into the folder."""
    from .pages import Pages

    lesson = _first_word(options.rest)
    is_own = lesson.lower().endswith(".ipynb")
    if is_own and options.questions:
        raise ValueError("--questions is for the course. A notebook names its own file, in Lesson(...).")
    if is_own:
        opening = Path(lesson).expanduser().resolve(strict=True)
    else:
        opening = syllabus.named(lesson).notebook if lesson else syllabus.START_PAGE
    own_files = _question_files(options.questions, lesson)
    folder = Path(options.folder or (opening.parent if is_own else DEFAULT_FOLDER)).expanduser().resolve()
    os.environ[FOLDER_VARIABLE] = str(folder)
    print(f"Answers are saved in {folder}. Press Ctrl-C to stop.", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as pages:
        for original in notebooks.originals():
            Path(pages, original.name).write_bytes(notebooks.without_code(original))
        for key, path in own_files.items():
            shutil.copy(path, Path(pages, own_questions.file_name(key)))
        if is_own:
            _add_own_page(opening, Path(pages))
        ours = {
            "--Voila.root_dir": pages,
            "--Voila.auto_token": True,
            "--Pages.opening": opening.name,
            "--VoilaConfiguration.show_tracebacks": True,
            # For a page that vanished without a word. A kernel whose page is still open is never stopped.
            "--MappingKernelManager.cull_idle_timeout": _IDLE_SECONDS,
            "--MappingKernelManager.cull_interval": 60,
        }
        _prefer_own_kernel()
        Pages.launch_instance(_merged(ours, options.rest))
    return 0


def _add_own_page(path: Path, pages: Path) -> None:
    """Its code runs in its own folder. Of that folder, only the pictures that it shows are served."""
    try:
        notebook = json.loads(notebooks.without_code(path))
        prose = "".join(str(mistune.html("".join(cell["source"]))) for cell in notebook["cells"])
    except (ValueError, LookupError, TypeError):
        raise ValueError(f"{path.name} is not a notebook. Save it from Jupyter, as .ipynb.") from None
    notebook["cells"].insert(0, new_code_cell(f"import os\nos.chdir({str(path.parent)!r})"))
    (pages / path.name).write_text(json.dumps(notebook))
    for address in PICTURE.findall(prose):
        name = unquote(Markup(address).unescape())
        if (path.parent / name).is_file() and pages.resolve() in (pages / name).resolve().parents:
            (pages / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path.parent / name, pages / name)


def _question_files(paths: Sequence[str], lesson: str) -> dict[str, Path]:
    """By lesson. A file whose name gives none is for the lesson that is opened."""
    files = own_questions.by_lesson(paths, [listing.key for listing in syllabus.lessons()])
    found = {key: file.path for key, file in files.named.items()}
    for file in files.unnamed:
        key = syllabus.named(lesson).key if lesson else ""
        if not key or key in found:
            raise ValueError(
                f"it is not clear which lesson {file.path.name} is for. Name one lesson and one file, "
                f"or give the file a name such as {own_questions.file_name('plucky_pilots')}."
            )
        found[key] = file.path
    return found


def _first_word(arguments: list[str]) -> str:
    """The server's options are unknown here, so this is taken by hand: `--port 9000` names no folder."""
    return arguments.pop(0) if arguments and not arguments[0].startswith("-") else ""


def _merged(ours: Mapping[str, object], theirs: list[str]) -> list[str]:
    given = {option.partition("=")[0].replace("--notebook-dir", "--ServerApp.root_dir") for option in theirs}
    return [f"{key}={value}" for key, value in ours.items() if key not in given] + theirs


def _prefer_own_kernel() -> None:
    """This environment's kernel must win over a user-wide one of the same name, which may lack flightlib."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
