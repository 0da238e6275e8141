#include "model/base/enum_table.h"
#include "model/filter/block_frame.h"
#include "model/filter/transpose.h"

#include <zstd.h>

#include <algorithm>
#include <utility>

namespace h5loupe::filter
{
namespace
{

/// As many bytes as `room` has, into which they are unpacked if they need to be.
std::optional<Bytes> nextBitRows(BlockFrame& frame, BitPacking packing, WritableBytes room, Workspace& workspace)
{
    if (packing == BitPacking::None)
        return std::exchange(frame.rest, frame.rest.subspan(room.size())).first(room.size());
    const std::optional<Bytes> block = frame.nextBlock();
    if (!block)
        return std::nullopt;
    const bool isWhole = packing == BitPacking::Lz4
                             ? unpackLz4Block(*block, room)
                             : ZSTD_decompressDCtx(workspace.zstandard(), room.data(), room.size(), block->data(),
                                                   block->size()) == room.size();
    return isWhole ? std::optional<Bytes>(room) : std::nullopt;
}

std::size_t elementsOfBlock(std::size_t given, std::size_t elementSize)
{
    return given != 0 ? given : std::max<std::size_t>(8192 / elementSize / 8 * 8, 128);
}

/// `planes` is room for as many bytes.
void makeBitRows(Bytes block, std::size_t elementSize, WritableBytes planes, WritableBytes rows)
{
    shuffle(block, planes, elementSize);
    const std::size_t planeBytes = block.size() / elementSize;
    for (std::size_t plane = 0; plane < block.size(); plane += planeBytes)
        splitIntoBitRows(planes.subspan(plane, planeBytes), rows.subspan(plane, planeBytes));
}

} // namespace

std::size_t bitshuffleBlockBytes(const format::Filter& filter)
{
    const std::size_t elementSize = filter.parameter(2);
    return elementsOfBlock(filter.parameterCount() > 3 ? filter.parameter(3) : 0, elementSize) * elementSize;
}

/// Each block holds one row for each bit of an element. Elements past the last multiple of 8 follow as they are.
Undone undoBitshuffle(const Stage& stage)
{
    const std::size_t elementSize = stage.parameter(2);
    const auto packing = static_cast<BitPacking>(stage.parameter(4));
    if (elementSize == 0)
        return badParameters;
    if (!isAnyOf(packing, BitPacking::None, BitPacking::Lz4, BitPacking::Zstandard))
        return tl::unexpected(FailureKind::UnknownFilter);
    auto frame = packing == BitPacking::None
                     ? BlockFrame{stage.input.size(), stage.parameter(3) * elementSize, stage.input}
                     : BlockFrame::open(stage);
    if (!frame)
        return tl::unexpected(frame.error());
    if (frame->size > stage.room)
        return overflowing;
    const std::size_t blockElements = elementsOfBlock(frame->blockSize / elementSize, elementSize);
    if (blockElements % 8 != 0 || frame->size % elementSize != 0)
        return corrupt;

    const WritableBytes output = stage.output(frame->size);
    const std::size_t shuffledBytes = output.size() - output.size() % (8 * elementSize);
    const std::size_t blockBytes = blockElements * elementSize;
    for (std::size_t at = 0; at < shuffledBytes; at += blockBytes) {
        const WritableBytes part = output.subspan(at, std::min(blockBytes, shuffledBytes - at));
        const std::optional<Bytes> rows = nextBitRows(*frame, packing, part, stage.workspace);
        if (!rows)
            return corrupt;
        const WritableBytes planes = stage.workspace.block(part.size());
        const std::size_t planeBytes = part.size() / elementSize;
        for (std::size_t plane = 0; plane < part.size(); plane += planeBytes)
            joinBitRows(rows->subspan(plane, planeBytes), planes.subspan(plane, planeBytes));
        unshuffle(planes, part, elementSize);
    }
    if (frame->rest.size() < output.size() - shuffledBytes)
        return corrupt;
    std::ranges::copy(frame->rest.first(output.size() - shuffledBytes), output.data() + shuffledBytes);
    return output;
}

Applied applyBitshuffle(const Stage& stage)
{
    const std::size_t elementSize = stage.parameter(2);
    const auto packing = static_cast<BitPacking>(stage.parameter(4));
    if (elementSize == 0 || stage.parameter(3) % 8 != 0 || stage.input.size() % elementSize != 0 ||
        packing > BitPacking::Zstandard)
        return std::nullopt;
    const std::size_t blockBytes = bitshuffleBlockBytes(stage.filter);
    const Bytes rest = stage.input.last(stage.input.size() % (8 * elementSize));
    const Bytes shuffled = stage.input.first(stage.input.size() - rest.size());
    const WritableBytes output = stage.output(stage.room);
    BlockFrameWriter frame(output, stage.input.size(), blockBytes);
    for (std::size_t at = 0; at < shuffled.size(); at += blockBytes) {
        const Bytes part = shuffled.subspan(at, std::min(blockBytes, shuffled.size() - at));
        const WritableBytes both = stage.workspace.block(2 * part.size());
        const WritableBytes rows =
            packing == BitPacking::None ? output.subspan(at, part.size()) : both.last(part.size());
        makeBitRows(part, elementSize, both.first(part.size()), rows);
        if (packing == BitPacking::None)
            continue;
        const std::size_t size = packing == BitPacking::Lz4
                                     ? packLz4Block(rows, frame.room())
                                     : ZSTD_compress(frame.room().data(), frame.room().size(), rows.data(), rows.size(),
                                                     static_cast<int>(stage.parameter(5)));
        if (size == 0 || ZSTD_isError(size) != 0)
            return std::nullopt;
        frame.addBlock(size);
    }
    const std::size_t end = packing == BitPacking::None ? shuffled.size() : frame.size();
    if (end + rest.size() > output.size())
        return std::nullopt;
    std::ranges::copy(rest, output.data() + end);
    return output.first(end + rest.size());
}

} // namespace h5loupe::filter
