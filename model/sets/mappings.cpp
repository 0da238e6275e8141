#include "model/sets/mappings.h"

#include "model/base/text.h"
#include "model/format/message/virtual_mappings.h"
#include "model/values/stored_targets.h"

#include <algorithm>
#include <fmt/format.h>

namespace h5loupe::sets
{

namespace
{

using format::StoredSelection;

/// In a source's name, %b stands for the number of the block, and %% for itself.
std::string spelledName(std::string_view pattern, std::uint64_t number)
{
    std::string name;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const std::string_view mark = pattern.substr(at, 2);
        name += mark == "%b" ? std::to_string(number) : std::string(1, pattern[at]);
        at += mark == "%b" || mark == "%%" ? 1 : 0;
    }
    return name;
}

std::optional<std::size_t> unlimitedAxisOf(const StoredSelection& selection)
{
    const auto found = std::ranges::find_if(selection.patterns, &StoredSelection::Pattern::isUnlimited);
    return found == selection.patterns.end() ? std::nullopt
                                             : std::optional<std::size_t>(found - selection.patterns.begin());
}

std::vector<Stripes> stripesOf(const StoredSelection& selection)
{
    std::vector<Stripes> axes(selection.patterns.size());
    std::ranges::transform(selection.patterns, axes.begin(), Stripes::of);
    return axes;
}

class MappingSettler
{
public:
    MappingSettler(const format::ObjectContent& dataset, const SourceOpener& opener)
        : m_dataset(dataset), m_opener(opener), m_shape(dataset.dataspace->shape)
    {
    }

    std::size_t count() const { return m_mappings.size(); }
    /// False for selections that libhdf5 would not accept.
    bool add(const format::VirtualSource& stored, const std::stop_token& stop);
    SettledMappings finish() &&;

private:
    bool addGrowing(Mapping mapping, const format::VirtualSource& stored, std::size_t axis);
    bool addNumbered(Mapping mapping, const format::VirtualSource& stored, std::size_t axis,
                     const std::stop_token& stop);

    const format::ObjectContent& m_dataset;
    const SourceOpener& m_opener;
    Dimensions m_shape;
    std::vector<Mapping> m_mappings;
    /// The axes that a mapping without limit runs along.
    std::array<bool, format::limits::rank> m_grows{};
    /// Mappings without limit whose source is lacking: their place, and what they would fill.
    std::vector<std::pair<std::size_t, std::vector<Stripes>>> m_unfed;
};

bool MappingSettler::add(const format::VirtualSource& stored, const std::stop_token& stop)
{
    Mapping mapping{spelledName(stored.file, 0), spelledName(stored.dataset, 0)};
    const std::optional<std::size_t> axis = unlimitedAxisOf(stored.filled);
    const bool isSourceUnlimited = unlimitedAxisOf(stored.taken).has_value();
    if (stored.filled.rank != 0 && stored.filled.rank != m_shape.size())
        return false;
    if (stored.taken.type != format::SelectionType::All) {
        mapping.taken = ElementSet::of(stored.taken, {});
        if (!mapping.taken || (!isSourceUnlimited && mapping.taken->elements() == format::allOnes))
            return false;
    }
    if (axis) {
        m_grows[*axis] = true;
        return stop.stop_requested() || (isSourceUnlimited ? addGrowing(std::move(mapping), stored, *axis)
                                                           : addNumbered(std::move(mapping), stored, *axis, stop));
    }
    std::optional<ElementSet> filled = ElementSet::of(stored.filled, m_dataset.dataspace->shape);
    if (!filled || isSourceUnlimited)
        return false;
    mapping.filled = std::move(*filled);
    m_mappings.push_back(std::move(mapping));
    return true;
}

bool MappingSettler::addGrowing(Mapping mapping, const format::VirtualSource& stored, std::size_t axis)
{
    const std::size_t sourceAxis = *unlimitedAxisOf(stored.taken);
    std::vector<Stripes> taken = stripesOf(stored.taken);
    std::vector<Stripes> filled = stripesOf(stored.filled);
    const ValuesPointer source = m_opener.open(mapping.file, mapping.dataset).values;
    const bool isFed = source && source->shape().size() == taken.size();
    if (!isFed)
        m_unfed.emplace_back(m_mappings.size(), filled);
    filled[axis].indexes = taken[sourceAxis].indexes =
        isFed ? taken[sourceAxis].countBelow(source->shape()[sourceAxis]) : 0;
    mapping.filled = ElementSet(filled);
    mapping.taken = ElementSet(taken);
    mapping.rule = fmt::format("no limit on axis {}", axis);
    m_mappings.push_back(std::move(mapping));
    return true;
}

bool MappingSettler::addNumbered(Mapping mapping, const format::VirtualSource& stored, std::size_t axis,
                                 const std::stop_token& stop)
{
    constexpr std::uint64_t widestGapSought = 16;
    const StoredSelection::Pattern pattern = stored.filled.patterns[axis];
    const auto namesOf = [&](std::uint64_t number) {
        return std::pair(spelledName(stored.file, number), spelledName(stored.dataset, number));
    };
    if (pattern.block == format::allOnes || namesOf(0) == namesOf(1))
        return false;
    const auto exists = [&](std::uint64_t number) {
        auto [file, dataset] = namesOf(number);
        return m_opener.exists(std::move(file), std::move(dataset));
    };
    std::vector<Stripes> filled = stripesOf(stored.filled);
    const auto addNumber = [&](std::uint64_t number) {
        std::tie(mapping.file, mapping.dataset) = namesOf(number);
        filled[axis] =
            Stripes::of({.start = format::cappedSum(pattern.start, format::cappedProduct(number, pattern.stride)),
                         .block = pattern.block});
        m_mappings.push_back(mapping);
    };
    mapping.rule = printable(fmt::format("by the pattern {}:{}", stored.file, stored.dataset));
    std::uint64_t number = 0;
    for (; m_mappings.size() <= SettledMappings::most && !stop.stop_requested() && exists(number); ++number) {
        addNumber(number);
        m_mappings.back().filled = ElementSet(filled);
    }
    // Every pattern ends somewhere. That is a loss only if it has no source at all, or more behind the end.
    for (std::uint64_t later = number + 1; later <= number + widestGapSought && mapping.hiddenFile.empty(); ++later) {
        if (exists(later))
            mapping.hiddenFile =
                namesOf(later).first == namesOf(number).first ? namesOf(later).second : namesOf(later).first;
    }
    if (number == 0 || !mapping.hiddenFile.empty()) {
        addNumber(number);
        m_unfed.emplace_back(m_mappings.size() - 1, filled);
    }
    return true;
}

SettledMappings MappingSettler::finish() &&
{
    for (std::size_t axis = 0; axis < m_shape.size(); ++axis) {
        if (!m_grows[axis])
            continue;
        m_shape[axis] = 0;
        for (const Mapping& mapping : m_mappings)
            m_shape[axis] =
                std::max(m_shape[axis], axis < mapping.filled.reach().size() ? mapping.filled.reach()[axis] : 0);
    }
    for (auto& [index, filled] : m_unfed) {
        for (std::size_t axis = 0; axis < filled.size(); ++axis)
            filled[axis].indexes = filled[axis].countBelow(m_shape[axis]);
        m_mappings[index].filled = ElementSet(filled);
    }
    return {m_shape, std::move(m_mappings)};
}

} // namespace

tl::expected<SettledMappings, values::Refusal> settleMappings(const format::ObjectContent& dataset,
                                                              const SourceOpener& opener, const std::stop_token& stop)
{
    using Kind = values::Refusal::Kind;
    const auto refuse = [](Kind kind, std::string words) {
        return tl::unexpected(values::Refusal{kind, std::move(words)});
    };
    MappingSettler settler(dataset, opener);
    if (!dataset.layout->address.isDefined())
        return std::move(settler).finish();
    format::Reader reader(opener.file(), stop);
    const Result<format::Block> stored =
        values::StoredTargets(reader).heapObject(dataset.layout->address, dataset.layout->heapIndex);
    if (!stored)
        return refuse(Kind::DamagedHeader, "Its list of sources is " + stored.error().message + '.');
    format::Status status;
    format::Cursor cursor(*stored, status, reader.widths());
    const std::vector<format::VirtualSource> sources = decodeVirtualMappings(cursor);
    if (status.fault)
        return refuse(Kind::DamagedHeader, "Its list of sources cannot be used: " + status.fault->detail.text() + '.');
    for (const format::VirtualSource& source : sources) {
        if (!settler.add(source, stop))
            return refuse(Kind::Unsupported, "One of its mappings has selections that libhdf5 would not write.");
        if (settler.count() > SettledMappings::most)
            return refuse(Kind::Unsupported, fmt::format("It has more than {}, which is the limit.",
                                                         countOf(SettledMappings::most, "source")));
    }
    if (stop.stop_requested())
        return refuse(Kind::Stopped, "Reading was stopped.");
    return std::move(settler).finish();
}

} // namespace h5loupe::sets
