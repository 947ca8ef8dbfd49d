#!/bin/sh
# Usage: unpack-i386.sh FOLDER
#
# Unpacks Debian's libpfm4 for i386 into FOLDER, with what linking it statically needs. apt keeps
# its state in FOLDER too, so the system gains no architecture.
set -eu

mkdir -p "${1:?usage: unpack-i386.sh FOLDER}/apt/lists/partial"
cd "$1/apt"

private_apt() {
    apt-get -qq -o APT::Architecture=i386 -o APT::Architectures=i386 -o Dir::Cache="$PWD" \
        -o Dir::State::Lists="$PWD/lists" -o Dir::State::status=/dev/null \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

private_apt update
private_apt download libpfm4-dev libc6-dev linux-libc-dev "libgcc-$(gcc -dumpversion)-dev"
for package in *.deb; do
    dpkg-deb --extract "$package" ..
done
cd ..
rm -rf apt
