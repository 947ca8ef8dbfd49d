#!/bin/sh
# grub-cd.sh IMAGE CD [ARGUMENT...]: makes a CD image, good for a USB stick too, on which GRUB
# starts an x86 image with those boot arguments.
set -eu

if [ $# -lt 2 ]; then
    echo "usage: $0 IMAGE CD [ARGUMENT...]" >&2
    exit 2
fi
if ! command -v grub-mkrescue >/dev/null; then
    echo "Install GRUB: on Debian, the packages grub-common, grub-pc-bin, mtools and xorriso." >&2
    exit 2
fi

image=$1
cd=$2
shift 2
tree=$(mktemp -d)
trap 'rm -rf "$tree"' EXIT

mkdir -p "$tree/boot/grub"
cp "$image" "$tree/pmuvet.bin"
{
    printf 'multiboot /pmuvet.bin'
    for argument; do
        printf " '%s'" "$(printf %s "$argument" | sed "s/'/'\\\\''/g")"
    done
    printf '\nboot\n'
} >"$tree/boot/grub/grub.cfg"
grub-mkrescue --fonts= --locales= --themes= -o "$cd" "$tree" -quiet
