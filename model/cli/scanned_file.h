#pragma once

#include "model/diagnosis/check.h"

namespace h5loupe::cli
{

struct ScannedFile {
    std::shared_ptr<const format::File> file;
    diagnosis::CheckedScan scan;
};

/// Scans a file, with a progress line on a terminal.
diagnosis::CheckedScan scanWithProgress(const format::File& file);
Result<ScannedFile> openAndScan(const std::string& path);
/// The same, with the values.
Result<ScannedFile> openAndVerify(const std::string& path);

} // namespace h5loupe::cli
