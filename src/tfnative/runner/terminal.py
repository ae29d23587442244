"""Connects our standard streams to a command in a container."""

import os
import shutil
import signal
import socket
import sys
import termios
import threading
import tty as tty_modes
from collections.abc import Callable
from contextlib import ExitStack, suppress

from docker.utils.socket import STDERR, frames_iter


def connect(remote: socket.socket, tty: bool, resize: Callable[[int, int], None]) -> None:
    """Return when the command's output ends."""
    with ExitStack() as undo:
        if tty:
            undo.callback(termios.tcsetattr, 0, termios.TCSADRAIN, termios.tcgetattr(0))
            tty_modes.setraw(0, termios.TCSADRAIN)
            previous = signal.signal(
                signal.SIGWINCH, lambda *_: resize(*shutil.get_terminal_size())
            )
            undo.callback(signal.signal, signal.SIGWINCH, previous)
            resize(*shutil.get_terminal_size())
        threading.Thread(target=_forward_input, args=[remote], daemon=True).start()
        for stream, data in frames_iter(remote, tty):
            target = sys.stderr if stream == STDERR else sys.stdout
            target.buffer.write(data)
            target.buffer.flush()


def _forward_input(remote: socket.socket) -> None:
    with suppress(OSError):
        try:
            while data := os.read(0, 1 << 16):
                remote.sendall(data)
        finally:
            remote.shutdown(socket.SHUT_WR)
