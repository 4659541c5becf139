"""Generates `qiyuan/models.py` from the server's OpenAPI description whenever the package is built."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OPTIONS = """--input-file-type openapi --output-model-type typing.TypedDict --target-python-version 3.11
    --enum-field-as-literal all --strict-nullable --use-schema-description --disable-timestamp --formatters builtin"""


class GenerateModels(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        description, models = Path(self.root, "../../openapi.yaml"), Path(self.root, "qiyuan/models.py")
        # A source distribution has the models, and not the description.
        if not Path(self.root, "PKG-INFO").exists():
            files = ["--input", str(description), "--output", str(models)]
            subprocess.run([sys.executable, "-m", "datamodel_code_generator", *files, *OPTIONS.split()], check=True)
