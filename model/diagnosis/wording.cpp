#include "model/diagnosis/wording.h"

#include "model/base/text.h"
#include "model/diagnosis/shell_line.h"

#include <fmt/format.h>

#include "model/diagnosis/wording_of_sets.h"
#include "model/filter/unpacker.h"
#include "model/format/core/checksum.h"
#include "model/format/message/filter_registry.h"
#include <algorithm>

namespace h5loupe::diagnosis
{
namespace
{

/// A message names this many of what is lost.
constexpr std::size_t itemsInMessage = 5;

double ratioOf(std::uint64_t part, std::uint64_t whole)
{
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

Phrase shortened(const Phrase& item)
{
    constexpr std::size_t longest = 80;
    const std::string text = item.text();
    if (text.size() <= longest)
        return item;
    std::size_t cut = longest;
    while ((text[cut] & 0xc0) == 0x80)
        --cut;
    return text.substr(0, cut) + "…";
}

/// Lists keep one form for every range, as scripts read them.
Phrase inSentence(const LostItem& item)
{
    const auto* range = std::get_if<index::ElementRange>(&item);
    return range && !range->first.empty() && range->first == range->last
               ? Phrase("element " + format::coordinatesText(range->first))
               : describe(item);
}

/// ": a; b; c; d; e; and more", or nothing.
Phrase firstItems(std::span<const LostItem> items)
{
    Phrase list;
    for (const LostItem& item : items.first(std::min(items.size(), itemsInMessage)))
        list += (list.empty() ? ": " : "; ") + shortened(inSentence(item));
    return items.size() > itemsInMessage ? list + "; and more" : list;
}

Phrase lossWords(const Loss& loss)
{
    std::string counts;
    for (const auto& [lost, noun] :
         {std::pair{loss.links, "link"}, {loss.chunks, "chunk"}, {loss.attributes, "attribute"}}) {
        if (lost)
            counts += fmt::format("{}{}{}", counts.empty() ? "" : " and ", lost->isUpperBound ? "up to " : "",
                                  countOf(lost->count, noun));
    }
    if (!counts.empty())
        return phrase(" {} {}{}.", loss.isOnlyInDoubt ? "This puts in doubt" : "This costs", counts,
                      firstItems(loss.items));
    return loss.items.empty() ? Phrase() : phrase(" Affected{}.", firstItems(loss.items));
}

Phrase unlistedDatasetWords(std::uint64_t count)
{
    return count == 0 ? "" : fmt::format(" The same holds, less so, for {}.", countOf(count, "more dataset"));
}

Phrase repairLimitWords(const DamagedStructures& cause)
{
    if (cause.unsoughtRepairs == 0)
        return {};
    return fmt::format(" The search for one wrong byte was {}{}, as {}.",
                       cause.repairSkip == format::RepairSkip::TooLong ? "left out" : "cut short",
                       cause.structures > 1 ? " for " + formatCount(cause.unsoughtRepairs) + " of them" : "",
                       cause.repairSkip == format::RepairSkip::TooLong
                           ? "it stops at " + formatBytes(format::ChangeSearch::longestForBits)
                           : "other structures had used up its time");
}

Phrase wordsFor(const DamagedStructures& cause, const Finding& finding)
{
    const bool isObject = cause.fault.where.kind == StructureKind::ObjectHeader;
    Phrase words = toPhrase(cause.fault);
    if (const auto& wrong = cause.wrongPointer) {
        words += phrase(" The {} of {} lies there, so {} is wrong.", infoOf(wrong->foundKind).name, wrong->foundOwner,
                        isObject ? Phrase("the link") : phrase("the pointer in the {}", wrong->pointer));
    }
    if (cause.suspectPointer) {
        words += isObject ? " Either it was overwritten, or the link to it is wrong."
                          : phrase(" Either it was overwritten, or the {} points to the wrong place.",
                                   *cause.suspectPointer);
    }
    if (cause.zeros) {
        words += phrase(" The file holds only zeros for {} from {}{}.", countOf(cause.zeros->size, "byte"),
                        cause.zeros->start, cause.zerosReachEnd ? " to its end" : "");
    }
    if (cause.structures > 1) {
        words += phrase(" The same goes for {}, up to {}{}.", countOf(cause.structures - 1, "more structure"),
                        cause.lastAddress, cause.objects > 1 ? ", in " + countOf(cause.objects, "object") : "");
    }
    if (!finding.loss.isOnlyInDoubt && infoOf(cause.fault.where.kind).family == format::Family::ObjectHeader)
        words += " libhdf5 cannot open the object.";
    return words + lossWords(finding.loss) + repairLimitWords(cause);
}

Phrase wordsFor(const OverlappingClaims& cause, const Finding& finding)
{
    Phrase words = phrase("The {} overlaps {} {} of {}, by {} from {}.", *finding.structure,
                          cause.otherKind == finding.structure->kind ? "another" : "the", infoOf(cause.otherKind).name,
                          cause.otherOwner, countOf(cause.bytes.size, "byte"), cause.bytes.start);
    if (cause.overlapsOfObject > 1)
        words += fmt::format(" This object has {} besides.", countOf(cause.overlapsOfObject - 1, "overlap"));
    return words + " An address or size is wrong, so libhdf5 may return wrong values without an error." +
           lossWords(finding.loss);
}

Phrase wordsFor(const CutFile& cause, const Finding& /*finding*/)
{
    const std::string hit =
        cause.objectsHit == 0 && cause.datasetsLackingChunks > 0
            ? fmt::format("All that an index lists is there, but chunks are missing from {}, as when a disk fills up.",
                          countOf(cause.datasetsLackingChunks, "dataset"))
        : cause.objectsHit == 0 ? "No object that can be reached has lost anything."
        : cause.objectsHit == cause.objectsReached
            ? "The cut hits every object that can be reached."
            : fmt::format("The cut hits {} of the {} objects that can be reached.", formatCount(cause.objectsHit),
                          formatCount(cause.objectsReached));
    return fmt::format("The file is truncated: it has {} of {}{}, so {} are missing. {}", formatCount(cause.bytes),
                       cause.mayBeLonger ? "at least " : "", countOf(cause.expectedBytes, "byte"),
                       formatBytes(cause.missingBytes()), hit);
}

Phrase wordsFor(const DataPastEnd& cause, const Finding& /*finding*/)
{
    return phrase("{} of data and metadata lie past the end that the superblock stores, {}; the file really ends at "
                  "{}. libhdf5 reads past the stored end only as a SWMR reader.",
                  formatBytes(cause.bytes), cause.storedEnd, cause.realEnd);
}

Phrase wordsFor(const UnclosedFile& cause, const Finding& /*finding*/)
{
    return fmt::format(
        "The superblock says that the file was opened for {}writing, and not closed. No writer is in sight here, so it "
        "has died, unless it runs on another machine or for another user. libhdf5 {}.",
        cause.isSwmr ? "SWMR " : "", cause.isSwmr ? "opens it only as a SWMR reader" : "refuses to open it");
}

Phrase wordsFor(const UnindexedBytes& cause, const Finding& /*finding*/)
{
    return phrase("About {} of the file's {} were written past the end that the superblock stores, {}, and no index "
                  "leads to them. A writer leaves that when it is "
                  "killed between two flushes. libhdf5 does not see these bytes, but they are data, not waste.",
                  formatBytes(cause.bytes), formatBytes(cause.fileBytes), cause.storedEnd);
}

Phrase wordsFor(const MissingRows& cause, const Finding& finding)
{
    return phrase("Its shape needs {}, and its index lacks {}{}. They read as the fill value, without an error. The "
                  "file was not finished, so they may have been meant to hold values.",
                  countOf(cause.chunksNeeded, "chunk"), formatCount(finding.loss.chunks->count),
                  firstItems(finding.loss.items));
}

Phrase wordsFor(const LiveWriter& cause, const Finding& /*finding*/)
{
    return fmt::format("{} (process {}) has the file open for writing.{}", printable(cause.program), cause.process,
                       cause.hasUnwritten
                           ? " It still holds part of the structure in memory, so that part could not be checked."
                           : "");
}

Phrase wordsFor(const PassingFaults& cause, const Finding& /*finding*/)
{
    return fmt::format("The file changed while it was read. Reading again cleared {}, so this is not damage.",
                       countOf(cause.count, "apparent fault"));
}

Phrase wordsFor(const ShrunkFile& cause, const Finding& /*finding*/)
{
    return fmt::format("The file was cut from {} to {} while it was read. {}", formatCount(cause.bytesBefore),
                       countOf(cause.bytesAfter, "byte"),
                       cause.wasReadAgain
                           ? "The results are those of what is left."
                           : "What is left could not be read again, so the figures are of bytes that are gone.");
}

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

Phrase wordsFor(const BadChunks& cause, const Finding& finding)
{
    const std::uint64_t count = finding.loss.chunks->count;
    const Phrase first = cause.chunks.empty() ? Phrase(finding.structure->address)
                                              : Phrase(format::coordinatesText(cause.chunks.front()));
    return (count == 1 ? phrase("The chunk at {} is bad", first)
                       : phrase("{} are bad. The first is at {}", countOf(count, "chunk"), first)) +
           phrase(": {}. Lost{}.", toText(cause.failure), firstItems(finding.loss.items));
}

Phrase wordsFor(const UnreadValues& cause, const Finding& finding)
{
    return phrase("Among its values, {}.{}", cause.failure.describe(), lossWords(finding.loss));
}

Phrase wordsFor(const DeadPointers& cause, const Finding& finding)
{
    const std::uint64_t count = finding.loss.attributes ? finding.loss.attributes->count : cause.elements;
    return phrase("A string, sequence or reference leads nowhere in {}{}. {}: {}.",
                  countOf(count, finding.loss.attributes ? "attribute" : "element"), firstItems(finding.loss.items),
                  count > 1 ? "In the first" : "The reason", cause.reason);
}

Phrase wordsFor(const ZeroedValues& cause, const Finding& finding)
{
    return phrase("The file holds only zeros for {} from {}{}. They begin where no program would stop writing, but "
                  "where a {} would.{} "
                  "libhdf5 returns them as values, without an error.{}",
                  formatBytes(cause.run.bytes.size), cause.run.bytes.start, cause.run.reachesEnd ? " to its end" : "",
                  cause.run.reachesEnd ? "transfer that broke off" : "block lost in a transfer",
                  cause.runs > 1 ? fmt::format(" The dataset has {} like it.", countOf(cause.runs - 1, "more run"))
                                 : "",
                  lossWords(finding.loss));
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

} // namespace

Phrase messageOf(const Finding& finding)
{
    Phrase words = std::visit([&](const auto& cause) { return wordsFor(cause, finding); }, finding.cause);
    if (finding.loss.isListFull())
        words += fmt::format(" The list of what is affected stops at {}.", formatCount(walk::Damage::mostItems));
    if (finding.unlisted > 0)
        words += fmt::format(" The list of findings is full, so this one also stands for {}.",
                             countOf(finding.unlisted, "other"));
    return words;
}

Phrase toPhrase(const ObjectName& object)
{
    if (object.path)
        return printable(*object.path);
    return object.address.isDefined() ? phrase("the object at {}", object.address) : "the file";
}

Phrase describe(const LostItem& item)
{
    if (const auto* name = std::get_if<std::string>(&item))
        return printable(*name);
    if (const auto* object = std::get_if<ObjectName>(&item))
        return toPhrase(*object);
    const auto& [first, last] = std::get<index::ElementRange>(item);
    return first.empty()
               ? "the value"
               : fmt::format("elements {} to {}", format::coordinatesText(first), format::coordinatesText(last));
}

std::string findingsReport(const File& file, const CheckedScan& scan)
{
    const std::vector<Finding>& findings = scan.findings;
    const auto count = [&](Severity severity) { return countCauses(findings, severity); };
    std::string text = fmt::format(
        "{}: {}, {}, {} of advice", printable(file.path().string()), countOf(count(Severity::Error), "error"),
        countOf(count(Severity::Warning), "warning"), countOf(count(Severity::Advice), "piece"));
    if (std::ranges::any_of(findings, &Finding::unlisted))
        text += fmt::format(", gathered in {}", countOf(findings.size(), "finding"));
    text += fmt::format("\n{}\n", scan.data ? describeCoverage(*scan.data)
                                            : "Only the structure was checked, and not the values.");
    if (scan.sourcesNotSought > 0)
        text += fmt::format("Not looked for: {} in other files.\n", countOf(scan.sourcesNotSought, "source"));
    for (const Finding& finding : findings) {
        text += fmt::format("\n{} [{}]{}\n  {}\n  {}\n", nameOf(finding.severity()), nameOf(finding.code),
                            finding.object.path ? " " + printable(*finding.object.path) : "", messageOf(finding).text(),
                            adviceOf(finding).text());
        if (const auto line = shellLineOf(finding.remedy))
            text += fmt::format("    {}\n", *line);
        if (finding.loss.items.size() > itemsInMessage) {
            text += "  Affected:\n";
            for (const LostItem& item : finding.loss.items)
                text += fmt::format("    {}\n", describe(item).text());
        }
    }
    return text;
}

std::string_view describe(format::SetKind set)
{
    return set == format::SetKind::Split
               ? "This is the metadata file of a split (multi-file) set: the raw data lies in other files."
               : "This is the first member of a family: the addresses past its end lie in the other members.";
}

std::optional<std::string> whyLibraryRefuses(const File& file)
{
    const format::Superblock& superblock = file.superblock();
    if (superblock.status.isDamaged())
        return fmt::format("libhdf5 would refuse this file, as its superblock is damaged: {}.",
                           superblock.status.fault->detail.text());
    if (file.partOfSet())
        return fmt::format("{} libhdf5 opens it only with the right file driver.", describe(*file.partOfSet()));
    if (const source::MemberSet* set = file.source()->set())
        return fmt::format("This file starts a set of {}, which libhdf5 opens only with the right file driver.",
                           countOf(set->members.size(), "file"));
    if (superblock.isOpenForSwmrWriting())
        return "libhdf5 would open this file only as a SWMR reader: a SWMR writer has it open, or ended without "
               "closing it.";
    if (superblock.isOpenForWriting())
        return "libhdf5 would refuse this file: a writer has it open, or ended without closing it.";
    if (file.end() < superblock.storedEnd) {
        return fmt::format("libhdf5 would refuse this file, as it is truncated: {} are missing from its end.",
                           countOf(superblock.storedEnd.value - file.end().value, "byte"));
    }
    return std::nullopt;
}

} // namespace h5loupe::diagnosis
