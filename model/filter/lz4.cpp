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

std::size_t packLz4Block(Bytes block, WritableBytes output)
{
    if (block.size() > LZ4_MAX_INPUT_SIZE)
        return 0;
    return static_cast<std::size_t>(LZ4_compress_default(
        reinterpret_cast<const char*>(block.data()), reinterpret_cast<char*>(output.data()),
        static_cast<int>(block.size()), static_cast<int>(std::min<std::size_t>(output.size(), LZ4_MAX_INPUT_SIZE))));
}

std::size_t lz4BlockBytes(const format::Filter& filter, std::size_t inputBytes)
{
    const std::size_t given = filter.parameterCount() > 0 ? filter.parameter(0) : 0;
    return std::min<std::size_t>(given > 0 ? given : 1 << 30, inputBytes);
}

Applied applyLz4(const Stage& stage)
{
    const std::size_t blockSize = lz4BlockBytes(stage.filter, stage.input.size());
    const WritableBytes output = stage.output(stage.room);
    BlockFrameWriter frame(output, stage.input.size(), blockSize);
    for (std::size_t at = 0; at < stage.input.size(); at += blockSize) {
        const Bytes part = stage.input.subspan(at, std::min(blockSize, stage.input.size() - at));
        if (frame.room().size() < part.size())
            return std::nullopt;
        const std::size_t packed = packLz4Block(part, frame.room().first(part.size() - 1));
        if (packed == 0)
            std::ranges::copy(part, frame.room().begin());
        frame.addBlock(packed > 0 ? packed : part.size());
    }
    return output.first(frame.size());
}

} // namespace h5loupe::filter
