#pragma once

#include "tests/fuzz/differential/library_reading.h"

#include <sys/types.h>

namespace h5loupe::test
{

/// Runs libhdf5 in a forked child, with limits on time and memory. The child works in the file's folder, where
/// external values lie.
class LibraryProcess
{
public:
    explicit LibraryProcess(const std::filesystem::path& path) : m_path(absolute(path)) {}
    LibraryProcess(const LibraryProcess&) = delete;
    LibraryProcess& operator=(const LibraryProcess&) = delete;
    ~LibraryProcess() { stop(); }

    /// Reads the file as it is now. A child serves until it fails, and only a fresh child's failure counts, as an
    /// earlier file may have harmed its memory.
    LibraryReading read();

private:
    void start();
    void stop();
    LibraryReading ask();

    std::filesystem::path m_path;
    pid_t m_child = 0;
    int m_socket = -1;
};

} // namespace h5loupe::test
