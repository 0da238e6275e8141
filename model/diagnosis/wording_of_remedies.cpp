#include "model/base/text.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"

#include <fmt/format.h>

namespace h5loupe::diagnosis
{
namespace
{

Phrase adviceFor(ByHand way, const Cause& /*cause*/)
{
    switch (way) {
    case ByHand::Nothing:
        return "Nothing needs mending: a writer was at work on these bytes.";
    case ByHand::CheckAgainLater:
        return "Nothing needs mending. For figures that agree with each other, check again once the writer has "
               "finished.";
    case ByHand::UseNewerTool:
        return "The bytes are shown, but not checked. They come from a newer library or, where no checksum vouches for "
               "them, are damaged.";
    case ByHand::CopyAroundLimit:
        return "No real file needs that much, so this is probably damage. Objects with no finding can be copied out "
               "with h5copy.";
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
    case ByHand::CopyAroundGlobalHeap:
        return "The variable-length values in this heap, such as strings, are lost, and reading them can hang libhdf5. "
               "All other values can be read, or copied out with h5copy.";
    case ByHand::ReadInSlices:
        return "Read the dataset in slices that leave out the elements listed, and write those to a new file. Other "
               "objects can be copied out with h5copy.";
    case ByHand::ReadUpToCut:
        return "The elements before those listed can still be read. Other objects can be copied out with h5copy.";
    case ByHand::OpenOtherLinks:
        return "The other links still open by name, and h5copy copies them out. Each object that h5loupe-cli objects "
               "still lists can be opened by its address (H5Oopen_by_addr) and copied with H5Ocopy.";
    case ByHand::CopyWithoutAttributes:
        return "The object's values and its other attributes can still be read by name. h5copy -f noattr copies it "
               "without attributes.";
    case ByHand::RestoreObject:
        return "Objects with no finding can be copied out with h5copy. For this one, restore the file from another "
               "copy.";
    case ByHand::ConvertGroup:
        return "A new-style group, which needs HDF5 1.8, reads its names a block at a time.";
    }
    return {};
}

Phrase adviceFor(const MendCopy& mend, const Cause& cause)
{
    if (mend.convertedGroup)
        return adviceFor(ByHand::ConvertGroup, cause) + " With h5py, this converts it in a copy:";
    if (!mend.patches.empty()) {
        const format::ByteRepair& first = mend.patches.front().repair;
        return phrase("One wrong byte explains it: with {:#04x} instead of {:#04x} at {}, the structure is whole "
                      "again. Mend a copy, and nothing is lost:",
                      first.right, first.found, first.address);
    }
    if (std::holds_alternative<CutFile>(cause)) {
        return "If the source still exists, copy it again. Otherwise libhdf5 opens a copy padded with zeros: the "
               "objects with no finding are whole in it, and values that were cut off read as zeros or fail.";
    }
    if (std::holds_alternative<DataPastEnd>(cause)) {
        return "Once no writer is at work, move the stored end in a copy. Keep the --increment option: without it, the "
               "file is cut at the stored end and this data is lost.";
    }
    return "If the writer has ended, clear the flag in a copy. All that it flushed is kept.";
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
