# The checks beyond the tests.

usual_changes=50000

lint() {
    set_up clang-format-19 clang-tidy-19
    make_targets default
    cd "$root"
    find gui model tests \( -name '*.cpp' -o -name '*.h' \) -print0 | xargs -0 clang-format-19 --dry-run --Werror
    # The unity sources include every file, and spare clang-tidy from reading Qt's headers once for each.
    # The compiler's warnings are the build's business: Clang finds some of its own in GCC 12's library.
    # The model takes a third of the time, so it must not come last.
    run-clang-tidy-19 -quiet -p "$build" -extra-arg=-w h5loupe_lint_model &
    local model=$! status=0
    run-clang-tidy-19 -quiet -p "$build" -j "$(nproc)" -extra-arg=-w '^(?!.*(_autogen/|h5loupe_lint_model))' || status=$?
    wait "$model" && return $status
}

plain() {
    set_up
    # Unoptimised for speed. The second build finds most of its files in ccache.
    # The tests that need Qt are always unity sources, so `test` has compiled them as they would be here.
    local window
    for window in ON OFF; do
        cmake -S "$root" -B "$build/plain-$window" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None -DCMAKE_UNITY_BUILD=OFF \
            -DCMAKE_COMPILE_WARNING_AS_ERROR=ON -DH5LOUPE_WINDOW=$window \
            -DBUILD_TESTING="$([[ $window == ON ]] && echo OFF || echo ON)" > /dev/null
        cmake --build "$build/plain-$window" --parallel "$(nproc)" -- -k 0 >&2
    done
}

make_fuzzers() {
    set_up clang-19 libclang-rt-19-dev
    make_targets fuzz damage_sweep file_fuzzer filter_fuzzer settings_fuzzer
    "$python" "$root/tests/fuzz/make_seeds.py" "$build/fuzz/seeds"
    "$python" "$root/tests/filter/make_chunks.py" "$build/fuzz/seeds/filter"
}

# compare_with_library BUILD CHANGES
compare_with_library() {
    "$python" "$root/tests/fuzz/make_specimens.py" "$1/specimens"
    "$1/bin/library_sweep" 1 "$2" "$1"/specimens/*.h5
}

sweep() {
    make_fuzzers
    "$build/fuzz/bin/damage_sweep" 1 "${1:-400}" "$build"/fuzz/seeds/file/*.h5
    local name
    for name in file filter settings; do
        "$build/fuzz/bin/${name}_fuzzer" -runs=0 -timeout=60 "$build/fuzz/seeds/$name" "$root"/tests/fuzz/cases/"$name"*/
    done
    # The fuzzers' build lets checksums pass, so this one needs the ordinary build.
    make_targets default library_sweep
    compare_with_library "$build" "${2:-$usual_changes}"
}

fuzz() {
    make_fuzzers
    mkdir -p "$build/fuzz/found/$1"
    "$build/fuzz/bin/$1_fuzzer" -max_total_time="$2" -timeout=25 -rss_limit_mb=2048 -artifact_prefix="$build/fuzz/" \
        "$build/fuzz/found/$1" "$build/fuzz/seeds/$1" "$root"/tests/fuzz/cases/"$1"*/
}

versions() {
    install_packages ccache hdf5-tools python3-h5py python3-netcdf4 python3-tables libblosc1 fonts-dejavu-core \
        mono-mcs openssl time zsh
    local version prefix=$build/conda/packages
    for version in 1.14 2; do
        micromamba "$([[ -d $prefix ]] && echo install || echo create)" -q -y -p "$prefix" -c conda-forge --override-channels \
            c-compiler cxx-compiler cmake ninja qt6-main qt6-charts libgl-devel fmt nlohmann_json cli11 cpp-expected rapidcheck \
            tsl_robin_map blosc bzip2 libaec libcurl libdeflate liblzf lz4-c zstd "hdf5=$version.*=nompi*"
        # Packages keep their own old dates, so Ninja would not notice the change of headers; ccache does.
        rm -rf "$build/conda/build"
        micromamba run -p "$prefix" cmake -S "$root" --preset default -B "$build/conda/build" -DCMAKE_PREFIX_PATH="$prefix"
        micromamba run -p "$prefix" cmake --build "$build/conda/build" --parallel "$(nproc)" -- -k 0
        "$build/conda/build/bin/h5loupe" --version
        "$prefix/bin/ctest" --test-dir "$build/conda/build" --output-on-failure --parallel "$(nproc)"
        compare_with_library "$build/conda/build" $usual_changes
    done
}
