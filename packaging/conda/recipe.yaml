context:
  version: "0.2.0"

recipe:
  name: h5loupe
  version: ${{ version }}

source:
  path: ../..

build:
  number: 0
  skip: not linux

outputs:
  # One compile, which the two packages then share out.
  - staging:
      name: h5loupe-build
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - cmake
        - ninja
      host:
        - blosc
        - bzip2
        - cli11
        - cpp-expected
        - fmt
        - hdf5
        - hdf5 * nompi_*
        - libaec
        - libcurl
        - libdeflate
        - libgl-devel
        - liblzf
        - lz4-c
        - nlohmann_json
        - qt6-charts
        - qt6-main
        - tsl_robin_map
        - zstd
    build:
      script:
        # Release would put -O3 after conda's own -O2.
        - cmake -S . -B build -G Ninja ${CMAKE_ARGS} -DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DBUILD_TESTING=OFF
        - cmake --build build --parallel ${CPU_COUNT}
        - cmake --install build --strip

  - package:
      name: h5loupe-cli
    inherit: h5loupe-build
    build:
      files:
        - bin/h5loupe-cli
        - lib/h5loupe
        - share/doc/h5loupe
        - share/**/*h5loupe-cli*
    requirements:
      build:
        - ${{ stdlib('c') }}
      ignore_run_exports:
        from_package:
          - libgl-devel
          - qt6-charts
          - qt6-main
    tests:
      - package_contents:
          files:
            - lib/h5loupe/libh5loupe_preload.so
            - share/bash-completion/completions/h5loupe-cli
            - share/zsh/site-functions/_h5loupe-cli
      - script:
          - h5loupe-cli --version | grep -F "h5loupe-cli ${{ version }} (HDF5 "
          - h5loupe-cli sample --kind bloated sample.h5
          - h5loupe-cli repack sample.h5 copy.h5 --compress
          - h5diff sample.h5 copy.h5
          - h5loupe-cli check copy.h5 --data
    about:
      summary: Says why an HDF5 file is broken, large or slow, and cures it

  - package:
      name: h5loupe
    inherit: h5loupe-build
    build:
      files:
        include:
          - bin/h5loupe
          - share
        exclude:
          - share/doc
          - share/**/*h5loupe-cli*
    requirements:
      build:
        - ${{ stdlib('c') }}
      run:
        - ${{ pin_subpackage('h5loupe-cli', exact=True) }}
      ignore_run_exports:
        from_package:
          - hdf5
    tests:
      - script:
          - h5loupe --version | grep -F "h5loupe ${{ version }} (HDF5 "

about:
  summary: Desktop explorer for the inside of HDF5 files
  description: |
    h5loupe reads the B-trees, heaps and headers of an HDF5 file, and says why the file is broken, large or slow.
    It repacks and rescues files, and traces a program's reads. h5loupe-cli does the same jobs without Qt or a display.
  license: GPL-3.0-only
  license_file: LICENSE
