"""Voila, set to open at one lesson, with its token in the address, and to leave no kernel behind."""

import html
import threading
import webbrowser
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_runtime_dir
from tornado.web import RequestHandler
from traitlets import Unicode, default
from voila.app import Voila


class Pages(Voila):  # type: ignore[misc]
    opening = Unicode(help="The notebook to open at.").tag(config=True)

    @default("connection_dir_root")
    def _runtime_folder(self) -> str:
        """Where JupyterLab keeps its own page for the browser. A snap has a temporary folder of its own."""
        folder = Path(jupyter_runtime_dir())
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return str(folder)

    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        configuration = self.voila_configuration
        their_hook = configuration.prelaunch_hook

        def send_cookie(request: RequestHandler, **details: object) -> object:
            """A page that closes asks for its kernel to stop, and is refused unless it has this cookie."""
            _ = request.xsrf_token  # reading the token sets the cookie
            return their_hook(request, **details) if their_hook else None

        if not configuration.preheat_kernel:  # Voila allows no hook with that
            configuration.prelaunch_hook = send_cookie

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("servers")))

    @property
    def display_url(self) -> str:
        address, mark, query = str(super().display_url).partition("?")
        return f"{address}voila/render/{quote(self.opening)}{mark}{query}"

    def launch_browser(self) -> None:
        """By way of a private file, because other users can read a browser's command line."""
        page = f"{self.connection_url}voila/render/{quote(self.opening)}"
        address = f"{page}?token={self.identity_provider.token}"
        door = Path(self.connection_dir, "open.html")
        door.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=(door.as_uri(),), daemon=True).start()
