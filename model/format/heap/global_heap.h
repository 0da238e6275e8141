#pragma once

#include "model/format/core/load.h"

namespace h5loupe::format
{

/// Specification III.E: one collection.
struct GlobalHeap {
    Status status;
    std::map<std::uint32_t, Block> objects;
};

/// libhdf5 writes no smaller collection, but reads those of other writers.
inline constexpr std::uint64_t usualGlobalHeapBytes = 4096;

/// The size of the collection that starts with these bytes; nothing if they start none.
std::optional<std::uint64_t> globalHeapSize(Bytes start, Widths widths);

/// Decodes an object's bytes, where the caller knows what they are.
using DescribeHeapObject = std::function<void(Cursor& object, std::uint32_t index)>;

/// Checks the collection, without keeping its objects.
Status checkGlobalHeap(Reader& reader, const StructureRef& ref, Recorder* recorder = nullptr,
                       const DescribeHeapObject& describe = {});

GlobalHeap readGlobalHeap(Reader& reader, const StructureRef& ref);

/// How a variable-length value names its bytes.
struct VariableValue {
    std::uint32_t length = 0;
    /// Undefined for an empty value.
    Address heap;
    std::uint32_t index = 0;
};

VariableValue decodeVariableValue(Bytes element, Widths widths);

} // namespace h5loupe::format
