"""Ships data/, rules/ and web/ inside the package, and compiles each language's SQLite files."""

import subprocess
import sys

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

FOLDERS = ("data", "rules", "web")


class BuildAndCompile(build_py):
    def run(self) -> None:
        super().run()
        # The package that was just built compiles itself; an editable one, the checkout.
        folder = "." if self.editable_mode else self.build_lib
        code = "from hybridnorm.loading import compile_shipped; compile_shipped()"
        subprocess.run([sys.executable, "-B", "-c", code], cwd=folder, check=True)


setup(
    packages=find_packages(include=["hybridnorm*"]) + [f"hybridnorm.{name}" for name in FOLDERS],
    package_dir={f"hybridnorm.{name}": name for name in FOLDERS},
    package_data={
        "hybridnorm": ["py.typed"],
        "hybridnorm.data": ["*/model.json", "*/*.xz"],
        "hybridnorm.rules": ["*/*.tsv", "*/*.txt"],
        "hybridnorm.web": ["*/*"],
    },
    include_package_data=False,
    cmdclass={"build_py": BuildAndCompile},
)
