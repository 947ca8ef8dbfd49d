"""Turns QEMU's tracing on only once the guest reaches an address, through its gdbstub.

OpenBIOS would take minutes to start if it were traced too.
"""

import contextlib
import socket
import threading

PATIENCE = 120  # seconds


def exchange(connection, packet):
    connection.sendall(f"${packet}#{sum(packet.encode()) % 256:02x}".encode())
    reply = b""
    while b"#" not in reply[:-2]:
        piece = connection.recv(1)
        assert piece, f"QEMU left before it answered {packet}"
        reply += piece
    connection.sendall(b"+")


def switch_on(listener, address, items):
    with listener.accept()[0] as connection:
        commands = [f"qRcmd,{text.encode().hex()}" for text in ("singlestep on", f"log {items}")]
        for packet in (f"Z0,{address:x},4", "c", f"z0,{address:x},4", *commands, "D"):
            exchange(connection, packet)


@contextlib.contextmanager
def tracing_from(address, items, folder):
    """Yields QEMU's options for logging `items` an instruction at a time, from that address on."""
    path = folder / "gdb"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()
        listener.settimeout(PATIENCE)
        helper = threading.Thread(target=switch_on, args=(listener, address, items))
        helper.start()
        yield ["-S", "-chardev", f"socket,id=gdb,path={path}", "-gdb", "chardev:gdb"]
        helper.join()
    path.unlink()
