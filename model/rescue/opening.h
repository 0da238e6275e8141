#pragma once

#include "model/content/chunk_loading.h"
#include "model/scan/scan.h"

namespace h5loupe::rescue
{

struct Opened {
    std::shared_ptr<const File> file;
    scan::Scan scan;
    /// Printable sentences on what it took.
    std::vector<std::string> notes;
    bool hasOwnSuperblock = true;
};

/// With each byte put right that a checksum proves wrong, and behind a made-up superblock if its own is of no use.
/// `wantsChunks` accepts a file with no structure at all. Throws content::Stopped.
Result<Opened> openForRescue(const std::filesystem::path& path, bool wantsChunks, const content::Workroom& room);

} // namespace h5loupe::rescue
