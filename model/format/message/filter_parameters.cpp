#include "model/format/message/filter_parameters.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

/// Keeps the first parameter that is not as it must be.
class ParameterCheck
{
public:
    explicit ParameterCheck(const Filter& filter) : m_filter(filter) {}

    const std::optional<std::string>& contradiction() const { return m_contradiction; }

    bool hasCount(std::uint64_t needed)
    {
        if (m_filter.parameterCount() != needed && !m_contradiction) {
            m_contradiction = fmt::format("its {} filter has {}, and needs {}", filterName(m_filter),
                                          countOf(m_filter.parameterCount(), "parameter"), needed);
        }
        return !m_contradiction;
    }

    void within(std::size_t index, std::string_view meaning, std::uint64_t least, std::uint64_t most)
    {
        const std::uint64_t found = m_filter.parameter(index);
        if ((found < least || found > most) && !m_contradiction) {
            m_contradiction = fmt::format("its {} filter has {} as the {}, and needs {}{}", filterName(m_filter), found,
                                          meaning, least, least == most ? "" : fmt::format(" to {}", most));
        }
    }

    void equals(std::size_t index, std::string_view meaning, std::uint64_t needed)
    {
        within(index, meaning, needed, needed);
    }

private:
    const Filter& m_filter;
    std::optional<std::string> m_contradiction;
};

bool isNumber(const Datatype& type)
{
    return type.typeClass == TypeClass::Integer || type.typeClass == TypeClass::Float;
}

void checkSzip(ParameterCheck& check, const Datatype& type)
{
    // A type that szip cannot take gets parameters too, and then each chunk skips the filter.
    if (!check.hasCount(4) || !isNumber(type) || (type.size > 4 && type.size != 8))
        return;
    check.within(1, "pixels of a block", 2, 32);
    check.within(2, "bits of a pixel", type.precision, std::uint64_t{8} * type.size);
    check.within(3, "pixels of a line", 1, 4096);
}

void checkNBit(ParameterCheck& check, const Filter& filter, const Datatype& type, std::uint64_t chunkElements)
{
    // The first parameter counts them all, and the second says that no bits are dropped.
    const std::uint64_t count = isNumber(type) ? 8 : filter.parameterCount() < 3 ? 3 : filter.parameterCount();
    if (!check.hasCount(count))
        return;
    check.equals(0, "number of parameters", count);
    if (filter.parameter(1) != 0)
        return;
    check.equals(2, "elements of a chunk", chunkElements);
    if (!isNumber(type))
        return;
    check.equals(3, "class", 1);
    check.equals(4, "element size", type.size);
    check.equals(5, "byte order", type.isBigEndian() ? 1 : 0);
    check.equals(6, "precision", type.precision);
    check.equals(7, "bit offset", type.bitOffset);
}

void checkScaleOffset(ParameterCheck& check, const Filter& filter, const Datatype& type, std::uint64_t chunkElements)
{
    if (!isNumber(type) || !check.hasCount(20))
        return;
    // Floats are scaled by a power of ten; integers keep a number of bits, where 0 means as few as suffice.
    check.equals(0, "kind of scaling", type.typeClass == TypeClass::Float ? 0 : 2);
    if (type.typeClass == TypeClass::Integer && filter.parameter(1) >> 31 == 0)
        check.within(1, "bits kept", 0, std::uint64_t{8} * type.size);
    check.equals(2, "elements of a chunk", chunkElements);
    check.equals(3, "class", type.typeClass == TypeClass::Float ? 1 : 0);
    check.equals(4, "element size", type.size);
    if (type.typeClass == TypeClass::Integer)
        check.equals(5, "sign", type.isSigned() ? 1 : 0);
    check.equals(6, "byte order", type.isBigEndian() ? 1 : 0);
}

} // namespace

std::optional<std::string> findContradiction(const Filter& filter)
{
    if (filter.id == 0 ||
        (filter.id > static_cast<std::uint16_t>(BuiltInFilter::ScaleOffset) && filter.id < firstPluginFilterId))
        return fmt::format("its filter has the reserved number {}, which no known libhdf5 or plugin uses", filter.id);
    ParameterCheck check(filter);
    if (filter.is(BuiltInFilter::Deflate) && check.hasCount(1))
        check.within(0, "level", 0, 9);
    return check.contradiction();
}

std::optional<std::string> findContradiction(const Filter& filter, const Datatype& type, std::uint64_t chunkElements)
{
    if (auto clause = findContradiction(filter))
        return clause;
    // Such types have one size in memory and another in the file, and some releases set no parameters for them.
    if (type.usesGlobalHeap || type.holdsReferences)
        return std::nullopt;
    ParameterCheck check(filter);
    if (filter.is(BuiltInFilter::Shuffle) && check.hasCount(1))
        check.equals(0, "element size", type.size);
    else if (filter.is(BuiltInFilter::Szip))
        checkSzip(check, type);
    else if (filter.is(BuiltInFilter::NBit))
        checkNBit(check, filter, type, chunkElements);
    else if (filter.is(BuiltInFilter::ScaleOffset))
        checkScaleOffset(check, filter, type, chunkElements);
    return check.contradiction();
}

} // namespace h5loupe::format
