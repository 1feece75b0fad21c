"""The `kriegsspiel` command, in this process or in one of its own."""

import json
import os
import queue
import subprocess
import sys
import threading

from click.testing import CliRunner

from kriegsspiel_cli.main import kriegsspiel

COMMAND = [sys.executable, "-m", "kriegsspiel_cli"]
ENVIRONMENT = os.environ | {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": ""}
PATIENCE = 60


def run(*arguments, input="", **environment):
    """Starting a process takes a second, so only a command that reads keys or listens gets one."""
    words = list(map(str, arguments))
    if environment or words[0] in ("play", "join", "umpire", "serve", "host"):
        return spawn(*words, input=input, **environment)
    done = CliRunner().invoke(kriegsspiel, words, input, catch_exceptions=False)
    return subprocess.CompletedProcess(words, done.exit_code, done.stdout, done.stderr)


def spawn(*arguments, input="", **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        input=input,
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        env=ENVIRONMENT | environment,
    )


def objects(finished):
    return [json.loads(line) for line in finished.stdout.splitlines()]


class Process:
    """One that goes on running, and prints a JSON object a line."""

    def __init__(self, *arguments, within=()):
        self.popen = subprocess.Popen(
            [*within, *COMMAND, *map(str, arguments), "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=ENVIRONMENT,
        )
        self.printed = []
        self._lines = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.popen.stdout:
            self._lines.put(line)
        self._lines.put(None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    def kill(self):
        """SIGKILL, where there are signals."""
        self.popen.kill()
        self.popen.wait()
        self._reader.join()
        self.popen.stdin.close()
        self.popen.stdout.close()

    def next(self, wanted=lambda printed: True):
        while True:
            line = self._lines.get(timeout=PATIENCE)
            assert line is not None, f"it ended with status {self.popen.wait()}"
            self.printed.append(json.loads(line))
            if wanted(self.printed[-1]):
                return self.printed[-1]

    def type(self, line):
        self.popen.stdin.write(line + "\n")
        self.popen.stdin.flush()

    def say(self, line):
        self.type(line)
        return self.next(lambda printed: printed["type"] == "answer")

    def view(self, wanted=lambda view: True):
        """The latest view if it will do, or else the next that will."""
        views = [each for each in self.printed if each["type"] == "view"]
        if views and wanted(views[-1]):
            return views[-1]
        return self.next(lambda printed: printed["type"] == "view" and wanted(printed))
