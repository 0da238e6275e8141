cmake_minimum_required(VERSION 3.25)

# FindHDF5 needs the C language.
project(h5loupe VERSION 0.1.0 DESCRIPTION "Explorer for the inside of HDF5 files" LANGUAGES C CXX)

option(BUILD_TESTING "Build the tests" ON)
option(H5LOUPE_WINDOW "Build the window; without it, only h5loupe-cli is built and Qt is not needed" ON)

option(H5LOUPE_FUZZ "Link the fuzzers with libFuzzer; the fuzz preset sets the flags that this needs" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Libraries outside the system's folders must still be found after installing.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(HDF5 1.10.7 REQUIRED COMPONENTS C)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
if(H5LOUPE_WINDOW)
    find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Widgets Charts Svg)
endif()

include(packaging/cmake/Targets.cmake)

add_subdirectory(model)
if(H5LOUPE_WINDOW)
    add_subdirectory(gui)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(tests)
    endif()
endif()
if(BUILD_TESTING)
    add_subdirectory(tests/fuzz)
    add_executable(read_and_hash tests/benchmarks/read_and_hash.cpp)
    target_link_libraries(read_and_hash PRIVATE h5loupe_format)
endif()
add_subdirectory(packaging)
