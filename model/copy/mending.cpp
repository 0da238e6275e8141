#include "model/copy/mending.h"

#include "model/base/text.h"
#include "model/diagnosis/repairs.h"
#include "model/format/core/checksum.h"
#include "model/format/file/open_file.h"
#include "model/source/patched_source.h"

#include <fmt/format.h>

namespace h5loupe::copy
{
namespace
{

/// The superblock as a writer leaves it on closing a file of this size. Specification II.A.
std::vector<std::uint8_t> closedSuperblock(const File& file)
{
    const format::Superblock& superblock = file.superblock();
    std::vector<std::uint8_t> bytes = file.bytesAt({{0}, superblock.status.size}).bytes;
    const std::size_t width = superblock.widths.address;
    const auto put = [&](std::size_t at, std::size_t size, std::uint64_t value) {
        for (std::uint8_t& byte : std::span(bytes).subspan(at, size))
            byte = static_cast<std::uint8_t>(std::exchange(value, value >> 8));
    };
    const std::size_t baseAt = superblock.version >= 2 ? 12 : 24 + 4U * superblock.version;
    put(baseAt + 2 * width, width, format::littleEndian(Bytes(bytes).subspan(baseAt, width)) + file.end().value);
    if (superblock.version >= 2) {
        put(11, 1, 0);
        put(bytes.size() - 4, 4, format::lookup3(Bytes(bytes).first(bytes.size() - 4)));
    }
    return bytes;
}

bool isCuredByClosing(const diagnosis::Finding& finding)
{
    using enum diagnosis::FindingCode;
    return isAnyOf(finding.code, WriterFlagSet, DataPastEof, Truncated) &&
           std::holds_alternative<diagnosis::MendCopy>(finding.remedy);
}

} // namespace

Result<Mending> planMending(const File& file, const diagnosis::CheckedScan& scan)
{
    Mending mending{diagnosis::Repairs({file, scan}).bytes()};
    if (!mending.bytes.empty())
        mending.notes.push_back(fmt::format("Mended {}, the first at offset {}.",
                                            countOf(mending.bytes.size(), "wrong byte"), mending.bytes.begin()->first));
    const auto mended = format::openFile(source::patched(file.source(), mending.bytes));
    if (!mended)
        return tl::unexpected(mended.error());
    const bool closes = std::ranges::any_of(
        mending.bytes.empty() ? scan.findings : diagnosis::checkFile(**mended)->findings, isCuredByClosing);
    if (closes) {
        const format::Superblock& superblock = (*mended)->superblock();
        std::uint64_t offset = file.userBlockBytes();
        for (const std::uint8_t byte : closedSuperblock(**mended))
            mending.bytes[offset++] = byte;
        if (superblock.hasWriteFlag())
            mending.notes.emplace_back("Cleared the write flag.");
        if (superblock.storedEnd != file.end())
            mending.notes.push_back(
                fmt::format("Moved the stored end from {} to {}.", toText(superblock.storedEnd), toText(file.end())));
    }
    if (mending.bytes.empty())
        return fail("no write flag, stored end or single byte of it can be mended");
    return mending;
}

} // namespace h5loupe::copy
