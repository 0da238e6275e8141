# The figures and images of the manual.

last_release=4d79d79

released() {
    set_up zlib1g-dev
    local source=$build/released/$last_release
    if [[ ! -d $source ]]; then
        mkdir -p "$source.part"
        git -C "$root" archive $last_release | tar -x -C "$source.part"
        mv "$source.part" "$source"
    fi
    cmake -S "$source" --preset default --log-level=WARNING -DH5LOUPE_WINDOW=OFF -DBUILD_TESTING=OFF > /dev/null
    cmake --build "$source/build" --parallel "$(nproc)" >&2
    ln -sf "$source/build/bin/h5loupe-cli" "$build/released/"
}

benchmark() {
    set_up time netcdf-bin python3-netcdf4 python3-fsspec python3-aiohttp python3-requests
    make_targets default h5loupe-cli read_and_hash bare_deflate window_benchmark
    released
    "$python" "$root/tests/benchmarks/large_files.py" "$build/bin" "$build/large" "$@"
    "$python" -B "$root/tests/benchmarks/recovered_share.py" "$build/bin/h5loupe-cli"
    "$python" "$root/tests/benchmarks/cures.py" "$build/bin/h5loupe-cli" "$build/large"
    "$python" "$root/tests/benchmarks/tracing.py" "$build/bin/h5loupe-cli"
    "$python" "$root/tests/benchmarks/archives.py" "$build/bin/h5loupe-cli" "$build/large"
}

screenshots() {
    set_up
    make_targets default screenshots
}
