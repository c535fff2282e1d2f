"""Hatchling's build hook: makes what is not kept in git, and puts the site's files inside the wheel."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CritlabBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # Hatchling loads this file by its path, not as part of its package.
        sys.path.insert(0, self.root)
        from buildtools.catalogues import distil
        from buildtools.translations import compile_all

        distil()
        compile_all()
        # An editable install reads them from the checkout.
        if version != "editable":
            build_data["force_include"] |= {name: f"calculator/{name}" for name in ("templates", "static")}
