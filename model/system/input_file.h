#pragma once

#include "model/base/result.h"
#include "model/system/descriptor.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>

namespace h5loupe::system
{

/// Differs whenever a file was written to, resized or replaced.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::chrono::system_clock::time_point modified;

    bool operator==(const FileStamp&) const = default;
};

/// Nothing if the path leads nowhere.
std::optional<FileStamp> stampOf(const std::filesystem::path& path);

/// A regular file opened for reading only: never locked, and never mapped, as a writer may shorten it.
class InputFile
{
public:
    static Result<InputFile> open(const std::filesystem::path& path);

    /// What one call to the system gives; 0 only at the end of the file. Safe from any thread, like readAt().
    Result<std::size_t> readSome(std::uint64_t offset, std::span<std::uint8_t> into) const;
    /// The number of bytes read, which falls short at the end of the file.
    Result<std::size_t> readAt(std::uint64_t offset, std::span<std::uint8_t> into) const;

    /// Has the system start to read, without waiting for it.
    void readAhead(std::uint64_t offset, std::uint64_t size) const;
    FileStamp stamp() const;

private:
    explicit InputFile(Descriptor descriptor) : m_descriptor(std::move(descriptor)) {}

    Descriptor m_descriptor;
};

/// The whole of a small file; one larger than `limit` is refused.
Result<std::string> readWholeFile(const std::filesystem::path& path, std::uint64_t limit);

} // namespace h5loupe::system
