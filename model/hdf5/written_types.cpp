#include "model/hdf5/written_types.h"

#include "model/content/obstacle.h"
#include "model/hdf5/written_spaces.h"

#include <fmt/format.h>

namespace h5loupe::hdf5
{
namespace
{

using format::TypeClass;

bool isRevisedReference(const format::Datatype& type)
{
    return type.typeClass == TypeClass::Reference && (type.bits & 0xf) > 1;
}

bool holdsRevisedReferences(const format::Datatype& type)
{
    return isRevisedReference(type) ||
           std::ranges::any_of(type.members, holdsRevisedReferences, &format::TypeMember::type);
}

MemoryForm memoryFormOf(const format::Datatype& type, hid_t inMemory)
{
    MemoryForm form{.size = H5Tget_size(inMemory)};
    if (!type.holdsPointers() || type.isVariableString())
        return form;
    for (const format::TypeMember& member : type.members) {
        const bool isField = type.typeClass == TypeClass::Compound;
        const unsigned index =
            isField ? check(H5Tget_member_index(inMemory, std::string(member.name).c_str()), "find a member") : 0;
        const TypeHandle part(isField ? H5Tget_member_type(inMemory, index) : H5Tget_super(inMemory),
                              "take a type apart");
        form.parts.push_back(memoryFormOf(member.type, part.id()));
        form.parts.back().offset = isField ? H5Tget_member_offset(inMemory, index) : 0;
    }
    return form;
}

} // namespace

TypeHandle decodeType(const format::Datatype& type)
{
    const unsigned newestVersion = H5_VERSION_GE(2, 0, 0) ? 5 : H5_VERSION_GE(1, 12, 0) ? 4 : 3;
    if (const unsigned needed = std::max(unsigned{type.version}, holdsRevisedReferences(type) ? 4U : 0U);
        needed > newestVersion) {
        throw content::Obstacle(fmt::format("its type {} needs HDF5 {}, and h5loupe was built with {}", toText(type),
                                            needed == 4 ? "1.12" : "2.0", version()));
    }
    // H5Tencode puts the message's number and a version in front.
    std::vector<std::uint8_t> encoded(2 + type.encoded.size());
    encoded[0] = 3;
    std::ranges::copy(type.encoded, encoded.begin() + 2);
#if H5_VERSION_GE(2, 0, 0)
    return {H5Tdecode2(encoded.data(), encoded.size()), "read its type"};
#else
    return {H5Tdecode(encoded.data()), "read its type"};
#endif
}

const WrittenType& WrittenTypes::of(const content::TypeUse& type)
{
    auto found = m_types.find(type.shared);
    if (found == m_types.end()) {
        TypeHandle handle = decodeType(*type);
        MemoryForm form = memoryFormOf(*type, handle.id());
        found = m_types.emplace(type.shared, WrittenType{std::move(handle), std::move(form)}).first;
    }
    return found->second;
}

void MemoryValues::append(Bytes elements)
{
    const std::size_t start = m_elements.size();
    const std::uint64_t count = elements.size() / m_type.size;
    m_elements.resize(start + count * m_form.size);
    if (count > 0)
        convert(m_type, m_form, elements, &m_elements[start], count);
}

void MemoryValues::clear()
{
    m_elements.clear();
    m_targets.clear();
    m_targetBytes = 0;
#if H5_VERSION_GE(1, 12, 0)
    for (H5R_ref_t& reference : m_references)
        H5Rdestroy(&reference);
    m_references.clear();
#endif
}

void MemoryValues::convert(const format::Datatype& type, const MemoryForm& form, Bytes stored, std::uint8_t* into,
                           std::uint64_t count)
{
    if (!type.holdsPointers()) {
        std::memcpy(into, stored.data(), count * type.size);
        return;
    }
    for (; count > 0; --count, stored = stored.subspan(type.size), into += form.size) {
        if (type.typeClass == TypeClass::VariableLength) {
            convertSequence(type, form, stored, into);
        } else if (type.typeClass == TypeClass::Reference) {
            convertReference(type, {into, form.size}, stored.first(type.size));
        } else {
            for (std::size_t index = 0; index < type.members.size(); ++index) {
                const format::TypeMember& member = type.members[index];
                convert(member.type, form.parts[index], stored.subspan(member.offset), into + form.parts[index].offset,
                        type.typeClass == TypeClass::Array ? type.size / member.type.size : 1);
            }
        }
    }
}

void MemoryValues::convertSequence(const format::Datatype& type, const MemoryForm& form, Bytes stored,
                                   std::uint8_t* into)
{
    const content::Content::Sequence sequence = m_content.sequenceOf(type, stored);
    if (sequence.isNull || (sequence.length == 0 && !type.isVariableString()))
        return;
    std::vector<std::uint8_t>& target = m_targets.emplace_back(
        type.isVariableString() ? sequence.length + 1 : sequence.length * form.parts.front().size);
    m_targetBytes += target.size() + sizeof(std::vector<std::uint8_t>);
    if (type.isVariableString()) {
        const std::string_view text = format::asText(sequence.content.bytes.first(sequence.length));
        if (text.find_first_not_of('\0', text.find('\0')) != std::string_view::npos)
            throw content::Obstacle("a string has a zero byte inside it, which libhdf5 cannot write");
        const std::uint8_t* start = target.data();
        std::ranges::copy(text, target.begin());
        std::memcpy(into, static_cast<const void*>(&start), sizeof start);
        return;
    }
    const hvl_t inMemory{sequence.length, target.data()};
    convert(type.base(), form.parts.front(), sequence.content.bytes, target.data(), sequence.length);
    std::memcpy(into, &inMemory, sizeof inMemory);
}

void MemoryValues::convertReference(const format::Datatype& type, std::span<std::uint8_t> into, Bytes stored)
{
    using Kind = values::Reference::Kind;
    const content::Content::Reference reference = m_content.referenceOf(type, stored);
    const auto put = [&](const auto& made) { std::memcpy(into.data(), &made, std::min(into.size(), sizeof made)); };
    if (reference.kind == Kind::Null)
        return;
    if (reference.file)
        throw content::Obstacle("a reference leads into another file, and can be made only with that file open");
    if (!m_objects.provide(reference.object))
        return;
    if (type.isObjectAddress())
        return put(m_objects.referenceTo(reference.object));
    const ObjectHandle target = m_objects.open(reference.object);
    const SpaceHandle region = spaceHolding(reference.region);
    if (!isRevisedReference(type)) {
        hdset_reg_ref_t made{};
        check(H5Rcreate(&made, target.id(), ".", H5R_DATASET_REGION, region.id()), "make a region reference");
        return put(made);
    }
#if H5_VERSION_GE(1, 12, 0)
    H5R_ref_t made{};
    check(reference.kind == Kind::Object ? H5Rcreate_object(target.id(), ".", H5P_DEFAULT, &made)
          : reference.kind == Kind::Region
              ? H5Rcreate_region(target.id(), ".", region.id(), H5P_DEFAULT, &made)
              : H5Rcreate_attr(target.id(), ".", reference.attribute.c_str(), H5P_DEFAULT, &made),
          "make a reference");
    put(m_references.emplace_back(made));
#endif
}

} // namespace h5loupe::hdf5
