# One target a folder, each linked only to those above it, so a wrong-way dependency fails to link.
h5loupe_library(base base LINKS fmt::fmt tl::expected nlohmann_json::nlohmann_json)
h5loupe_library(system system LINKS h5loupe_base Threads::Threads)
h5loupe_library(format format LINKS h5loupe_system ZLIB::ZLIB)
h5loupe_library(analysis analysis analysis/walk analysis/scan analysis/diagnosis analysis/inspect LINKS h5loupe_format)
h5loupe_library(cache cache LINKS h5loupe_analysis)
h5loupe_library(monitor monitor LINKS h5loupe_analysis)
h5loupe_library(hdf5 hdf5 LINKS h5loupe_cache h5loupe_monitor HDF5::HDF5)
h5loupe_library(commands cli LINKS h5loupe_hdf5 CLI11::CLI11)

add_executable(h5loupe-cli cli/main.cpp)
target_link_libraries(h5loupe-cli PRIVATE h5loupe_commands)

if(H5LOUPE_WINDOW)
    h5loupe_library(session session QT LINKS h5loupe_cache h5loupe_monitor Qt6::Core Qt6::Concurrent)
    h5loupe_library(items items QT LINKS h5loupe_session)
endif()
