#include "model/base/enum_table.h"
#include "model/filter/bit_reader.h"
#include "model/filter/codecs.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace h5loupe::filter
{
namespace
{

enum class ScaleMethod : std::uint32_t { DecimalPlaces = 0, Integer = 2 };

struct Scaling {
    ScaleMethod method;
    /// The decimal places that floats keep; or the bits that integers keep, where 0 leaves that to each chunk.
    std::int32_t factor;
    std::uint64_t count;
    bool isFloat;
    std::size_t size;
    bool isBigEndian;
    /// The highest code stands for it.
    std::optional<std::uint64_t> fill;

    explicit Scaling(const Stage& stage)
        : method(static_cast<ScaleMethod>(stage.parameter(0))),
          factor(static_cast<std::int32_t>(stage.parameter(1))),
          count(stage.parameter(2)),
          isFloat(stage.parameter(3) == 1),
          size(stage.parameter(4)),
          isBigEndian(stage.parameter(6) == 1)
    {
        if (stage.parameter(7) == 1)
            fill = std::uint64_t{stage.parameter(9)} << 32 | stage.parameter(8);
    }

    bool isPossible() const
    {
        if (isFloat)
            return method == ScaleMethod::DecimalPlaces && isAnyOf(size, 4U, 8U);
        return method == ScaleMethod::Integer && isAnyOf(size, 1U, 2U, 4U, 8U) && std::cmp_less_equal(factor, 8 * size);
    }
};

/// Codes that are narrower than the values they stand for.
struct CodedValues {
    Bytes codes;
    unsigned bits;
    std::uint64_t least;
    const Scaling& scaling;

    template <typename Word, typename ValueOf>
    void restore(WritableBytes output, ValueOf valueOf) const
    {
        BitReader reader(codes);
        const std::uint64_t highest = (std::uint64_t{1} << bits) - 1;
        for (std::size_t at = 0; at < output.size(); at += sizeof(Word)) {
            const std::uint64_t code = reader.read(bits);
            const auto word = static_cast<Word>(scaling.fill && code == highest ? *scaling.fill : valueOf(code));
            std::memcpy(&output[at], &word, sizeof word);
        }
    }

    /// In the float's own precision, as libhdf5 rounds.
    template <typename Real, typename Word>
    void restoreFloats(WritableBytes output) const
    {
        const Real divisor = std::pow(Real{10}, static_cast<Real>(scaling.factor));
        const auto offset = std::bit_cast<Real>(static_cast<Word>(least));
        restore<Word>(output, [&](std::uint64_t code) {
            return std::bit_cast<Word>(static_cast<Real>(static_cast<std::int64_t>(code)) / divisor + offset);
        });
    }

    void restoreIntegers(WritableBytes output) const
    {
        const auto valueOf = [&](std::uint64_t code) { return code + least; };
        if (scaling.size == 1)
            restore<std::uint8_t>(output, valueOf);
        else if (scaling.size == 2)
            restore<std::uint16_t>(output, valueOf);
        else if (scaling.size == 4)
            restore<std::uint32_t>(output, valueOf);
        else
            restore<std::uint64_t>(output, valueOf);
    }
};

} // namespace

/// A header with the bits of each code and the least value, then the codes: each a distance from that value.
Undone undoScaleOffset(const Stage& stage)
{
    constexpr std::size_t headerBytes = 21;
    const Scaling scaling(stage);
    if (stage.filter.parameterCount() != 20 || !scaling.isPossible())
        return badParameters;
    const std::uint64_t allBits = 8 * scaling.size;
    if (!scaling.isFloat && std::cmp_equal(scaling.factor, allBits))
        return stage.input;
    if (scaling.count * scaling.size > stage.room)
        return overflowing;
    if (stage.input.size() < headerBytes)
        return corrupt;
    const std::uint64_t bits = format::littleEndian(stage.input.first(4));
    const std::uint64_t least = format::littleEndian(stage.input.subspan(5, std::min<std::size_t>(stage.input[4], 8)));
    const Bytes codes = stage.input.subspan(headerBytes);
    if (bits > allBits || !BitReader(codes).holds(scaling.count * bits))
        return corrupt;

    const WritableBytes output = stage.output(scaling.count * scaling.size);
    const CodedValues coded{codes, static_cast<unsigned>(bits), least, scaling};
    if (bits == allBits)
        std::ranges::copy(codes.first(output.size()), output.begin());
    else if (scaling.isFloat && scaling.size == 4)
        coded.restoreFloats<float, std::uint32_t>(output);
    else if (scaling.isFloat)
        coded.restoreFloats<double, std::uint64_t>(output);
    else
        coded.restoreIntegers(output);
    for (std::size_t at = 0; scaling.isBigEndian && at < output.size(); at += scaling.size)
        std::ranges::reverse(output.subspan(at, scaling.size));
    return output;
}

} // namespace h5loupe::filter
