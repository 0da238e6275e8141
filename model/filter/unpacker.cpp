#include "model/filter/unpacker.h"

#include "model/filter/codecs.h"

#include <algorithm>

namespace h5loupe::filter
{
namespace
{

/// The filters that a chunk went through, in the order of writing, and the most that each can have been given.
struct Plan {
    struct Step {
        const format::Filter* filter;
        const Codec* codec;
        std::size_t room;
        const format::Filter* unknownInside;
    };

    /// A mask has a bit for each.
    std::array<Step, 32> steps;
    std::size_t count = 0;

    Plan(const format::FilterPipeline& pipeline, const PackedChunk& chunk)
    {
        std::uint64_t room = chunk.plainSize;
        const format::Filter* unknown = nullptr;
        for (std::size_t index = 0; index < std::min(pipeline.filters.size(), steps.size()); ++index) {
            if ((chunk.filterMask >> index & 1) != 0)
                continue;
            const format::Filter& filter = pipeline.filters[index];
            const Codec* codec = findCodec(filter.id);
            steps[count++] = {&filter, codec, std::min(room, largestChunk), unknown};
            if (!codec)
                unknown = &filter;
            if (!codec || codec->effect == Effect::Packs)
                room = std::max(room, longestStreamOf(chunk.plainSize));
            else if (codec->effect == Effect::AddsFourBytes)
                room += 4;
        }
    }
};

} // namespace

tl::expected<Bytes, Failure> Unpacker::unpack(const format::FilterPipeline& pipeline, const PackedChunk& chunk)
{
    return run(pipeline, chunk, Order::Needed);
}

std::optional<Failure> Unpacker::verify(const format::FilterPipeline& pipeline, const PackedChunk& chunk)
{
    const auto bytes = run(pipeline, chunk, Order::Any);
    return bytes ? std::nullopt : std::optional(bytes.error());
}

tl::expected<Bytes, Failure> Unpacker::run(const format::FilterPipeline& pipeline, const PackedChunk& chunk,
                                           Order order)
{
    const auto failure = [&](FailureKind kind, std::optional<std::uint16_t> id = {},
                             std::optional<std::uint64_t> found = {}) {
        return tl::unexpected(Failure{kind, id, chunk.plainSize, found});
    };
    if (chunk.plainSize > largestChunk || chunk.bytes.size() > largestChunk)
        return failure(FailureKind::TooLarge);

    const Plan plan(pipeline, chunk);
    Bytes bytes = chunk.bytes;
    for (std::size_t index = plan.count; index-- > 0;) {
        const auto& [filter, codec, room, unknownInside] = plan.steps[index];
        if (!codec)
            return failure(FailureKind::UnknownFilter, filter->id);
        const Stage stage{*filter, bytes, room, m_workspace};
        if (index == 0 && codec->effect == Effect::Reorders && stage.parameter(0) != 0 &&
            (order == Order::Any || bytes.size() != chunk.plainSize))
            break;
        try {
            const Undone undone = codec->undo(stage);
            // How far an unknown filter swells its input is anyone's guess.
            if (!undone && undone.error() == FailureKind::WrongSize && unknownInside)
                return failure(FailureKind::UnknownFilter, unknownInside->id);
            if (!undone)
                return failure(undone.error(), filter->id);
            bytes = *undone;
        } catch (const std::bad_alloc&) {
            return failure(FailureKind::TooLarge, filter->id);
        }
    }
    if (bytes.size() != chunk.plainSize)
        return failure(FailureKind::WrongSize, {}, bytes.size());
    return bytes;
}

bool canUnpack(std::uint16_t filterId)
{
    return findCodec(filterId) != nullptr;
}

bool describesItself(const format::Filter& filter)
{
    const Codec* codec = findCodec(filter.id);
    return codec && codec->describesItself;
}

bool provesBytes(const format::FilterPipeline& pipeline, std::uint32_t filterMask)
{
    const Plan plan(pipeline, {.filterMask = filterMask});
    return std::ranges::any_of(std::span(plan.steps).first(plan.count),
                               [](const Plan::Step& step) { return step.codec && step.codec->hasChecksum; });
}

} // namespace h5loupe::filter
