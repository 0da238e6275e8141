"""Packs h5loupe, as a conda environment has it, with the libraries that it needs into two archives that run anywhere.

Usage: assemble.py ENVIRONMENT FOLDER

Conda's programs and libraries find each other by relative paths, so each keeps its place and none is patched.
"""
import json
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
OLDEST_GLIBC = (2, 17)
PART_OF_GLIBC = re.compile(r"(ld-linux.*|lib(c|dl|m|pthread|resolv|rt))\.so\.\d")

# What is loaded at run time, and so is named by no program.
LOADED_BY_COMMAND_LINE = ["lib/libcurl.so.4"]
LOADED_BY_WINDOW = [
    "lib/qt6/plugins/iconengines/libqsvgicon.so",
    "lib/qt6/plugins/imageformats/libqsvg.so",
    "lib/qt6/plugins/platforminputcontexts/libcomposeplatforminputcontextplugin.so",
    "lib/qt6/plugins/platforms/libqoffscreen.so",
    "lib/qt6/plugins/platforms/libqxcb.so",
]
LICENCE_KEPT_IN = {"libfreetype6": "freetype"}
FONTS = ["DejaVuSans.ttf", "SourceCodePro-Regular.ttf", "SourceCodePro-Bold.ttf"]


class Environment:
    def __init__(self, root):
        self.root = root.resolve()
        records = [json.loads(path.read_text()) for path in self.root.glob("conda-meta/*.json")]
        self.packages = {record["name"]: record for record in records}
        self.owners = {name: record["name"] for record in records for name in record["files"]}

    def owner_of(self, name):
        return self.owners[str((self.root / name).resolve().relative_to(self.root))]

    def licences_of(self, package):
        record = self.packages[LICENCE_KEPT_IN.get(package, package)]
        texts = [path for path in Path(record["extracted_package_dir"]).glob("*/licenses/**/*") if path.is_file()]
        return texts or sys.exit(f"The package {package} has no licence text.")


class Archive:
    def __init__(self, environment, root):
        self.environment, self.root = environment, root
        self.packages, self.glibc_needed = set(), {}

    def add(self, name, place=None):
        """Copies a file of the environment, and the libraries that it needs."""
        target = self.root / (place or name)
        if target.exists():
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(self.environment.root / name, target)
        self.packages.add(self.environment.owner_of(name))
        if target.read_bytes()[:4] != b"\x7fELF":
            return
        subprocess.run(["strip", "--strip-unneeded", target], check=True)
        headers = subprocess.run(["objdump", "-p", target], check=True, capture_output=True, text=True).stdout
        versions = [tuple(map(int, version.split("."))) for version in re.findall(r" GLIBC_([\d.]+)$", headers, re.M)]
        self.glibc_needed[name] = max(versions, default=())
        for library in re.findall(r"^ +NEEDED +(\S+)", headers, re.M):
            if not PART_OF_GLIBC.fullmatch(library):
                self.add(f"lib/{library}")

    def add_package(self, package, loaded):
        for name in self.environment.packages[package]["files"] + loaded:
            self.add(name)

    def add_licences(self):
        folder = self.root / "share/licenses"
        lines = ["The conda packages that this archive has files of. Each but h5loupe is conda-forge's, whose recipe names its source.", ""]
        for name in sorted(self.packages):
            record = self.environment.packages[name]
            (folder / name).mkdir(parents=True, exist_ok=True)
            for text in self.environment.licences_of(name):
                shutil.copy(text, folder / name / str(text).rpartition("/licenses/")[2].replace("/", "-"))
            lines.append(f"{name} {record['version']} {record['build']}: {record['license']}")
        (folder / "README").write_text("\n".join(lines) + "\n")

    def pack(self, package, folder):
        if too_new := {name: needed for name, needed in self.glibc_needed.items() if needed > OLDEST_GLIBC}:
            sys.exit(f"These need a glibc above {OLDEST_GLIBC}: {too_new}")
        self.add_licences()
        name = f"{package}-{self.environment.packages[package]['version']}-linux-{platform.machine()}"
        archive = folder / f"{name}.tar.gz"
        subprocess.run(["tar", "-czf", archive, "--owner=0", "--group=0", "--mode=go=u-w", "--sort=name",
                        f"--transform=s,^\\.,{name},", "-C", self.root, "."], check=True)
        glibc = ".".join(map(str, max(self.glibc_needed.values())))
        print(f"{archive}: {archive.stat().st_size / 2**20:.0f} MiB; needs glibc {glibc}")


def main(environment, folder):
    with tempfile.TemporaryDirectory() as root:
        archive = Archive(Environment(environment), Path(root))
        archive.add_package("h5loupe-cli", LOADED_BY_COMMAND_LINE)
        archive.pack("h5loupe-cli", folder)

        archive.add_package("h5loupe", LOADED_BY_WINDOW)
        for font in FONTS:
            archive.add(f"fonts/{font}", f"lib/h5loupe/fonts/{font}")
        shutil.copy(HERE / "fonts.conf", archive.root / "lib/h5loupe/fonts")
        shutil.copy(HERE / "qt.conf", archive.root / "bin")
        archive.pack("h5loupe", folder)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
