"""Ships data/, rules/ and web/ inside the package, and compiles each language's tables.

HYBRIDNORM_LANGUAGES=en builds a smaller package, with only the languages that it lists.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from shutil import rmtree

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

FOLDERS = ("data", "rules", "web")
SHIPPED = sorted(path.parent.name for path in Path("data").glob("*/model.json"))
LANGUAGES = os.environ.get("HYBRIDNORM_LANGUAGES", "").replace(",", " ").split() or SHIPPED
if not set(LANGUAGES) <= set(SHIPPED):
    sys.exit(f"HYBRIDNORM_LANGUAGES may list {', '.join(SHIPPED)}")


class BuildAndCompile(build_py):
    def run(self) -> None:
        # An earlier build may have left other languages there.
        rmtree(Path(self.build_lib, "hybridnorm"), ignore_errors=True)
        super().run()
        # An editable install compiles each language when it is first used.
        if not self.editable_mode:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                list(pool.map(self.compile_language, LANGUAGES))

    def compile_language(self, lang: str) -> None:
        """The package that was just built compiles itself."""
        code = f"from hybridnorm.engine.loading import load_engine; load_engine({lang!r})"
        subprocess.run([sys.executable, "-B", "-c", code], cwd=self.build_lib, check=True)
        # Only compiling reads these two, and they are a sixth of the package.
        for name in ("lexicon.json.xz", "bigrams.npz.xz"):
            Path(self.build_lib, "hybridnorm", "data", lang, name).unlink()


def of_languages(*patterns: str) -> list[str]:
    return [f"{lang}/{pattern}" for lang in LANGUAGES for pattern in patterns]


setup(
    packages=find_packages(include=["hybridnorm*"]) + [f"hybridnorm.{name}" for name in FOLDERS],
    package_dir={f"hybridnorm.{name}": name for name in FOLDERS},
    package_data={
        "hybridnorm": ["py.typed", "server/*.json", "training/recipes/*"],
        "hybridnorm.data": ["detection.*", *of_languages("model.json", "*.xz", "*.npz")],
        "hybridnorm.rules": of_languages("*.tsv", "*.txt"),
        "hybridnorm.web": ["*.*", "*/*"],
    },
    include_package_data=False,
    cmdclass={"build_py": BuildAndCompile},
)
