#include "model/filter/block_frame.h"

#include <lz4.h>

#include <algorithm>

namespace h5loupe::filter
{

bool unpackLz4Block(Bytes block, WritableBytes output)
{
    if (std::max(block.size(), output.size()) > LZ4_MAX_INPUT_SIZE)
        return false;
    const auto size = static_cast<int>(output.size());
    return LZ4_decompress_safe(reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(output.data()),
                               static_cast<int>(block.size()), size) == size;
}

Undone undoLz4(const Stage& stage)
{
    auto frame = BlockFrame::open(stage);
    if (!frame)
        return tl::unexpected(frame.error());
    if (frame->blockSize == 0)
        return corrupt;
    const WritableBytes output = stage.output(frame->size);
    for (std::size_t at = 0; at < output.size(); at += frame->blockSize) {
        const WritableBytes part = output.subspan(at, std::min(frame->blockSize, output.size() - at));
        const std::optional<Bytes> block = frame->nextBlock();
        // A block that would not shrink is stored as it is.
        if (block && block->size() == part.size())
            std::ranges::copy(*block, part.begin());
        else if (!block || !unpackLz4Block(*block, part))
            return corrupt;
    }
    return output;
}

} // namespace h5loupe::filter
