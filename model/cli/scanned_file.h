#pragma once

#include "model/analysis/scan.h"

namespace h5loupe::cli
{

struct ScannedFile {
    std::shared_ptr<const format::File> file;
    analysis::Scan scan;
};

/// Scans a file, with a progress line on a terminal.
analysis::Scan scanWithProgress(const format::File& file);
Result<ScannedFile> openAndScan(const std::string& path);

} // namespace h5loupe::cli
