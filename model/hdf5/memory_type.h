#pragma once

// What lets our own formatter show the elements that libhdf5 has read into memory.

#include "model/hdf5/handle.h"
#include "model/values/element_text.h"

namespace h5loupe::hdf5
{

/// One of libhdf5's types as our reader describes it, with the sizes and offsets that it has in memory.
class MemoryType
{
public:
    /// Throws Failure.
    explicit MemoryType(hid_t type);
    MemoryType(const MemoryType&) = delete;
    MemoryType& operator=(const MemoryType&) = delete;

    const format::Datatype& datatype() const { return m_datatype; }

private:
    /// The datatype's names point into this.
    std::vector<std::uint8_t> m_encoded;
    format::Datatype m_datatype;
};

/// Only for a buffer that H5Dread has filled, as it trusts the pointers there.
class MemoryTargets : public values::Targets
{
public:
    Result<Sequence> sequenceOf(const format::Datatype& type, format::Bytes element) override;
    Result<values::Reference> referenceOf(const format::Datatype& type, format::Bytes element) override;
};

} // namespace h5loupe::hdf5
