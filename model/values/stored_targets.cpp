#include "model/values/stored_targets.h"

namespace h5loupe::values
{

Result<Targets::Sequence> StoredTargets::sequenceOf(const format::Datatype&, format::Bytes element)
{
    constexpr std::size_t heapsKept = 64;
    const format::VariableValue value = format::decodeVariableValue(element, m_reader.widths());
    if (!value.heap.isDefined())
        return Sequence();
    if (m_heaps.size() > heapsKept)
        m_heaps.clear();
    const auto [entry, isNew] = m_heaps.try_emplace(value.heap);
    if (isNew)
        entry->second = readGlobalHeap(m_reader, {format::StructureKind::GlobalHeap, value.heap});
    const auto object = entry->second.objects.find(value.index);
    if (object != entry->second.objects.end())
        return Sequence{object->second, value.length};
    if (value.length > 0)
        return fail("lost from the global heap at " + toText(value.heap));
    return Sequence();
}

format::Address StoredTargets::objectOf(format::Bytes element)
{
    return {format::littleEndian(element.first(std::min<std::size_t>(element.size(), m_reader.widths().address)))};
}

} // namespace h5loupe::values
