#include "model/hdf5/memory_type.h"

#include <cstring>

namespace h5loupe::hdf5
{
namespace
{

/// Members of a packed compound need not be aligned.
template <typename T>
T loadUnaligned(format::Bytes bytes)
{
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes.data(), std::min(sizeof(T), bytes.size()));
    return value;
}

} // namespace

MemoryType::MemoryType(hid_t type)
{
    std::size_t size = 0;
    check(H5Tencode(type, nullptr, &size), "describe the datatype");
    m_encoded.resize(size);
    check(H5Tencode(type, m_encoded.data(), &size), "describe the datatype");
    // H5Tencode writes a datatype message behind its type and a version.
    constexpr std::size_t prefixBytes = 2;
    format::Status status;
    format::Cursor cursor(format::Bytes(m_encoded).subspan(prefixBytes), {}, status, {});
    m_datatype = format::decodeDatatype(cursor);
    if (!cursor.ok())
        throw Failure("The values have a datatype that h5loupe cannot show");
}

Result<values::Targets::Sequence> MemoryTargets::sequenceOf(const format::Datatype& type, format::Bytes element)
{
    if (type.isVariableString()) {
        const auto* text = loadUnaligned<const char*>(element);
        const std::size_t length = text != nullptr ? std::strlen(text) : 0;
        return Sequence{{.bytes = {reinterpret_cast<const std::uint8_t*>(text), length}}, length};
    }
    const auto sequence = loadUnaligned<hvl_t>(element);
    return Sequence{{.bytes = {static_cast<const std::uint8_t*>(sequence.p), sequence.len * type.base().size}},
                    sequence.len};
}

Result<values::Reference> MemoryTargets::referenceOf(const format::Datatype& type, format::Bytes element)
{
    if (!type.isObjectAddress())
        return fail("reference " + format::toHex(element));
    const auto object = loadUnaligned<hobj_ref_t>(element);
    return values::Reference{object == 0 ? values::Reference::Kind::Null : values::Reference::Kind::Object, {object}};
}

} // namespace h5loupe::hdf5
