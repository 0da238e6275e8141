"""Presses Tab in real shells. Usage: completions.py FOLDER, which holds h5loupe-cli and h5loupe."""
import os
import pty
import re
import select
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAMS = Path(sys.argv[1]).resolve()
SCRIPTS = Path(__file__).resolve().parents[2] / "packaging/completions"


def help_of(*command):
    """The commands and the long options that --help lists, each option with its choices."""
    text = subprocess.run([PROGRAMS / "h5loupe-cli", *command, "--help"], check=True, capture_output=True, text=True).stdout
    listed = re.search(r"^subcommands:\n(.*?)(\n\n|\Z)", text, re.M | re.S | re.I)
    options = re.findall(r"^ {2,10}(?:-\w, *)?(--[a-z-]+)(?: TEXT:\{(.*)\})?", text, re.M)
    return re.findall(r"^  (\w+)", listed[1], re.M) if listed else [], dict(options)


def all_commands(*parent):
    yield parent
    for name in help_of(*parent)[0]:
        yield from all_commands(*parent, name)


class Completions:
    """In both shells, Ctrl+A puts all that is offered on the line, and Ctrl+B prints the line and clears it."""

    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "my run.h5").touch()
        (folder / "functions").mkdir()
        for script in SCRIPTS.glob("*.zsh"):
            shutil.copy(script, folder / "functions" / f"_{script.stem}")
        (folder / self.settings_name).write_text(self.settings)
        shell, self.terminal = pty.fork()
        if shell == 0:
            os.chdir(folder)
            os.execvpe(self.shell[0], self.shell, {"PATH": f"{PROGRAMS}:{os.environ['PATH']}", "HOME": str(folder), "TERM": "vt100"})
        self.addCleanup(os.waitpid, shell, 0)
        self.addCleanup(os.close, self.terminal)
        self.read_until(r"ready>")

    def read_until(self, pattern):
        shown = ""
        while not (found := re.search(pattern, shown, re.S)):
            self.assertTrue(select.select([self.terminal], [], [], 60)[0], f"The shell stopped at {shown!r}")
            shown += os.read(self.terminal, 65536).decode(errors="replace")
        return found

    def line_after(self, keys):
        os.write(self.terminal, f"{keys}\x02".encode())
        return self.read_until(r"<<(.*)>>.*ready>")[1].strip()

    def offered(self, *words):
        return set(self.line_after(" ".join(words) + "\x01").split()[len(words) - 1:])

    def test_offers_all_that_help_lists(self):
        commands = list(all_commands())
        self.assertIn(("cache", "tune"), commands)
        for command in commands:
            with self.subTest(command):
                names, options = help_of(*command)
                self.assertEqual(self.offered("h5loupe-cli", *command, "--"), {*options})
                if names:
                    self.assertEqual(self.offered("h5loupe-cli", *command, ""), {*names})
                for option in filter(options.get, options):
                    self.assertEqual(self.offered("h5loupe-cli", *command, option, ""), {*options[option].split(",")})

    def test_completes_a_word(self):
        for typed, added in [
            ("h5loupe-cli rep", "ack"),
            ("h5loupe-cli check my", r"\ run.h5"),
            ("h5loupe-cli check --data my", r"\ run.h5"),
            (r"h5loupe-cli check my\ run.h5 --fol", "low"),
            ("h5loupe-cli rescue --like my", r"\ run.h5"),
            ("h5loupe-cli sample --kind bl", "oated"),
            ("h5loupe-cli sample --kind=bl", "oated"),
            ("h5loupe-cli watch --seconds my", ""),
            ("h5loupe-cli trace -o my", r"\ run.h5"),
            ("h5loupe-cli trace -o t -- h5loupe-c", "li"),
            ("h5loupe-cli trace -o t -- cat my", r"\ run.h5"),
            ("h5loupe-cli nonsense my", ""),
            ("h5loupe --sam", "ple"),
            ("h5loupe my", r"\ run.h5"),
        ]:
            with self.subTest(typed):
                self.assertEqual(self.line_after(typed + "\t"), typed + added)


class Bash(Completions, unittest.TestCase):
    shell, settings_name = ["bash", "--rcfile", ".bashrc"], ".bashrc"
    settings = rf"""
        for script in "{SCRIPTS}"/*.bash; do source "$script"; done
        bind '"\C-a": insert-completions'
        bind -x '"\C-b": echo "<<$READLINE_LINE>>"; READLINE_LINE='
        unset HISTFILE
        PS1='ready> '
    """


class Zsh(Completions, unittest.TestCase):
    shell, settings_name = ["zsh", "--no-globalrcs"], ".zshrc"
    settings = r"""
        fpath=(~/functions $fpath)
        autoload compinit && compinit -u -D
        all() { _main_complete; compstate[insert]=all }
        show() { zle -I; print -r "<<$BUFFER>>"; BUFFER= }
        zle -C all complete-word all && bindkey -e '^A' all
        zle -N show && bindkey '^B' show
        PS1='ready> '
    """


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
