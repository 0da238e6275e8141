#pragma once

#include "model/format/heap/global_heap.h"
#include "model/format/message/datatype.h"

namespace h5loupe::format
{

/// Visits the variable-length values in these elements, and in their records and arrays, with the bytes that each needs
/// from its heap object. It reads no heap, and so leaves out sequences within sequences.
template <typename Visit>
void forEachVariableValue(const Datatype& type, Bytes elements, Widths widths, const Visit& visit)
{
    if (!type.usesGlobalHeap || type.size == 0)
        return;
    for (; elements.size() >= type.size; elements = elements.subspan(type.size)) {
        if (type.typeClass == TypeClass::VariableLength) {
            if (const VariableValue value = decodeVariableValue(elements, widths); value.heap.isDefined())
                visit(value, std::uint64_t{value.length} * type.base().size);
        } else if (type.typeClass == TypeClass::Array) {
            forEachVariableValue(type.base(), elements.first(type.size), widths, visit);
        } else if (type.typeClass == TypeClass::Compound) {
            for (const TypeMember& member : type.members)
                forEachVariableValue(member.type, elements.subspan(member.offset, member.type.size), widths, visit);
        }
    }
}

/// Whether the type can name heap objects that forEachVariableValue() does not visit.
inline bool hidesHeapValues(const Datatype& type)
{
    if (type.typeClass == TypeClass::Reference)
        return type.usesGlobalHeap;
    if (type.typeClass == TypeClass::VariableLength)
        return type.base().usesGlobalHeap;
    return std::ranges::any_of(type.members, hidesHeapValues, &TypeMember::type);
}

/// What an object of this size takes in its heap, with its header and padding.
inline std::uint64_t heapFootprint(std::uint64_t objectBytes, Widths widths)
{
    return roundUpToEight(8U + widths.length) + roundUpToEight(objectBytes);
}

} // namespace h5loupe::format
