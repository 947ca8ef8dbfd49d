#!/bin/sh
# Usage: unpack.sh FOLDER
#
# Unpacks QEMU and OpenSBI from bookworm-backports as FOLDER/bin/qemu-system-* and
# FOLDER/fw_dynamic.bin. apt keeps its state in FOLDER too, so the system is left as it is.
# Where the packages cannot be had, FOLDER/unavailable says why and the status is still 0.
set -eu

release=bookworm
# Without its own display modules QEMU tries the installed ones, and complains at every start.
packages='qemu-system-arm qemu-system-riscv qemu-system-common qemu-system-data'
packages="$packages qemu-system-modules-opengl qemu-system-modules-spice opensbi"

mkdir -p "${1:?usage: unpack.sh FOLDER}"
folder=$(cd "$1" && pwd)
state=$folder/apt

give_up() {
    echo "$1" >"$folder/unavailable"
    exit 0
}

find_mirror() {
    # shellcheck disable=SC2016 # apt expands this, not the shell
    apt-get indextargets --no-release-info --format '$(REPO_URI)' \
        "Release: $release" 'Component: main' 'Identifier: Packages' | head -n 1
}

# The system's hooks are cleared because they act on the system's own caches.
configure_apt() {
    mkdir -p "$state/lists/partial" "$state/archives/partial" "$state/empty"
    for suite in "$release" "$release-backports"; do
        echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $1 $suite main"
    done >"$state/sources.list"
    cat >"$state/apt.conf" <<END
#clear APT::Update;
#clear DPkg;
Dir::Etc::SourceList "$state/sources.list";
Dir::Etc::SourceParts "$state/empty";
Dir::Etc::PreferencesParts "$state/empty";
Dir::State::Lists "$state/lists";
Dir::State::extended_states "$state/extended_states";
Dir::Cache "$state";
Dir::Log "$state";
Debug::NoLocking "true";
APT::Sandbox::User "$(id -un)";
END
}

private_apt() {
    apt-get -c "$state/apt.conf" -qq "$@" >"$state/log" 2>&1 ||
        give_up "apt-get $1 failed: $(grep -m 1 '^E:' "$state/log")"
}

# apt sees what is installed, so it adds only the libraries that this system lacks.
download() {
    private_apt update --error-on=any
    # shellcheck disable=SC2046,SC2086 # one word for each package
    private_apt install --download-only --reinstall --no-install-recommends --yes \
        --target-release "$release-backports" $(printf "%s/$release-backports " $packages)
}

write_launcher() {
    cat >"$folder/bin/$1" <<'END'
#!/bin/sh
root=$(dirname "$(readlink -f "$0")")/../root
for libraries in "$root"/lib/*-linux-* "$root"/usr/lib/*-linux-*; do
    [ ! -d "$libraries/qemu" ] || export QEMU_MODULE_DIR="$libraries/qemu"
    export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$root/usr/bin/${0##*/}" -L "$root/usr/share/qemu" "$@"
END
    chmod +x "$folder/bin/$1"
}

unpack() {
    mkdir "$folder/root" "$folder/bin"
    for package in "$state"/archives/*.deb; do
        dpkg-deb --extract "$package" "$folder/root"
    done
    for isa in aarch64 arm riscv32 riscv64; do
        write_launcher "qemu-system-$isa"
        "$folder/bin/qemu-system-$isa" --version >/dev/null
    done
    cp "$folder/root/usr/lib/riscv64-linux-gnu/opensbi/generic/fw_dynamic.bin" "$folder"
}

# The firmware is copied last, so it marks a finished folder.
[ ! -e "$folder/fw_dynamic.bin" ] || exit 0
rm -rf "$state" "$folder/root" "${folder:?}/bin" "$folder/unavailable"

command -v apt-get >/dev/null || give_up "this system has no apt-get"
mirror=$(find_mirror)
[ -n "$mirror" ] || give_up "apt has no source for Debian 12 ($release)"

echo "Unpacking from $release-backports into $1, without installing: $packages"
configure_apt "$mirror"
download
unpack
rm -rf "$state"
