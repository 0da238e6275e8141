#include "model/system/usage.h"

#include "model/system/input_file.h"

#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <fcntl.h>
#include <unistd.h>

namespace h5loupe::system
{
namespace
{

ReadTotals spentOnAsking;

/// One read call, so that its cost is known exactly.
std::string readReport(const char* path)
{
    const Descriptor file(::open(path, O_RDONLY | O_CLOEXEC));
    std::array<char, 16384> buffer;
    const ssize_t got = file.number() < 0 ? 0 : ::read(file.number(), buffer.data(), buffer.size());
    if (got <= 0)
        return {};
    spentOnAsking.bytes += static_cast<std::uint64_t>(got);
    ++spentOnAsking.calls;
    return {buffer.data(), static_cast<std::size_t>(got)};
}

Result<std::uint64_t> numberAfter(const std::string& report, std::string_view label, std::string_view source)
{
    const std::size_t at = report.find(label);
    if (at == std::string::npos)
        return fail(fmt::format("This system does not provide {}, which the measurement needs.", source));
    return std::strtoull(report.c_str() + at + label.size(), nullptr, 10);
}

} // namespace

Result<ReadTotals> ownReadTotals()
{
    constexpr const char* source = "/proc/self/io";
    const ReadTotals spentBefore = spentOnAsking;
    const std::string report = readReport(source);
    const auto bytes = numberAfter(report, "rchar:", source);
    const auto calls = numberAfter(report, "syscr:", source);
    if (!bytes || !calls)
        return tl::unexpected(bytes ? calls.error() : bytes.error());
    return ReadTotals{*bytes - spentBefore.bytes, *calls - spentBefore.calls};
}

Result<std::uint64_t> ownPeakMemory()
{
    constexpr const char* source = "/proc/self/status";
    return numberAfter(readReport(source), "VmHWM:", source).map([](std::uint64_t kibibytes) {
        return kibibytes * 1024;
    });
}

} // namespace h5loupe::system
