#include "model/format/heap/heap_filters.h"

#include "model/base/text.h"
#include "model/filter/unpacker.h"
#include "model/format/core/limits.h"

#include <fmt/format.h>

namespace h5loupe::format
{

Block removeFilters(const Block& stored, const FilterPipeline& pipeline, std::uint64_t plainSize, Status& status)
{
    if (plainSize > limits::structureBytes) {
        status.fail(FaultCode::Limit, fmt::format("it claims to unpack to {}, and the limit is {}",
                                                  formatBytes(plainSize), formatBytes(limits::structureBytes)));
        return {};
    }
    filter::Unpacker unpacker;
    const auto plain = unpacker.unpack(pipeline, {stored.bytes, status.ref.context.filterMask, plainSize});
    if (!plain) {
        status.fail(plain.error().isDamage() ? FaultCode::Checksum : FaultCode::Unsupported, toText(plain.error()));
        return {};
    }
    return plain->data() == stored.bytes.data() ? stored.part(0, plainSize) : Block{.bytes = *plain}.copy();
}

} // namespace h5loupe::format
