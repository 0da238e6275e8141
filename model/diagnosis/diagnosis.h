#pragma once

#include "model/diagnosis/finding.h"
#include "model/scan/scan.h"

namespace h5loupe::diagnosis
{

/// Everything that a diagnosis draws on.
struct Evidence {
    const File& file;
    const scan::Scan& scan;
    std::stop_token stop;

    Address end() const { return {scan.space.fileBytes - scan.space.userBlockBytes}; }
    /// Sets the finding's object and path.
    void attach(Finding& finding, scan::ObjectIndex object) const;
    /// The path, printable; or "the object at 0x320", or "the file".
    std::string nameOf(scan::ObjectIndex object) const;
};

/// Errors first, then warnings, then advice.
std::vector<Finding> diagnose(const Evidence& evidence);

/// The file as a whole: cut short, not closed, longer than it says, or one of a set.
void diagnoseFileState(const Evidence& evidence, std::vector<Finding>& findings);
void diagnoseDamage(const Evidence& evidence, std::vector<Finding>& findings);
void diagnoseOverlaps(const Evidence& evidence, std::vector<Finding>& findings);

/// For faults that were gone when the file was read again.
Finding passingFaultsFinding(std::uint64_t count);

/// ": a; b; c; d; e; and more", or nothing.
std::string itemsText(std::span<const std::string> items);

} // namespace h5loupe::diagnosis
