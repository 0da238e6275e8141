#include "model/format/message/filter_pipeline.h"

#include "model/base/text.h"
#include "model/format/core/limits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

namespace h5loupe::format
{
namespace
{

constexpr std::uint16_t firstThirdPartyId = 256;

/// No plugin may take such a number, so only a later libhdf5 could read it.
bool isReserved(std::uint16_t id)
{
    return id == 0 || (id > static_cast<std::uint16_t>(BuiltInFilter::ScaleOffset) && id < firstThirdPartyId);
}

Block inflateBlock(const Block& stored, std::uint64_t largest, Status& status)
{
    // Deflate cannot shrink by more than this, so a larger claim must not size the buffer.
    constexpr std::uint64_t bestRatio = 1032;
    uLongf size = std::min({largest, stored.bytes.size() * bestRatio, limits::structureBytes});
    const auto plain = std::make_shared_for_overwrite<std::uint8_t[]>(size);
    if (const int result = uncompress(plain.get(), &size, stored.bytes.data(), stored.bytes.size()); result != Z_OK) {
        status.fail(FaultCode::Checksum, fmt::format("it does not decompress: {}", zError(result)));
        return {};
    }
    return {plain, {plain.get(), size}, {}};
}

} // namespace

FilterPipeline decodeFilterPipeline(Cursor& cursor)
{
    FilterPipeline pipeline{cursor.version(1, 2)};
    const bool isPadded = pipeline.version == 1;
    const std::uint8_t count = cursor.u8("filter_count", "The number of filters.");
    if (count == 0 || count > 32)
        cursor.fail(FaultCode::OutOfRange, fmt::format("it lists {} filters, and a pipeline holds 1 to 32", count));
    if (isPadded)
        cursor.reserved(6);
    for (unsigned index = 0; index < count && cursor.ok(); ++index) {
        const auto group = cursor.group("filter", "One step between the values and the stored bytes.", index);
        Filter filter{cursor.u16("id", "The filter's registered number.")};
        if (isReserved(filter.id))
            cursor.flag(FaultCode::Unsupported, fmt::format("it is filtered with the reserved number {}", filter.id));
        const bool isNamed = isPadded || filter.id >= firstThirdPartyId;
        const std::uint16_t nameLength = isNamed ? cursor.u16("name_length", "The bytes of the name.") : 0;
        if (isPadded && nameLength % 8 != 0)
            cursor.flag(FaultCode::OutOfRange,
                        fmt::format("a filter's name has {}, which is no multiple of 8", countOf(nameLength, "byte")));
        cursor.flags(2, "flags", "An optional filter is skipped where it fails.", {"optional"});
        const std::uint16_t parameters = cursor.u16("parameter_count", "The number of parameters.");
        if (nameLength > 0)
            filter.name = cursor.text(nameLength, "name", "The writer's name for the filter.");
        filter.parameters = cursor.bytes(std::uint64_t{4} * parameters, "parameters", "Settings, such as a level.");
        if (isPadded && parameters % 2 != 0)
            cursor.reserved(4);
        cursor.summarise([&] { return toText(filter); });
        pipeline.filters.push_back(filter);
    }
    return pipeline;
}

std::string filterName(const Filter& filter)
{
    static const std::map<std::uint16_t, const char*> registered{
        {1, "deflate"},      {2, "shuffle"}, {3, "fletcher32"}, {4, "szip"},      {5, "n-bit"},
        {6, "scale-offset"}, {307, "bzip2"}, {32000, "lzf"},    {32001, "blosc"}, {32008, "bitshuffle"},
        {32004, "lz4"},      {32013, "zfp"}, {32015, "zstd"}};
    if (const auto known = registered.find(filter.id); known != registered.end())
        return known->second;
    return filter.name.empty() ? fmt::format("filter {}", filter.id) : printable(filter.name);
}

std::string toText(const Filter& filter)
{
    constexpr std::size_t shown = 8;
    std::vector<std::string> values;
    for (std::size_t index = 0; index < std::min(filter.parameterCount(), shown + 1); ++index)
        values.push_back(index == shown ? "…" : std::to_string(filter.parameter(index)));
    return values.empty() ? filterName(filter) : fmt::format("{} ({})", filterName(filter), fmt::join(values, ", "));
}

Block removeFilters(Block stored, const FilterPipeline& pipeline, std::uint64_t plainSize, Status& status)
{
    for (std::size_t index = pipeline.filters.size(); index-- > 0 && !stored.bytes.empty();) {
        const Filter& filter = pipeline.filters[index];
        if ((status.ref.context.filterMask >> index & 1) != 0)
            continue;
        if (filter.is(BuiltInFilter::Deflate)) {
            stored = inflateBlock(stored, cappedSum(plainSize, 4 * index), status);
        } else if (filter.is(BuiltInFilter::Fletcher32)) {
            stored = stored.part(0, stored.bytes.size() - std::min<std::size_t>(4, stored.bytes.size()));
        } else {
            status.fail(FaultCode::Unsupported, fmt::format("it is filtered with {}", filterName(filter)));
            return {};
        }
    }
    if (stored.bytes.size() == plainSize)
        return stored;
    status.fail(FaultCode::Checksum, fmt::format("it unpacks to {} instead of {}", countOf(stored.bytes.size(), "byte"),
                                                 formatCount(plainSize)));
    return {};
}

} // namespace h5loupe::format
