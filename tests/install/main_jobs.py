"""Runs the main jobs with an installed h5loupe, however it was installed. h5py judges the results.

The window needs a display and xdotool; xvfb-run gives one.
"""
import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import h5py
import numpy as np

PROJECT = Path(__file__).resolve().parents[2]
sys.path.append(str(PROJECT / "tests/sets"))
from web import Server

VERSION = re.search(r"project\(h5loupe VERSION (\S+)", (PROJECT / "CMakeLists.txt").read_text())[1]
FRAMES = np.arange(8 * 64 * 64, dtype="<i4").reshape(8, 64, 64)
GLIBC = ["ld-linux*", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2", "librt.so.1", "libutil.so.1"]
READER = """
import h5py, json, os
total = int(h5py.File("run.h5")["frames"][()].sum())
libraries = {line.split(maxsplit=5)[-1].strip() for line in open("/proc/self/maps") if ".so" in line}
print(json.dumps({"total": total, "variables": dict(os.environ), "libraries": list(libraries)}))
"""

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("prefix", type=lambda name: Path(name).resolve(), help="the folder that holds bin/h5loupe-cli")
parser.add_argument("--python", type=Path, default=sys.executable, help="the Python with h5py to trace")
parser.add_argument("--glibc", type=Path, help="run in a root that has only the glibc of this folder, and Python's own prefix")
parser.add_argument("--no-window", action="store_true")
options, unittest_words = parser.parse_known_args()


class Job(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        os.chdir(self.folder)
        self.variables = {"HOME": str(self.folder), "XDG_RUNTIME_DIR": str(self.folder), "LANG": "C.UTF-8"}
        self.system_files = {}
        # Users put links to the programs on their PATH.
        for program in options.prefix.glob("bin/h5loupe*"):
            Path(program.name).symlink_to(program)
        with h5py.File("run.h5", "w") as file:
            file.create_dataset("frames", data=FRAMES, chunks=(1, 64, 64), compression="gzip")
            file["zeros"] = np.zeros(100_000)

    def bare_root(self):
        """The start of a command line that runs the rest as a user who is not root, with nothing installed."""
        shown = {f"/lib64/{path.name}": path for name in GLIBC for path in options.glibc.glob(name)} | self.system_files
        shown |= {path: path for path in (options.prefix, options.python.parents[1])}
        # A cluster's modules put other libraries of these names on the path.
        Path("modules").mkdir(exist_ok=True)
        for name in ("libstdc++.so.6", "libcurl.so.4", "libz.so.1", "libQt6Core.so.6"):
            Path("modules", name).touch()
        words = [shutil.which("bwrap"), "--unshare-user", "--uid", "1000", "--gid", "1000", "--die-with-parent", "--proc", "/proc",
                 "--dev", "/dev", "--bind", self.folder, self.folder, "--setenv", "LD_LIBRARY_PATH", self.folder / "modules"]
        return words + [word for place, path in shown.items() for word in ("--ro-bind", path, place)]

    def start(self, *words):
        root = self.bare_root() if options.glibc else []
        process = subprocess.Popen([*root, *words], env=self.variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(process.kill)
        return process

    def output_of(self, *words, status=0):
        process = self.start(*words)
        output, errors = process.communicate(timeout=120)
        self.assertEqual(process.returncode, status, errors + output[:1000])
        return errors if status == 2 else output

    def cli(self, *words, status=0):
        return self.output_of("./h5loupe-cli", *words, status=status)

    def report(self, *words, status=0):
        return json.loads(self.cli(*words, "--json", status=status))


class CommandLine(Job):
    def assert_holds_the_frames(self, name):
        with h5py.File(name) as file:
            np.testing.assert_array_equal(file["frames"], FRAMES)

    def overwrite(self, offset, data):
        with open("run.h5", "r+b") as file:
            file.seek(offset)
            file.write(data)

    def test_version(self):
        self.assertRegex(self.cli("--version"), rf"^h5loupe-cli {VERSION} \(HDF5 \d+\.\d+\.\d+\)$")

    def test_check_finds_a_spoilt_chunk(self):
        self.assertEqual(self.report("check", "run.h5", "--data")["data"]["chunks_checked"], len(FRAMES))
        with h5py.File("run.h5") as file:
            chunk = file["frames"].id.get_chunk_info(3)
        self.overwrite(chunk.byte_offset + chunk.size // 2, bytes(16))
        self.cli("check", "run.h5")
        finding = self.report("check", "run.h5", "--data", status=1)["findings"][0]
        self.assertEqual((finding["code"], finding["chunks"]), ("bad_chunk", [list(chunk.chunk_offset)]))

    def test_repack_and_diff(self):
        self.cli("repack", "run.h5", "copy.h5", "--compress", "--chunks", "/frames=8x8x8")
        self.assert_holds_the_frames("copy.h5")
        self.cli("diff", "run.h5", "copy.h5")
        with h5py.File("copy.h5", "a") as file:
            self.assertEqual((file["frames"].chunks, file["zeros"].compression), ((8, 8, 8), "gzip"))
            file["frames"][1, 2, 3] = -1
        self.assertIn("/frames", self.cli("diff", "run.h5", "copy.h5", status=1))

    def test_rescue(self):
        os.truncate("run.h5", os.path.getsize("run.h5") - 1000)
        self.assertRaises(OSError, h5py.File, "run.h5")
        self.cli("rescue", "run.h5", "saved.h5", status=1)
        self.assert_holds_the_frames("saved.h5")

    def test_cache(self):
        with h5py.File("run.h5") as file:
            default = file.id.get_mdc_config()
        Path("profile.json").write_text(self.cli("cache", "defaults"))
        self.assertEqual(json.loads(Path("profile.json").read_text())["epoch_length"], default.epoch_length)
        trial = self.report("cache", "run", "run.h5", "--workload", "lookup", "--operations", "50", "--config", "profile.json")
        self.assertEqual(trial["operations"], 50)

    def test_url(self):
        server = Server("run.h5")
        self.addCleanup(server.server_close)
        self.assertEqual({row["path"] for row in self.report("objects", server.url)["objects"]}, {"/", "/frames", "/zeros"})

    def test_certificates(self):
        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -keyout key -out trusted "
                       "-addext subjectAltName=IP:127.0.0.1 && cat key trusted > both", shell=True, check=True, capture_output=True)
        server = Server("run.h5", certificate="both")
        self.addCleanup(server.server_close)
        self.assertIn("CURL_CA_BUNDLE", self.cli("objects", server.url, status=2))
        for place in ("/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt") if options.glibc else ():
            self.system_files = {place: self.folder / "trusted"}
            self.assertIn("/frames", self.cli("objects", server.url))
        self.system_files, self.variables["CURL_CA_BUNDLE"] = {}, "trusted"
        self.assertIn("/frames", self.cli("objects", server.url))

    def test_trace_and_reads(self):
        alone = json.loads(self.output_of(options.python, "-c", READER))
        traced = json.loads(self.cli("trace", "-o", "run.trace", "--", options.python, "-c", READER))
        self.assertEqual(traced["total"], FRAMES.sum())
        self.assertEqual({name for name, _ in traced["variables"].items() ^ alone["variables"].items()}, {"LD_PRELOAD", "H5LOUPE_TRACE"})
        added = [Path(name) for name in {*traced["libraries"]} - {*alone["libraries"]}]
        self.assertEqual([path for path in added if not any(map(path.match, GLIBC))], [options.prefix / "lib/h5loupe/libh5loupe_preload.so"])
        with h5py.File("run.h5") as file:
            stored = file["frames"].id.get_storage_size()
        (read,) = self.report("reads", "run.trace")["files"]
        self.assertEqual(read["kinds"]["chunk"], {"reads": len(FRAMES), "bytes": stored, "distinct_bytes": stored})
        self.assertEqual(read["objects"][0]["selections"], [{"selection": ":, :, :", "weight": 1}])

    def test_completions_are_installed(self):
        self.assertTrue((options.prefix / "share/bash-completion/completions/h5loupe-cli").is_file())
        self.assertEqual(len([*options.prefix.glob("share/zsh/*/_h5loupe-cli")]), 1)


@unittest.skipIf(options.no_window, "this is the command line alone")
class Window(Job):
    def xdotool(self, *words):
        return subprocess.run(["xdotool", *words], check=True, capture_output=True, text=True, timeout=60).stdout.strip()

    def test_version(self):
        self.assertRegex(self.output_of("./h5loupe", "--version"), rf"^h5loupe {VERSION} \(HDF5 [\d.]+, Qt 6[\d.]+\)$")

    def test_opens_a_file_with_fonts_and_keys(self):
        self.variables |= {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY")}
        self.system_files = {path: path for path in ("/tmp/.X11-unix", os.environ["XAUTHORITY"])}
        process = self.start("./h5loupe", "run.h5")
        window = self.xdotool("search", "--sync", "--onlyvisible", "--name", "^run.h5 .* h5loupe")
        self.assertRegex(Path("/proc", self.xdotool("getwindowpid", window), "maps").read_text(), r"\.[ot]tf\n")
        self.xdotool("windowfocus", "--sync", window, "key", "ctrl+q")
        _, errors = process.communicate(timeout=60)
        # A bare root has no locales.
        self.assertEqual(re.sub(r'Detected locale "C".*\n.*\n.*\n.*\n', "", errors) if options.glibc else errors, "")
        self.assertEqual(process.returncode, 0)


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], *unittest_words])
