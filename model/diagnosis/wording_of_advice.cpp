#include "model/diagnosis/wording_of_advice.h"

#include "model/base/text.h"
#include "model/diagnosis/wording_of_losses.h"
#include "model/filter/unpacker.h"
#include "model/format/message/filter_registry.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::diagnosis
{

namespace
{

double ratioOf(std::uint64_t part, std::uint64_t whole)
{
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

Phrase unlistedDatasetWords(std::uint64_t count)
{
    return count == 0 ? "" : fmt::format(" The same holds, less so, for {}.", countOf(count, "more dataset"));
}

} // namespace

Phrase wordsFor(const LargeNameHeap& cause, const Finding& /*finding*/)
{
    return fmt::format("The names of its {} lie in one heap of {}, and libhdf5's metadata cache holds {} by default. "
                       "So each lookup by name can read the whole heap again.",
                       countOf(cause.links, "link"), formatBytes(cause.heapBytes),
                       formatBytes(LargeNameHeap::defaultCacheBytes));
}

Phrase wordsFor(const TinyChunks& cause, const Finding& /*finding*/)
{
    const double share = ratioOf(cause.indexBytes, cause.storedBytes);
    return phrase("{} of {} each: the index takes {}, {} the data, and every chunk costs a lookup and a read.{}",
                  countOf(cause.chunks, "chunk"), countOf(cause.chunkBytes, "byte"), formatBytes(cause.indexBytes),
                  share < 1 ? fmt::format("{:.0f}% of", 100 * share) : fmt::format("{:.1f} times", share),
                  unlistedDatasetWords(cause.unlistedDatasets));
}

Phrase wordsFor(const OversizedChunks& cause, const Finding& /*finding*/)
{
    return phrase("Chunks of {} are far larger than the shape, {}: {} of values {} {}, {:.0f} times as much.{}",
                  format::shapeText(cause.chunkShape), format::shapeText(cause.shape), formatBytes(cause.valueBytes),
                  cause.isFiltered ? "unpack to" : "take", formatBytes(cause.allocatedBytes),
                  ratioOf(cause.allocatedBytes, cause.valueBytes), unlistedDatasetWords(cause.unlistedDatasets));
}

Phrase wordsFor(const WastedSpace& cause, const Finding& /*finding*/)
{
    Phrase words = phrase(
        "{} of the file's {} ({:.0f}%) belong to no object; the largest piece is {} at {}. Deleted or rewritten "
        "objects, alignment and pages leave such space{}.",
        formatBytes(cause.bytes), formatBytes(cause.fileBytes), 100 * ratioOf(cause.bytes, cause.fileBytes),
        formatBytes(cause.largestPiece.size), cause.largestPiece.start,
        cause.freeBytes > 0 ? fmt::format(", and {} of it is listed for reuse", formatBytes(cause.freeBytes)) : "");
    if (cause.deadHeapBytes > 0) {
        words += fmt::format(
            " {} of it are strings or sequences in global heaps that nothing points to, as rewriting them leaves.",
            formatBytes(cause.deadHeapBytes));
    }
    if (cause.reachesEnd)
        words += " That piece ends the file, as it does once h5clear has moved the end past an unfinished write. If a "
                 "writer died, try a rescue first.";
    if (cause.unsearchedBytes > 0) {
        words +=
            fmt::format(" The search for variable-length values stopped with {} of it to go, so some may lie there.",
                        formatBytes(cause.unsearchedBytes));
    }
    return words;
}

Phrase wordsFor(const ScatteredMetadata& cause, const Finding& /*finding*/)
{
    return fmt::format("{} of metadata lie scattered through {} of file. A remote reader needs {} to fetch it all, "
                       "even if it reads across gaps of {}.",
                       formatBytes(cause.metadataBytes), formatBytes(cause.fileBytes),
                       countOf(cause.requests, "range request"), formatBytes(ScatteredMetadata::widestGap));
}

Phrase wordsFor(const MissingPlugin& cause, const Finding& /*finding*/)
{
    const format::RegisteredFilter* known = format::findRegisteredFilter(cause.filterId);
    const std::string name = known ? fmt::format("{} (filter {})", known->name, cause.filterId)
                             : cause.storedName.empty()
                                 ? fmt::format("the unregistered filter {}", cause.filterId)
                                 : fmt::format("the unregistered filter {}, \"{}\"", cause.filterId,
                                               shortened(printable(cause.storedName)).text());
    return fmt::format(
        "Its chunks go through {}, which a stock libhdf5 lacks, so programs without it cannot read the values. {}{}",
        name, filter::canUnpack(cause.filterId) ? "h5loupe can." : "Nor can h5loupe, so it leaves them unchecked.",
        cause.unlistedDatasets > 0
            ? fmt::format(" The same holds for {}.", countOf(cause.unlistedDatasets, "more dataset"))
            : "");
}

Phrase wordsFor(const UnpackedData& cause, const Finding& finding)
{
    return fmt::format("{} of values are stored without compression. By a trial on {} of them, shuffle and gzip would "
                       "save about {} ({:.0f}%).",
                       formatBytes(cause.sample.plainBytes),
                       cause.sample.sampledBytes == cause.sample.plainBytes ? "all"
                                                                            : formatBytes(cause.sample.sampledBytes),
                       formatBytes(*finding.savesBytes), 100 * ratioOf(*finding.savesBytes, cause.sample.plainBytes));
}

Phrase wordsFor(const ShortStrings& cause, const Finding& finding)
{
    return phrase("{} hold {} of text and take {}, as each variable-length string has a pointer, a header and padding. "
                  "Strings of a fixed length would save about {}.{}",
                  countOf(cause.strings.strings, "string"), formatBytes(cause.strings.textBytes),
                  formatBytes(cause.storedBytes), formatBytes(*finding.savesBytes),
                  unlistedDatasetWords(cause.unlistedDatasets));
}

Phrase wordsFor(const TinyObjects& cause, const Finding& /*finding*/)
{
    return fmt::format("{} are each smaller than their own header. Together they hold {} of values, and their headers, "
                       "attributes and links take {}.",
                       countOf(cause.datasets, "dataset"), formatBytes(cause.valueBytes),
                       formatBytes(cause.metadataBytes));
}

} // namespace h5loupe::diagnosis
