#include "model/diagnosis/headline.h"

#include "model/base/text.h"
#include "model/format/message/filter_registry.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{

namespace
{

std::string headlineFor(const DamagedStructures& cause, const Finding& finding)
{
    const std::string_view kind = infoOf(cause.fault.where.kind).name;
    switch (finding.code) {
    case FindingCode::Truncated:
        return finding.loss.chunks ? countOf(finding.loss.chunks->count, "chunk") + " cut off"
                                   : fmt::format("Cut off: {}", kind);
    case FindingCode::ReadError:
        return fmt::format("Unreadable on the disk: {}", kind);
    case FindingCode::Unsupported:
        return fmt::format("Not understood: {}", kind);
    case FindingCode::ChangedWhileReading:
        return fmt::format("Changed while it was read: {}", kind);
    case FindingCode::Limit:
        return fmt::format("Past a limit: {}", kind);
    default:
        return cause.structures > 1
                   ? fmt::format("{} {} structures", formatCount(cause.structures), cause.zeros ? "zeroed" : "damaged")
                   : fmt::format("{} {}", cause.fault.isZeroed ? "Zeroed" : "Damaged", kind);
    }
}

struct Headline {
    const Finding& finding;

    std::string operator()(const DamagedStructures& cause) const { return headlineFor(cause, finding); }
    std::string operator()(const BadChunks& /*cause*/) const
    {
        return countOf(finding.loss.chunks->count, "bad chunk");
    }
    std::string operator()(const UnreadValues& /*cause*/) const { return "Values that the disk cannot read"; }
    std::string operator()(const DeadPointers& /*cause*/) const { return "Strings or references that lead nowhere"; }
    std::string operator()(const ZeroedValues& cause) const
    {
        return formatBytes(cause.run.bytes.size) + " of values look zeroed";
    }
    std::string operator()(const MissingPlugin& cause) const
    {
        const format::RegisteredFilter* known = format::findRegisteredFilter(cause.filterId);
        return known ? fmt::format("Needs the {} plugin", known->name)
                     : fmt::format("Needs the plugin of filter {}", cause.filterId);
    }
    std::string operator()(const UnpackedData& /*cause*/) const
    {
        return "Compression would save " + formatBytes(*finding.savesBytes);
    }
    std::string operator()(const ShortStrings& cause) const
    {
        return fmt::format("{} take {}", countOf(cause.strings.strings, "short string"),
                           formatBytes(cause.storedBytes));
    }
    std::string operator()(const TinyObjects& cause) const
    {
        return countOf(cause.datasets, "dataset") + " smaller than their headers";
    }
    std::string operator()(const OverlappingClaims& cause) const
    {
        return "Two things claim the same " + formatBytes(cause.bytes.size);
    }
    std::string operator()(const CutFile& cause) const
    {
        return cause.isOnlyWrongEnd() ? "The stored end is wrong"
                                      : formatBytes(cause.missingBytes()) + " missing from the end";
    }
    std::string operator()(const DataPastEnd& cause) const { return formatBytes(cause.bytes) + " past the stored end"; }
    std::string operator()(const UnclosedFile& /*cause*/) const { return "Never closed by its writer"; }
    std::string operator()(const UnindexedBytes& cause) const
    {
        return formatBytes(cause.bytes) + " of data with no index";
    }
    std::string operator()(const MissingRows& /*cause*/) const
    {
        return countOf(finding.loss.chunks->count, "chunk") + " never indexed";
    }
    std::string operator()(const LiveWriter& cause) const { return "Being written by " + printable(cause.program); }
    std::string operator()(const MemberOfSet& /*cause*/) const { return "One file of a set"; }
    std::string operator()(const IncompleteSet& cause) const
    {
        return countOf(cause.count, "member") + " of the set missing or short";
    }
    std::string operator()(const LackingSource& cause) const
    {
        const sets::Source& source = cause.source;
        const bool isMissing = isAnyOf(source.state, sets::SourceState::Missing, sets::SourceState::NoObject);
        const bool namesObject = source.file == "." || source.state == sets::SourceState::NoObject;
        const std::string file = source.file == "." ? "" : source.file + (namesObject ? ":" : "");
        return (isMissing ? "Missing source: " : "Unusable source: ") +
               printable(namesObject ? file + source.object : file);
    }
    std::string operator()(const PassingFaults& /*cause*/) const { return "Changed while it was read"; }
    std::string operator()(const ShrunkFile& /*cause*/) const { return "Cut while it was read"; }
    std::string operator()(const LargeNameHeap& cause) const
    {
        return formatBytes(cause.heapBytes) + " of names, too many to cache";
    }
    std::string operator()(const TinyChunks& cause) const
    {
        return fmt::format("{} of {}", countOf(cause.chunks, "chunk"), countOf(cause.chunkBytes, "byte"));
    }
    std::string operator()(const OversizedChunks& cause) const
    {
        return fmt::format("{} of chunks for {} of values", formatBytes(cause.allocatedBytes),
                           formatBytes(cause.valueBytes));
    }
    std::string operator()(const WastedSpace& cause) const { return formatBytes(cause.bytes) + " that nothing uses"; }
    std::string operator()(const ScatteredMetadata& cause) const
    {
        return "Metadata in " + countOf(cause.requests, "piece");
    }
};

} // namespace

std::string headlineOf(const Finding& finding)
{
    return std::visit(Headline{finding}, finding.cause);
}

} // namespace h5loupe::diagnosis
