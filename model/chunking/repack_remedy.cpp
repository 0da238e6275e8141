#include "model/chunking/repack_remedy.h"

#include "model/base/shape_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::chunking
{

Result<Shape> parseChunk(std::string_view text, const Tiling& tiling)
{
    return parseShape(text).and_then([&](const Shape& chunk) -> Result<Shape> {
        if (chunk.size() != tiling.rank())
            return fail(fmt::format("The chunk has {} sizes, and the dataset {} axes.", chunk.size(), tiling.rank()));
        for (std::size_t axis = 0; axis < chunk.size(); ++axis) {
            if (const std::uint64_t most = std::max(tiling.shape[axis], tiling.chunk[axis]); chunk[axis] > most)
                return fail(fmt::format("The chunk's size on axis {} must be from 1 to {}.", axis, most));
        }
        return chunk;
    });
}

diagnosis::Repack repackTo(const std::filesystem::path& file, const diagnosis::ObjectName& dataset, const Shape& chunk)
{
    diagnosis::Repack repack = diagnosis::repackOf(file);
    repack.chunks.push_back({nameForAction(dataset), chunk});
    return repack;
}

} // namespace h5loupe::chunking
