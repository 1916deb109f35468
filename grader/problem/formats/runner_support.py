"""What the runners of templates and of notebooks share. Each reads a plan, and prints results in Gradescope's format."""
import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
from typing import Any, NoReturn

FILES = os.path.join(os.path.dirname(os.path.dirname(os.path.abspath(__file__))), "submission")
PR_SET_DUMPABLE = 4


def read_plan() -> Any:
    """Also closes this process to the student's, which could otherwise read the plan and write results in its name."""
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    return json.loads(sys.stdin.buffer.read())


def copy_files(folder: str) -> None:
    shutil.copytree(FILES, folder, dirs_exist_ok=True, copy_function=shutil.copy)


def end_process(process: "subprocess.Popen[bytes]") -> None:
    """In a pid namespace, which the sandbox's supervisor leads, this also ends all that the process has started."""
    process.kill()
    if os.getpid() == 2:
        try:
            os.kill(-1, signal.SIGKILL)
        except ProcessLookupError:
            pass
    process.wait()


def give_up(reason: str) -> NoReturn:
    """Leaves the grade blank."""
    sys.exit(reason)


def shortened(text: str, limit: int = 4000) -> str:
    return text if len(text) <= limit else text[:limit // 4] + "\n[...]\n" + text[-3 * limit // 4:]
