#include "model/format/core/superblock.h"

#include <fmt/format.h>

namespace h5loupe::format
{

std::string describeWriteFlags(const Superblock& superblock)
{
    if (superblock.version < 3)
        return fmt::format("superblock {} does not record writers", superblock.version);
    if (superblock.isOpenForSwmrWriting())
        return "opened for SWMR writing, and not closed";
    return superblock.isOpenForWriting() ? "opened for writing, and not closed" : "closed by its last writer";
}

} // namespace h5loupe::format
