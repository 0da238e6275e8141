#pragma once

#include "model/format/heap/global_heap.h"
#include "model/values/element_text.h"

namespace h5loupe::values
{

/// For elements as they lie in the file. It keeps the last few global heaps that it read.
class StoredTargets : public Targets
{
public:
    /// In the file's own bytes; nothing where no path is known.
    using PathOf = std::function<std::optional<std::string>(format::Address object)>;

    explicit StoredTargets(format::Reader& reader, PathOf pathOf = {}) : m_reader(reader), m_pathOf(std::move(pathOf))
    {
    }

    Result<Sequence> sequenceOf(const format::Datatype& type, format::Bytes element) override;
    Result<Reference> referenceOf(const format::Datatype& type, format::Bytes element) override;
    /// The path, if there is one. Fails where no object header lies.
    Result<std::string> nameOf(format::Address object) override;

    /// Valid until the next call of any kind.
    const format::GlobalHeap& heapAt(format::Address heap);
    Result<format::Block> heapObject(format::Address heap, std::uint32_t index);
    /// What the objects that were asked for take in their heaps.
    std::uint64_t heapBytesFetched() const { return m_fetchedBytes; }

private:
    Result<Reference> regionOf(format::Bytes element);
    Result<Reference> revisedReferenceOf(format::Bytes element);

    format::Reader& m_reader;
    PathOf m_pathOf;
    std::map<format::Address, format::GlobalHeap> m_heaps;
    std::uint64_t m_heapBytes = 0;
    std::uint64_t m_fetchedBytes = 0;
};

} // namespace h5loupe::values
