#include "model/base/text.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"

#include "model/format/message/filter_registry.h"
#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

Phrase adviceFor(ByHand way, const Cause& cause)
{
    switch (way) {
    case ByHand::Nothing:
        return "Nothing needs mending: a writer was at work on these bytes.";
    case ByHand::CheckAgainLater:
        return "For figures that last, check again once the writer has finished.";
    case ByHand::UseNewerTool:
        return "The bytes are shown, but not checked. They come from a newer library or, where no checksum vouches for "
               "them, are damaged.";
    case ByHand::RescueDisk:
        return "The fault lies in the disk or the network, and the file may be whole, so keep it. Check again; if the "
               "error stays, copy the file to a sound disk with ddrescue, and check the copy.";
    case ByHand::CopyAgain:
        return "Another program has shortened the file, or is writing it anew. Check again once it has finished.";
    case ByHand::RestoreSuperblock:
        return "libhdf5 needs a whole superblock. Restore the first bytes from another copy; all that is listed here "
               "was read through it as it is.";
    case ByHand::CorrectStoredEnd:
        return "No file is that large, so the superblock's end of file address is probably wrong. In a copy, set it to "
               "the file's real size.";
    case ByHand::JoinSet:
        return "To check it all, join a family into one file with h5repart -family_to_single, or copy a split set's "
               "objects into a new file.";
    case ByHand::DropFreeList:
        return "No data depends on this list of free space. Do not write to the file; h5repack makes a clean copy.";
    case ByHand::RepackBeforeWriting:
        return "The data can still be read, but the next writer would overwrite it. h5repack makes a clean copy.";
    case ByHand::DistrustOverlap:
        return "Do not write to the file. Values outside the bytes named can still be read, or copied out with h5copy; "
               "check those inside against another source.";
    case ByHand::CompareWithSource:
        return "No checksum covers these values, so only their source can tell. Compare the file with it, or copy it "
               "again, before "
               "the source is deleted.";
    case ByHand::ReadAroundPointers:
        return "What was there can come only from another copy of the file. Read around what is listed: a read that "
               "takes one "
               "in may fail, or "
               "hang libhdf5.";
    case ByHand::GetPlugin: {
        const format::RegisteredFilter* known = format::findRegisteredFilter(std::get<MissingPlugin>(cause).filterId);
        return std::string(howToGet(known ? known->source : format::FilterSource::Author));
    }
    case ByHand::Compress:
        return "Write the large datasets with shuffle and gzip, which every libhdf5 reads: in h5py, pass "
               "compression=\"gzip\", shuffle=True.";
    case ByHand::UseFixedStrings:
        return fmt::format(
            "The longest has {0}, so write them with that fixed length: in h5py, dtype=h5py.string_dtype(length={1}).",
            countOf(std::get<ShortStrings>(cause).strings.longest, "byte"),
            std::max<std::uint64_t>(std::get<ShortStrings>(cause).strings.longest, 1));
    case ByHand::JoinIntoArrays:
        return "Write one array or table with a row for each, in place of a dataset for each. In MATLAB, save a struct "
               "of arrays, and not "
               "an array of structs or cells.";
    case ByHand::ConvertGroup:
        return "A new-style group, which needs HDF5 1.8, reads its names a block at a time.";
    }
    return {};
}

std::string wordsForRest(const Salvage& salvage)
{
    switch (salvage.rest) {
    case Salvage::Rest::Nothing:
        return "What is damaged can come only from another copy of the file.";
    case Salvage::Rest::OtherChunks:
        return fmt::format("At least {} can still be read, in slices that leave out the lost elements.",
                           countOf(salvage.count, "other chunk"));
    case Salvage::Rest::ValuesBeforeCut:
        return "The elements before those listed can still be read.";
    case Salvage::Rest::OtherLinks:
        return fmt::format("At least {} can still be opened by name, though listing the group may fail.",
                           countOf(salvage.count, "other link"));
    case Salvage::Rest::AllButAttributes:
        return "Only attributes are hit: h5copy -f noattr copies the object without any.";
    case Salvage::Rest::AllButHeapValues:
        return "The variable-length values in this heap, such as strings, are lost, and reading them can hang libhdf5.";
    }
    return {};
}

Phrase adviceFor(const Salvage& salvage, const Cause& cause)
{
    if (salvage.opening == Salvage::Opening::Never) {
        return "libhdf5 needs the file's first structures, and they are damaged, so restore it from another copy. "
               "h5loupe can still show all that it lists.";
    }
    const auto* damage = std::get_if<DamagedStructures>(&cause);
    std::string words = damage && damage->fault.code == FaultCode::Limit
                            ? "No real file needs that much, so this is probably damage. "
                            : "";
    if (salvage.opening == Salvage::Opening::MendedCopy)
        words += "First make the copy that libhdf5 opens, as the finding for the whole file says. ";
    words += wordsForRest(salvage);
    if (salvage.needsAddress)
        words += " The path to the object is damaged too, so open it by its address (H5Oopen_by_addr).";
    if (salvage.hidesObjects)
        words += " Objects behind a lost link open by the address that h5loupe-cli objects gives (H5Oopen_by_addr).";
    return words + " h5copy copies out any object that has no damage in it or on its path.";
}

Phrase adviceForPatches(const MendCopy& mend, const DamagedStructures& damage)
{
    const format::ByteRepair& first = *damage.fault.repair;
    Phrase words =
        phrase("One wrong byte explains {}: with {:#04x} instead of {:#04x} at {}, the {}structure is whole again.",
               damage.structures > 1 ? "each" : "it", first.right, first.found, first.address,
               damage.structures > 1 ? "first " : "");
    const std::string bytes = mend.patches.size() == 1 ? "it" : countOf(mend.patches.size(), "such byte");
    return words + fmt::format(" This mends {} in a copy, {}:", bytes,
                               mend.mendsAll ? "whose structure is then sound" : "which keeps the file's other errors");
}

Phrase adviceFor(const MendCopy& mend, const Cause& cause)
{
    if (mend.convertedGroup)
        return adviceFor(ByHand::ConvertGroup, cause) + " With h5py, this converts it in a copy:";
    if (const auto* damage = std::get_if<DamagedStructures>(&cause))
        return adviceForPatches(mend, *damage);
    if (std::holds_alternative<CutFile>(cause)) {
        return "If the source still exists, copy it again. Otherwise libhdf5 opens a copy padded with zeros: the "
               "objects with no finding are whole in it, and values that were cut off read as zeros or fail.";
    }
    const std::string padding = mend.paddedBytes ? " The file is also cut, so the copy is padded with zeros." : "";
    if (std::holds_alternative<DataPastEnd>(cause)) {
        return "Once no writer is at work, move the stored end in a copy. Keep the --increment option: without it, the "
               "file is cut at the stored end and this data is lost." +
               padding;
    }
    return "If the writer has ended, clear the flag in a copy." +
           (mend.paddedBytes ? padding : " All that it flushed is kept.");
}

Phrase adviceFor(const Repack& repack, const Cause& cause)
{
    if (repack.chunks) {
        return fmt::format("Write it with chunks of {}. {}", format::shapeText(repack.chunks->shape),
                           shellLineOf(repack)
                               ? "This makes such a copy:"
                               : "h5repack cannot be given this dataset's name, so rewrite it with a program.");
    }
    if (const auto* waste = std::get_if<WastedSpace>(&cause))
        return fmt::format("A repacked copy would save about {}:", formatBytes(waste->bytes));
    return "This matters only over a network. A copy with all metadata in one block at its start needs one request:";
}

} // namespace

Phrase adviceOf(const Finding& finding)
{
    Phrase advice;
    if (const auto* heap = std::get_if<LargeNameHeap>(&finding.cause)) {
        advice = heap->heapBytes < LargeNameHeap::largestCacheBytes
                     ? "Readers can raise the cache's size: cache tune, or the Cache tab, finds the setting. "
                     : "No cache setting is enough, as 128 MiB is the most that libhdf5 allows. ";
    }
    return advice + std::visit([&](const auto& remedy) { return adviceFor(remedy, finding.cause); }, finding.remedy);
}

} // namespace h5loupe::diagnosis
