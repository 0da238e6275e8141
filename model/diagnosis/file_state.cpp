#include "model/base/text.h"
#include "model/diagnosis/diagnosis.h"
#include "model/diagnosis/remedy.h"

#include <fmt/format.h>

#include <set>

namespace h5loupe::diagnosis
{
namespace
{

Finding fileFinding(const Evidence& evidence, FindingCode code, std::string message)
{
    return {.code = code, .message = std::move(message), .structure = evidence.file.superblock().status.ref};
}

std::string objectsHitText(std::size_t hit, std::size_t reached)
{
    if (hit == 0)
        return "No object that can be reached has lost anything.";
    if (hit == reached)
        return "The cut hits every object that can be reached.";
    return fmt::format("The cut hits {} of the {} objects that can be reached.", formatCount(hit),
                       formatCount(reached));
}

void diagnoseTruncation(const Evidence& evidence, std::vector<Finding>& findings)
{
    const format::Superblock& superblock = evidence.file.superblock();
    std::set<scan::ObjectIndex> objects;
    Address needed = superblock.storedEnd;
    bool isAnythingCut = false;
    for (const walk::Damage& damage : evidence.scan.damages) {
        if (damage.fault.code != FaultCode::Truncated)
            continue;
        isAnythingCut = true;
        needed = std::max(needed, damage.fault.where.address + std::max(damage.size, damage.fault.where.context.count));
        if (damage.owner != scan::ObjectIndex::None)
            objects.insert(damage.owner);
    }
    const bool isEndInDoubt = superblock.status.isDamaged() && !superblock.status.fault->repair;
    if (!isAnythingCut && (evidence.end() >= superblock.storedEnd || isEndInDoubt))
        return;

    const std::uint64_t expected = (needed + evidence.file.userBlockBytes()).value;
    const std::uint64_t size = evidence.scan.space.fileBytes;
    Finding finding =
        fileFinding(evidence, FindingCode::Truncated,
                    fmt::format("The file is truncated: it has {} of {}{}, so {} are missing. {}", formatCount(size),
                                superblock.isOpenForWriting() ? "at least " : "", countOf(expected, "byte"),
                                formatBytes(expected - std::min(expected, size)),
                                objectsHitText(objects.size(), evidence.scan.objects.size())));
    // A stored end beyond any real file is damage in the superblock, and padding up to it would help nobody.
    const bool isPlausible = expected < (std::uint64_t{1} << 44);
    prescribe(finding,
              isPlausible
                  ? "If the source still exists, copy it again. Otherwise libhdf5 opens a copy padded with zeros: the "
                    "objects with no finding are whole in it, and values that were cut off read as zeros or fail."
                  : "No file is that large, so the superblock's end of file address is probably wrong. In a copy, "
                    "set it to the file's real size.",
              isPlausible ? commandOnCopy(evidence.file.path(), stepsToOpen(evidence.file, needed)) : "");
    findings.push_back(std::move(finding));
}

void diagnoseDataPastEnd(const Evidence& evidence, std::vector<Finding>& findings)
{
    const Address storedEnd = evidence.file.superblock().storedEnd;
    std::uint64_t bytes = 0;
    Address lastEnd;
    for (auto extent = evidence.scan.extents.rbegin();
         extent != evidence.scan.extents.rend() && extent->bytes.end() > storedEnd; ++extent) {
        if (extent->kind == StructureKind::Unaccounted || extent->isDoubtful)
            continue;
        lastEnd = bytes == 0 ? extent->bytes.end() : lastEnd;
        bytes += extent->bytes.end().value - std::max(storedEnd, extent->bytes.start).value;
    }
    if (bytes == 0)
        return;
    Finding finding =
        fileFinding(evidence, FindingCode::DataPastEof,
                    fmt::format("{} of data and metadata lie past the end that the superblock stores, {}; the file "
                                "really ends at {}. libhdf5 reads past the stored end only as a SWMR reader.",
                                formatBytes(bytes), toText(storedEnd), toText(evidence.end())));
    prescribe(finding,
              "Once no writer is at work, move the stored end in a copy. Keep the --increment option: without it, the "
              "file is cut at the stored end and this data is lost.",
              commandOnCopy(evidence.file.path(), stepsToOpen(evidence.file, lastEnd)));
    findings.push_back(std::move(finding));
}

} // namespace

void diagnoseFileState(const Evidence& evidence, std::vector<Finding>& findings)
{
    const File& file = evidence.file;
    const format::Superblock& superblock = file.superblock();
    if (!file.partOfSet().empty()) {
        findings.push_back(
            fileFinding(evidence, FindingCode::PartOfSet, file.partOfSet() + " What lies there was not checked."));
        prescribe(findings.back(),
                  "To check it all, join a family into one file with h5repart -family_to_single, or copy a "
                  "split set's objects into a new file.");
        return;
    }
    diagnoseTruncation(evidence, findings);
    if (superblock.hasWriteFlag()) {
        findings.push_back(fileFinding(
            evidence, FindingCode::WriterFlagSet,
            fmt::format("The superblock says that the file was {}. The writer may be at work or may have "
                        "died; the flag cannot tell. libhdf5 {}.",
                        describeWriteFlags(superblock),
                        superblock.isOpenForSwmrWriting() ? "opens it only as a SWMR reader" : "refuses to open it")));
        prescribe(findings.back(), "If the writer has ended, clear the flag in a copy. All that it flushed is kept.",
                  commandOnCopy(file.path(), stepsToOpen(file, {0})));
    }
    diagnoseDataPastEnd(evidence, findings);
}

} // namespace h5loupe::diagnosis
