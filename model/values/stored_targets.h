#pragma once

#include "model/format/heap/global_heap.h"
#include "model/values/element_text.h"

namespace h5loupe::values
{

/// For elements as they lie in the file. It keeps the last few global heaps that it read.
class StoredTargets : public Targets
{
public:
    explicit StoredTargets(format::Reader& reader) : m_reader(reader) {}

    Result<Sequence> sequenceOf(const format::Datatype& type, format::Bytes element) override;
    format::Address objectOf(format::Bytes element) override;

private:
    format::Reader& m_reader;
    std::map<format::Address, format::GlobalHeap> m_heaps;
};

} // namespace h5loupe::values
