#!/bin/sh
# bochs.sh IMAGE MODEL: runs an x86 image in Bochs, with COM1 on the standard output. Bochs has no
# loader of its own, so GRUB starts the image.
set -eu

if ! command -v bochs >/dev/null; then
    echo "Install Bochs: on Debian, the packages bochs, bochs-term, bochsbios and vgabios." >&2
    exit 2
fi

# Bochs runs until it is killed, so its CD is left with no name to clean up.
cd=$(mktemp)
exec 3<"$cd" 4>&1
trap 'rm -f "$cd"' EXIT
sh "$(dirname "$0")/grub-cd.sh" "$1" "$cd"
rm "$cd"

# The "c" is for the debugger that Debian's Bochs starts in. Only its complaints are passed on.
echo c | TERM=vt100 bochs -q -f /dev/null "cpu: model=$2, ips=50000000, reset_on_triple_fault=0" \
    'megs: 256' 'display_library: term' 'speaker: enabled=0' 'sound: driver=dummy' \
    'ata0-master: type=cdrom, path=/dev/fd/3, status=inserted' 'boot: cdrom' \
    'com1: enabled=1, mode=file, dev=/dev/fd/4' 'log: /dev/null' 'panic: action=fatal' \
    2>&1 >/dev/null | grep -v --line-buffered -e '^[0-9]*i\[' -e '^Bochs connected' -e '^$' >&2
