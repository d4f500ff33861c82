"""Voila, set to open at one lesson, with its token in the address."""

import html
import threading
import webbrowser
from pathlib import Path

from traitlets import Unicode
from voila.app import Voila


class Pages(Voila):  # type: ignore[misc]
    opening = Unicode(help="The notebook to open at.").tag(config=True)

    def setup_template_dirs(self) -> None:
        super().setup_template_dirs()
        self.template_paths.insert(0, str(Path(__file__).with_name("servers")))

    @property
    def display_url(self) -> str:
        address, mark, query = str(super().display_url).partition("?")
        return f"{address}voila/render/{self.opening}{mark}{query}"

    def launch_browser(self) -> None:
        """By way of a private file, because other users can read a browser's command line."""
        address = f"{self.connection_url}voila/render/{self.opening}?token={self.identity_provider.token}"
        door = Path(self.connection_dir, "open.html")
        door.write_text(f'<meta http-equiv="refresh" content="0;url={html.escape(address)}">', "utf-8")
        threading.Thread(target=webbrowser.open, args=(door.as_uri(),), daemon=True).start()
