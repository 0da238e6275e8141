#include "model/diagnosis/wording.h"

#include "model/base/text.h"
#include "model/diagnosis/wording_of_advice.h"
#include "model/diagnosis/wording_of_losses.h"
#include "model/diagnosis/wording_of_sets.h"
#include "model/format/core/checksum.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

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
