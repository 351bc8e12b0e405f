# shellcheck shell=bash
# What the scripts for Godot share. Sets `godot` to the program, which is $GODOT if that is set.

# shellcheck source=scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
out=${FOOTHOLD_BUILD:-$root/build}/godot
install_packages godot

# Debian's stable release has no Godot 4, so it is unpacked from the next one into a folder of its own, with the
# libraries that it needs. Nothing of that release is installed on the system.
fetch_godot() {
    local folder=$1 libraries mirror as_here
    libraries=$folder/usr/lib/$(cc -print-multiarch)
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' | grep -v security | sed -n 1p)
    as_here=$(apt-config dump Acquire::Check-Valid-Until)
    say "Unpacking Godot from Debian in $folder"
    rm -rf "$folder"
    mkdir -p "$(dirname "$folder")"
    quietly mmdebstrap --quiet --variant=extract ${as_here:+"--aptopt=$as_here"} --include=godot forky "$folder" "$mirror"
    printf '#!/usr/bin/env bash\nexec %q --library-path %q %q "$@"\n' "$(echo "$libraries"/ld-linux-*)" \
        "$libraries:$libraries/pulseaudio" "$folder/usr/bin/godot" >"$folder/godot"
    chmod +x "$folder/godot"
}

godot=${GODOT:-$out/engine/godot}
if [[ -z ${GODOT:-} && ! -x $godot ]]; then
    if ! is_debian; then
        say "Set GODOT to the path of Godot 4.6, and try again."
        exit 1
    fi
    fetch_godot "$out/engine"
fi

# new_project FOLDER SOURCE_FOLDER: a copy of a project, with the addon unpacked from its zip as a user does it.
new_project() {
    mkdir -p "$1"
    cp -r "$2/." "$1"
    (cd "$1" && cmake -E tar xf "$out/foothold-godot.zip")
}

# know_addon FOLDER: what the editor does when it first opens a project, for one that needs nothing imported.
know_addon() {
    mkdir -p "$1/.godot"
    echo res://addons/foothold/foothold.gdextension >"$1/.godot/extension_list.cfg"
}
