#!/bin/sh
# Usage: flash.sh STAGE IMAGE | --check
#
# Copies the files in the folder STAGE into $FLASH_TO or, without that, has OpenOCD write
# STAGE/IMAGE to flash. --check only looks at the destination. mk/flash.mk sets the variables.
set -eu

refuse() {
    printf 'make flash: %s\n' "$1" >&2
    exit 2
}

check_destination() {
    if [ -z "$to" ]; then
        [ -n "$FLASH_OPENOCD" ] ||
            refuse "give TO=FOLDER, where the board's boot partition is mounted"
    elif [ ! -e "$to" ]; then
        refuse "$to does not exist: is the boot partition mounted?"
    elif [ ! -d "$to" ]; then
        refuse "$to is not a folder. Mount the boot partition, and name where it is mounted"
    elif [ ! -w "$to" ]; then
        refuse "$to is read-only, or forbidden to this user"
    fi
}

# A link could lead out of the folder, even to a device.
check_file() {
    folder=$1
    while folder=$(dirname "$folder") && [ "$folder" != . ]; do
        if [ -L "$to/$folder" ] || { [ -e "$to/$folder" ] && [ ! -d "$to/$folder" ]; }; then
            refuse "$to/$folder is in the way, and is not a plain folder. Nothing was written"
        fi
    done
    if [ -L "$to/$1" ] || { [ -e "$to/$1" ] && [ ! -f "$to/$1" ]; }; then
        refuse "$to/$1 is in the way, and is not a plain file. Nothing was written"
    fi
    if [ -e "$to/$1" ] && ! cmp -s "$stage/$1" "$to/$1"; then
        taken="$taken $1"
    fi
}

# The file gets its name only once it is whole, so a full card keeps what it had.
copy_file() {
    if cmp -s "$stage/$1" "$to/$1"; then
        return
    fi
    mkdir -p "$(dirname "$to/$1")"
    partial=$(mktemp "$to/$1.XXXXXX")
    cat "$stage/$1" >"$partial"
    chmod "=rw" "$partial" 2>/dev/null || true # FAT has no modes
    sync "$partial"
    mv --backup=numbered --no-target-directory "$partial" "$to/$1"
    printf '  COPY  %s\n' "$to/$1"
}

# The image goes first, so that nothing ever names one that is not there.
copy_files() {
    files="$1 $(cd "$stage" && find . -type f ! -path "./$1" | cut -c3- | sort)"
    taken=
    partial=
    for file in $files; do
        check_file "$file"
    done
    [ -z "$taken" ] || [ -n "$FLASH_REPLACE" ] ||
        refuse "$to already has$taken. Nothing was written. With REPLACE=1, each is kept as NAME.~N~"
    trap 'rm -f "$partial"' EXIT
    for file in $files; do
        copy_file "$file"
    done
    sync --file-system "$to"
}

case $FLASH_TO in
\~ | \~/*) to=$HOME${FLASH_TO#\~} ;;
-*) to=./$FLASH_TO ;;
*) to=$FLASH_TO ;;
esac
check_destination
[ "$1" != --check ] || exit 0

stage=$1
if [ -n "$to" ]; then
    copy_files "$2"
else
    cd "$stage"
    openocd -f "$FLASH_OPENOCD" -c "program $2 $FLASH_ADDRESS verify reset exit"
fi
