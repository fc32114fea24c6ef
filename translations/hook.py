"""Compiles nb.po into the package. Every build runs this, an editable one too."""

from pathlib import Path
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

COMPILED = "bistand_sheet/text/locale/nb/LC_MESSAGES/messages.mo"


class Catalogue(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compiled = Path(self.root, COMPILED)
        compiled.parent.mkdir(parents=True, exist_ok=True)
        with Path(self.root, "translations/nb.po").open("rb") as source, compiled.open("wb") as target:
            write_mo(target, read_po(source))
        build_data["artifacts"].append(COMPILED)
