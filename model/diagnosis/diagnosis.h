#pragma once

#include "model/diagnosis/finding.h"

namespace h5loupe::diagnosis
{

/// Everything that a diagnosis draws on.
struct Evidence {
    const File& file;
    const scan::Scan& scan;
    std::stop_token stop;
    /// Null unless the values were read.
    const verify::DataReport* data = nullptr;

    Address end() const { return {file.end().value + (scan.space.fileBytes - file.fileBytes())}; }
    ObjectName nameOf(scan::ObjectIndex object) const;
};

class LibraryReach;
class Repairs;

/// Errors first, then warnings, then advice.
std::vector<Finding> diagnose(const Evidence& evidence);

void diagnoseDamage(const Evidence& evidence, const Repairs& repairs, const LibraryReach& reach,
                    std::vector<Finding>& findings);
void diagnoseOverlaps(const Evidence& evidence, std::vector<Finding>& findings);

/// Bad chunks, dead pointers and runs of zeros. It leaves out what `findings` explains already.
void diagnoseData(const Evidence& evidence, const LibraryReach& reach, std::vector<Finding>& findings);

/// Each piece of advice is given for this many of the worst objects.
inline constexpr std::size_t mostObjectsPerAdvice = 20;

void adviseOnPlugins(const Evidence& evidence, std::vector<Finding>& findings);
/// Unpacked data, short strings and tiny objects.
void adviseOnSize(const Evidence& evidence, std::vector<Finding>& findings);
/// Name heaps and chunk sizes.
void adviseOnObjects(const Evidence& evidence, std::vector<Finding>& findings);
/// For tiny or oversized chunks: a shape that is neither.
Remedy rechunkingOf(const Evidence& evidence, const scan::ChunkedDataset& dataset, FindingCode code);
/// Wasted space and scattered metadata.
void adviseOnSpace(const Evidence& evidence, std::vector<Finding>& findings);

} // namespace h5loupe::diagnosis
