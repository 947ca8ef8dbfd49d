#!/bin/sh
# ovmf.sh IMAGE [OPTION...]: starts QEMU with those options, UEFI firmware, and a FAT disk on which
# the x86_64 image is the boot loader.
set -eu

firmware=${OVMF:-/usr/share/ovmf/OVMF.fd}
if [ ! -r "$firmware" ] || ! command -v mformat >/dev/null ||
    ! command -v qemu-system-x86_64 >/dev/null; then
    echo "Install QEMU, OVMF and mtools: on Debian, the packages qemu-system-x86, ovmf and mtools." \
        "Elsewhere, set OVMF to the firmware's path." >&2
    exit 2
fi

# QEMU may be killed, so its disk is left with no name to clean up.
disk=$(mktemp)
exec 3<"$disk"
trap 'rm -f "$disk"' EXIT
truncate -s 128M "$disk"
mformat -i "$disk" -F ::
mmd -i "$disk" ::EFI ::EFI/BOOT
mcopy -i "$disk" "$1" ::EFI/BOOT/BOOTX64.EFI
rm "$disk"

shift
exec qemu-system-x86_64 -machine q35 -bios "$firmware" -vga none \
    -drive file=/dev/fd/3,format=raw,if=virtio "$@"
