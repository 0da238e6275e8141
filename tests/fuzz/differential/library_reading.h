#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace h5loupe::test
{

enum class LibraryOutcome : std::uint8_t {
    Read,
    /// It would not open the file or an object, list a group, or read an attribute.
    Refused,
    /// All went well, but for the values of a dataset.
    RefusedValues,
    /// It crashed, or ran out of time.
    Died,
};

struct LibraryReading {
    LibraryOutcome outcome = LibraryOutcome::Read;
    /// Of the names, shapes and values, if all were read.
    std::uint32_t digest = 0;
    /// The library's own words, if it refused.
    std::string reason;
};

/// Opens, lists and reads everything with libhdf5, in this process. For a damaged file, use a LibraryProcess.
LibraryReading readWithLibrary(const std::filesystem::path& path);

} // namespace h5loupe::test
