#include "model/format/file/foreign_file.h"

#include "model/base/packing.h"
#include "model/base/text.h"
#include "model/format/core/address.h"
#include "model/format/core/file.h"
#include "model/format/core/signature.h"
#include "model/format/file/file_set.h"
#include "model/source/local_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::format
{
namespace
{

using namespace std::string_view_literals;

struct KnownStart {
    std::string_view bytes;
    std::string_view description;
};

constexpr std::array knownStarts{
    KnownStart{"\x0e\x03\x13\x01", "it is an HDF4 file; h4toh5 converts those"},
    KnownStart{"CDF\x01", "it is a classic netCDF file; nccopy -k nc4 converts those"},
    KnownStart{"CDF\x02", "it is a classic netCDF file with 64-bit offsets; nccopy -k nc4 converts those"},
    KnownStart{"CDF\x05", "it is a classic netCDF file with 64-bit data (CDF-5); nccopy -k nc4 converts those"},
    KnownStart{"version https://git-lfs", "it is a Git LFS pointer; git lfs pull fetches the real file"},
    KnownStart{"MATLAB 5.0", "it is a MATLAB 5 file; only those saved with -v7.3 are HDF5"},
    KnownStart{"\x89HDF\n\x1a\n", "a transfer in text mode has changed its line ends; copy it again as binary"},
    KnownStart{"\x89HDF\r\r\n", "a transfer in text mode has changed its line ends; copy it again as binary"},
    KnownStart{"\x89HDF\r\n\x1a\r\n", "a transfer in text mode has changed its line ends; copy it again as binary"},
    KnownStart{"<!DOCTYPE html", "it is a web page, as a failed download leaves"},
    KnownStart{"<!doctype html", "it is a web page, as a failed download leaves"},
    KnownStart{"<html", "it is a web page, as a failed download leaves"},
};

std::optional<std::string> describeKnownStart(std::string_view start)
{
    const auto* known =
        std::ranges::find_if(knownStarts, [&](const KnownStart& one) { return start.starts_with(one.bytes); });
    return known == knownStarts.end() ? describePacking(start) : std::string(known->description);
}

} // namespace

bool mayHaveLostSuperblock(const std::filesystem::path& path)
{
    const auto source = source::openLocalFile(path);
    std::array<std::uint8_t, 512> bytes{};
    if (!source || (*source)->size() < bytes.size() || describeLaterMember(path))
        return false;
    (*source)->readAt(0, bytes);
    const bool isText = std::ranges::count(bytes, 0) == 0 && std::ranges::all_of(bytes, [](std::uint8_t byte) {
                            return byte >= ' ' || std::isspace(byte) != 0;
                        });
    return !isText && !describeKnownStart(asText(bytes));
}

std::string describeForeignFile(const source::Source& source)
{
    std::array<std::uint8_t, 512> bytes{};
    const source::Read read = source.readAt(0, bytes);
    if (read.failure)
        return ReadFailure{{{read.got}, bytes.size() - read.got}, *read.failure}.describe().text();
    const std::string_view start = asText(Bytes(bytes).first(read.got));
    if (const auto member = source.remote() ? std::nullopt : describeLaterMember(source.path()))
        return *member;
    if (start.empty())
        return "it is empty (0 bytes)";
    if (const auto known = describeKnownStart(start))
        return *known;
    if (superblockSignature.starts_with(start))
        return fmt::format("it is truncated to {}, within the signature", countOf(start.size(), "byte"));
    if (std::ranges::count(start, '\0') == std::ssize(start))
        return "it starts with zeros where the superblock should be, as after a failed copy";
    return fmt::format("it has no HDF5 signature, and starts with \"{}\"", printable(start.substr(0, 16)));
}

} // namespace h5loupe::format
