#include "model/base/text.h"
#include "model/diagnosis/wording.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::diagnosis
{
namespace
{

std::string whatWasRead(const verify::DataReport& data)
{
    const verify::DataTotals& totals = data.totals;
    std::string words = fmt::format("Read {} of values", formatBytes(totals.bytesUnpacked));
    if (totals.chunksChecked > 0) {
        words += ", with " + countOf(totals.chunksChecked, "chunk");
        words += totals.chunksBad > 0 ? fmt::format(" ({} bad)", formatCount(totals.chunksBad)) : "";
    }
    if (totals.pointersFollowed > 0)
        words += fmt::format(", and followed {} to strings, sequences or objects",
                             countOf(totals.pointersFollowed, "pointer"));
    words += '.';
    if (!data.unlinkedObjects.empty())
        words += fmt::format(" Only references lead to {}.", countOf(data.unlinkedObjects.size(), "object"));
    return words;
}

std::string whatIsProved(const verify::DataTotals& totals)
{
    const std::uint64_t unproved = totals.bytesUnpacked - totals.bytesProved;
    if (unproved == 0)
        return totals.bytesProved > 0 ? " Checksums vouch for all that was read." : "";
    return fmt::format(" {}, so a changed value there would go unseen.",
                       totals.bytesProved == 0 ? "None of it has a checksum"
                                               : fmt::format("Checksums vouch for {}; the other {} have none",
                                                             formatBytes(totals.bytesProved), formatBytes(unproved)));
}

std::string whatWasLeft(const verify::DataTotals& totals)
{
    std::vector<std::string> parts;
    const auto add = [&](std::uint64_t count, std::string_view noun, std::string_view why) {
        if (count > 0)
            parts.push_back(fmt::format("{} {}", countOf(count, noun), why));
    };
    add(totals.chunksUnchecked, "chunk", "that h5loupe cannot unpack");
    add(totals.chunksNotRead, "chunk", "that damage or the disk keeps out of reach");
    add(totals.datasetsNotRead, "dataset", "that could not be read to the end");
    add(totals.datasetsElsewhere, "dataset", "with values in other files");
    add(totals.pointersUnfollowed, "pointer", "to other files, or repeated past the limit");
    return parts.empty() ? "" : fmt::format(" Not checked: {}.", fmt::join(parts, "; "));
}

} // namespace

std::string describeCoverage(const verify::DataReport& data)
{
    return whatWasRead(data) + whatIsProved(data.totals) + whatWasLeft(data.totals);
}

} // namespace h5loupe::diagnosis
