#include "model/rescue/wishes.h"

#include "model/base/shape_text.h"

namespace h5loupe::rescue
{

Result<diagnosis::Rescue> withStatedChunks(diagnosis::Rescue rescue, std::string_view type, std::string_view shape)
{
    if (type.empty() != shape.empty())
        return fail("To look for chunks by hand, give both their type and their shape.");
    if (type.empty())
        return rescue;
    return parseShape(shape).map([&](const std::vector<std::uint64_t>& sizes) {
        rescue.type = type;
        rescue.chunkShape = sizes;
        return rescue;
    });
}

} // namespace h5loupe::rescue
