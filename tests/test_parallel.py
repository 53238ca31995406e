import os
import signal
import subprocess
import sys

import pytest

from ts_ss_qa import TsqaError
from ts_ss_qa.parallel import alongside, in_background

forks = pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="needs a second core")


def refuse():
    raise TsqaError("unreadable.")


@forks
def test_the_work_is_done_in_another_process_and_the_rest_in_this_one():
    here = []
    assert alongside(os.getpid, lambda: here.append(os.getpid())) != os.getpid()
    assert here == [os.getpid()]


def test_an_error_reaches_the_caller_from_a_process_or_a_thread():
    for run in (lambda: alongside(refuse, lambda: None), in_background(refuse)):
        with pytest.raises(TsqaError, match="unreadable"):
            run()


def test_work_whose_process_dies_is_done_here():
    me = os.getpid()
    assert alongside(lambda: os.getpid() == me or os._exit(1), lambda: None) is True


def test_work_is_done_here_when_no_process_can_be_started(monkeypatch):
    def fail():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", fail, raising=False)
    assert alongside(os.getpid, lambda: None) == os.getpid()


@forks
def test_a_killed_command_leaves_no_process_holding_its_output():
    script = "from ts_ss_qa.parallel import *; alongside(lambda: print(flush=True) or time.sleep(600), lambda: None)"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGKILL)
        process.communicate(timeout=300)
