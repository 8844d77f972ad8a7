# Runs a command and adopts its orphans, as `systemd --user` and `tini -s` do. It stays when the command has ended.
import ctypes
import os
import signal
import sys

PR_SET_CHILD_SUBREAPER = 36

if ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) != 0:
    sys.exit("cannot become a subreaper")
if os.fork() == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
while True:
    signal.pause()
