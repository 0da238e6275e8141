#include "model/system/input_file.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <limits>
#include <sys/stat.h>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

FileStamp stampFrom(const struct stat& status)
{
    using namespace std::chrono;
    const auto sinceEpoch = seconds(status.st_mtim.tv_sec) + nanoseconds(status.st_mtim.tv_nsec);
    return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
            system_clock::time_point(duration_cast<system_clock::duration>(sinceEpoch))};
}

tl::unexpected<Error> cannotRead(const std::filesystem::path& path, std::string_view reason)
{
    return fail(fmt::format("Cannot read {}: {}.", printable(path.string()), reason));
}

} // namespace

std::optional<FileStamp> stampOf(const std::filesystem::path& path)
{
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0)
        return std::nullopt;
    return stampFrom(status);
}

Result<InputFile> InputFile::open(const std::filesystem::path& path)
{
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    Descriptor descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (descriptor.number() < 0 && errno == ENOENT && path == "-")
        return cannotRead(path, "standard input cannot be read out of order, so name the file instead");
    struct stat status = {};
    if (descriptor.number() < 0 || ::fstat(descriptor.number(), &status) != 0)
        return cannotRead(path, std::strerror(errno));
    if (S_ISDIR(status.st_mode))
        return cannotRead(path, "it is a folder (directory), not a file");
    if (!S_ISREG(status.st_mode))
        return cannotRead(path, "it is a pipe or device, not a regular file");
    return InputFile(std::move(descriptor));
}

Result<std::size_t> InputFile::readSome(std::uint64_t offset, std::span<std::uint8_t> into) const
{
    if (offset > std::numeric_limits<off_t>::max() - into.size())
        return 0;
    for (;;) {
        const ssize_t got = ::pread(m_descriptor.number(), into.data(), into.size(), static_cast<off_t>(offset));
        if (got >= 0)
            return static_cast<std::size_t>(got);
        if (errno != EINTR)
            return fail(std::strerror(errno));
    }
}

Result<std::size_t> InputFile::readAt(std::uint64_t offset, std::span<std::uint8_t> into) const
{
    std::size_t done = 0;
    while (done < into.size()) {
        const Result<std::size_t> got = readSome(offset + done, into.subspan(done));
        if (!got)
            return got;
        if (*got == 0)
            break;
        done += *got;
    }
    return done;
}

void InputFile::readAhead(std::uint64_t offset, std::uint64_t size) const
{
    // To the system, no size means the rest of the file.
    if (size > 0)
        ::posix_fadvise(m_descriptor.number(), static_cast<off_t>(offset), static_cast<off_t>(size),
                        POSIX_FADV_WILLNEED);
}

FileStamp InputFile::stamp() const
{
    struct stat status = {};
    ::fstat(m_descriptor.number(), &status);
    return stampFrom(status);
}

Result<std::string> readWholeFile(const std::filesystem::path& path, std::uint64_t limit)
{
    const auto file = InputFile::open(path);
    if (!file)
        return tl::unexpected(file.error());
    const std::uint64_t size = file->stamp().size;
    if (size > limit)
        return cannotRead(
            path, fmt::format("it holds {}, more than the limit of {}", countOf(size, "byte"), formatBytes(limit)));
    std::string text(size, '\0');
    const auto got = file->readAt(0, {reinterpret_cast<std::uint8_t*>(text.data()), text.size()});
    if (!got)
        return cannotRead(path, got.error().message);
    text.resize(*got);
    return text;
}

} // namespace h5loupe::system
