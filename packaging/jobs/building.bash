# Setting up, building, running and testing.

install_packages() {
    # Elsewhere, CMake names whatever is missing.
    command -v apt-get > /dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2> /dev/null) =~ (^|$'\n')installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

set_up() {
    install_packages g++ cmake ninja-build ccache qt6-base-dev qt6-charts-dev qt6-svg-dev libqt6opengl6-dev libqt6svg6 \
        qt6-qpa-plugins libgl-dev fonts-dejavu-core libhdf5-dev hdf5-tools python3-h5py libfmt-dev \
        nlohmann-json3-dev libcli11-dev libexpected-dev librapidcheck-dev robin-map-dev \
        libaec-dev libblosc-dev libbz2-dev libcurl4-openssl-dev libdeflate-dev liblz4-dev liblzf-dev libzstd-dev "$@"
}

# make_targets PRESET [TARGET...]
make_targets() (
    cd "$root"
    cmake --preset "$1" --log-level=WARNING > /dev/null
    cmake --build --preset "$1" --parallel "$(nproc)" ${2:+--target "${@:2}"} >&2
)

run_program() {
    set_up
    make_targets default h5loupe h5loupe-cli
    if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-}${QT_QPA_PLATFORM:-} ]]; then
        exec "$build/bin/h5loupe" "${@:---sample}"
    fi
    local file=${1:-$build/sample.h5}
    [[ $# -gt 0 || -e $file ]] || "$build/bin/h5loupe-cli" sample "$file" >&2
    echo "There is no display, so the window cannot open. These are the file's B-trees instead:"
    exec "$build/bin/h5loupe-cli" btrees -- "$file"
}

run_tests() {
    set_up mono-mcs openssl time python3-netcdf4 python3-tables zsh
    make_targets default
    ctest --test-dir "$build" --output-on-failure --no-tests=error --parallel "$(nproc)"
}
