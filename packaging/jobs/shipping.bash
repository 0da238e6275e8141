# Making each kind of package, and trying it as a user would get it.

trials=$build/trials
channel=$build/channel

# try_jobs PREFIX [OPTION...]
try_jobs() {
    install_packages python3-h5py openssl xvfb xauth xdotool
    echo "Trying $1" >&2
    xvfb-run --auto-servernum "$python" -B "$root/tests/install/main_jobs.py" "$@"
}

package() {
    set_up dpkg-dev file lintian appstream desktop-file-utils
    make_targets default h5loupe h5loupe-cli
    desktop-file-validate "$root"/packaging/*.desktop
    appstreamcli validate --no-net "$root"/packaging/*.metainfo.xml
    cd "$build"
    rm -rf h5loupe_*.deb "$trials"
    mkdir "$trials"
    cpack -G DEB
    lintian --fail-on error h5loupe_*.deb
    dpkg-deb --extract h5loupe_*.deb "$trials/deb"
    try_jobs "$trials/deb/usr"

    local libraries
    for libraries in lib64 lib/x86_64-linux-gnu; do
        cmake . -DCMAKE_INSTALL_LIBDIR=$libraries > /dev/null
        cmake --install . --prefix "$trials/prefix" > /dev/null
        mv "$trials/prefix" "$trials/moved ${libraries##*/}"
    done
    cmake . -UCMAKE_INSTALL_LIBDIR > /dev/null
    diff -r "$trials"/moved*
    try_jobs "$trials/moved lib64"
}

# make_environment NAME [OPTION | PACKAGE]...
make_environment() {
    rm -rf "${trials:?}/$1"
    # Only packages that run on the oldest glibc.
    CONDA_OVERRIDE_GLIBC=2.17 CONDA_PKGS_DIRS=$build/conda/cache \
        micromamba create -q -y -p "$trials/$1" --override-channels -c "file://$channel" -c conda-forge "${@:2}"
}

make_channel() {
    install_packages ccache
    local tools=$build/conda/tools
    [[ -x $tools/bin/rattler-build ]] || micromamba create -q -y -p "$tools" --override-channels -c conda-forge 'rattler-build>=0.63'
    rm -rf "$channel"
    # An earlier build has the same name, and would be taken for this one.
    mkdir -p "$build/conda/cache"
    find "$build/conda/cache" -name 'h5loupe-*' -prune -exec rm -r {} +
    # The same paths each time, and our own environment, let ccache help.
    CONDA_OVERRIDE_GLIBC=2.17 PATH=$tools/bin:$PATH rattler-build build --recipe "$root/packaging/conda" -c conda-forge \
        --output-dir "$channel" --no-build-id --env-isolation none --log-style plain
}

conda() {
    make_channel
    make_environment cli h5loupe-cli h5py
    local qt=("$trials"/cli/lib/libQt*)
    ((${#qt[@]} == 0)) || { echo "h5loupe-cli has brought Qt along." >&2 && return 1; }
    try_jobs "$trials/cli" --python "$trials/cli/bin/python" --no-window
    make_environment window h5loupe h5py
    try_jobs "$trials/window" --python "$trials/window/bin/python"
}

archives() {
    conda
    install_packages binutils bubblewrap
    # Some libraries have their prefix compiled in. It must be one that no other user can fill with plugins.
    make_environment bundled --relocate-prefix /usr h5loupe freetype
    make_environment glibc sysroot_linux-64=2.17
    rm -f "$build"/h5loupe-*.tar.gz
    "$python" "$root/packaging/archive/assemble.py" "$trials/bundled" "$build"

    local archive folder
    for archive in "$build"/h5loupe-*.tar.gz; do
        folder="$trials/unpacked $(basename "$archive" .tar.gz)"
        rm -rf "$folder" && mkdir "$folder"
        tar -xf "$archive" -C "$folder" --strip-components=1
        try_jobs "$folder" --python "$trials/cli/bin/python" --glibc "$trials/glibc/x86_64-conda-linux-gnu/sysroot/lib64" \
            $([[ $archive != */h5loupe-cli-* ]] || echo --no-window)
    done
}
