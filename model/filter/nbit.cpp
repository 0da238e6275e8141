#include "model/filter/bit_reader.h"
#include "model/filter/codecs.h"
#include "model/format/core/limits.h"

#include <algorithm>
#include <vector>

namespace h5loupe::filter
{
namespace
{

enum class NBitClass : std::uint32_t { Number = 1, Array = 2, Compound = 3, Whole = 4 };

/// A type, or a part of one, as the filter's parameters describe it.
struct NBitPart {
    NBitClass kind = NBitClass::Whole;
    std::uint64_t size = 0;
    /// Within the compound that it is a member of.
    std::uint64_t byteOffset = 0;
    std::uint64_t storedBits = 0;
    std::uint64_t bitOffset = 0;
    bool isBigEndian = false;
    std::vector<NBitPart> parts;
};

std::optional<NBitPart> parseNBitPart(const Stage& stage, std::size_t& next, unsigned depth)
{
    NBitPart part{static_cast<NBitClass>(stage.parameter(next)), stage.parameter(next + 1)};
    next += 2;
    if (part.size == 0 || depth > format::limits::typeNesting)
        return std::nullopt;
    switch (part.kind) {
    case NBitClass::Number:
        part.isBigEndian = stage.parameter(next++) != 0;
        part.storedBits = stage.parameter(next++);
        part.bitOffset = stage.parameter(next++);
        if (part.storedBits == 0 || part.storedBits + part.bitOffset > 8 * part.size)
            return std::nullopt;
        return part;
    case NBitClass::Array: {
        std::optional<NBitPart> base = parseNBitPart(stage, next, depth + 1);
        if (!base || part.size % base->size != 0)
            return std::nullopt;
        part.storedBits = part.size / base->size * base->storedBits;
        part.parts.push_back(std::move(*base));
        return part;
    }
    case NBitClass::Compound: {
        std::uint64_t usedBytes = 0;
        for (std::uint32_t members = stage.parameter(next++); members > 0; --members) {
            const std::uint64_t offset = stage.parameter(next++);
            std::optional<NBitPart> member = parseNBitPart(stage, next, depth + 1);
            if (!member || std::max(offset, usedBytes) + member->size > part.size)
                return std::nullopt;
            member->byteOffset = offset;
            usedBytes += member->size;
            part.storedBits += member->storedBits;
            part.parts.push_back(std::move(*member));
        }
        return part;
    }
    case NBitClass::Whole:
        part.storedBits = 8 * part.size;
        return part;
    }
    return std::nullopt;
}

void readNBitNumber(const NBitPart& number, BitReader& reader, std::uint8_t* output)
{
    for (std::uint64_t top = number.bitOffset + number.storedBits; top > number.bitOffset;) {
        const std::uint64_t byte = (top - 1) / 8;
        const std::uint64_t bottom = std::max(8 * byte, number.bitOffset);
        output[number.isBigEndian ? number.size - 1 - byte : byte] =
            static_cast<std::uint8_t>(reader.read(static_cast<unsigned>(top - bottom)) << bottom % 8);
        top = bottom;
    }
}

void readNBitPart(const NBitPart& part, BitReader& reader, std::uint8_t* output)
{
    switch (part.kind) {
    case NBitClass::Number:
        readNBitNumber(part, reader, output);
        break;
    case NBitClass::Array:
        for (std::uint64_t at = 0; at < part.size; at += part.parts.front().size)
            readNBitPart(part.parts.front(), reader, output + at);
        break;
    case NBitClass::Compound:
        for (const NBitPart& member : part.parts)
            readNBitPart(member, reader, output + member.byteOffset);
        break;
    case NBitClass::Whole:
        std::generate_n(output, part.size, [&] { return static_cast<std::uint8_t>(reader.read(8)); });
        break;
    }
}

} // namespace

/// The parameters are their own count, whether every bit is kept, the number of elements, and then the type.
Undone undoNBit(const Stage& stage)
{
    if (stage.filter.parameterCount() < 3 || stage.parameter(0) != stage.filter.parameterCount())
        return badParameters;
    if (stage.parameter(1) != 0)
        return stage.input;
    std::size_t next = 3;
    const std::optional<NBitPart> type = parseNBitPart(stage, next, 0);
    if (!type)
        return badParameters;
    const std::uint64_t count = stage.parameter(2);
    if (count * type->size > stage.room)
        return overflowing;
    BitReader reader(stage.input);
    if (!reader.holds(count * type->storedBits))
        return corrupt;
    const WritableBytes output = stage.output(count * type->size);
    std::ranges::fill(output, 0);
    for (std::size_t at = 0; at < output.size(); at += type->size)
        readNBitPart(*type, reader, &output[at]);
    return output;
}

} // namespace h5loupe::filter
