#pragma once

#include "model/analysis/scan/space_map.h"

namespace h5loupe::analysis
{

/// Everything that a diagnosis draws on. The scan is complete, but for its findings.
struct Evidence {
    const File& file;
    const Scan& scan;
    const Census& census;
    std::stop_token stop;

    Address end() const { return {scan.space.fileBytes - scan.space.userBlockBytes}; }
    /// Sets the finding's object and path.
    void attach(Finding& finding, ObjectIndex object) const;
    /// The path, printable; or "the object at 0x320", or "the file".
    std::string nameOf(ObjectIndex object) const;
};

/// Errors first, then warnings, then advice.
std::vector<Finding> diagnose(const File& file, const Scan& scan, const Census& census,
                              std::span<const Overlap> overlaps, const std::stop_token& stop);

/// The file as a whole: cut short, not closed, longer than it says, or one of a set.
void diagnoseFileState(const Evidence& evidence, std::vector<Finding>& findings);
void diagnoseDamage(const Evidence& evidence, std::vector<Finding>& findings);
void diagnoseOverlaps(const Evidence& evidence, std::span<const Overlap> overlaps, std::vector<Finding>& findings);

/// For faults that were gone when the file was read again.
Finding passingFaultsFinding(std::uint64_t count);

/// ": a; b; c; d; e; and more", or nothing.
std::string itemsText(std::span<const std::string> items);

} // namespace h5loupe::analysis
