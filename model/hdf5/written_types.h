#pragma once

#include "model/content/content.h"
#include "model/hdf5/handle.h"

#include <deque>
#include <unordered_map>

namespace h5loupe::hdf5
{

/// Where libhdf5 wants the parts of an element in memory. `parts` follows format::Datatype::members.
struct MemoryForm {
    std::size_t offset = 0;
    std::size_t size = 0;
    std::vector<MemoryForm> parts;
};

struct WrittenType {
    /// Also the type in memory.
    TypeHandle handle;
    MemoryForm form;
};

/// Hands libhdf5 the stored message, which spares rebuilding a type member by member.
TypeHandle decodeType(const format::Datatype& type);

class WrittenTypes
{
public:
    const WrittenType& of(const content::TypeUse& type);

private:
    std::unordered_map<std::shared_ptr<const content::Type>, WrittenType> m_types;
};

/// The objects of the file being written, by their addresses in the original.
class WrittenObjects
{
public:
    virtual ~WrittenObjects() = default;

    /// Writes the object, if no link has led to it yet. False if the content goes without it.
    virtual bool provide(Address original) = 0;
    /// These two are for an object that is written.
    virtual hobj_ref_t referenceTo(Address original) = 0;
    virtual ObjectHandle open(Address original) = 0;
};

/// Stored elements, turned into what libhdf5 takes from memory: strings and sequences as pointers, and references that
/// lead into the copy.
class MemoryValues
{
public:
    MemoryValues(content::Content& content, WrittenObjects& objects, const format::Datatype& type,
                 const MemoryForm& form)
        : m_content(content), m_objects(objects), m_type(type), m_form(form)
    {
    }
    MemoryValues(const MemoryValues&) = delete;
    MemoryValues& operator=(const MemoryValues&) = delete;
    ~MemoryValues() { clear(); }

    void append(Bytes elements);
    void clear();
    const void* data() const { return m_elements.data(); }
    /// With all that the elements point to.
    std::uint64_t bytes() const { return m_elements.size() + m_targetBytes; }

private:
    void convert(const format::Datatype& type, const MemoryForm& form, Bytes stored, std::uint8_t* into,
                 std::uint64_t count);
    void convertSequence(const format::Datatype& type, const MemoryForm& form, Bytes stored, std::uint8_t* into);
    void convertReference(const format::Datatype& type, std::span<std::uint8_t> into, Bytes stored);

    content::Content& m_content;
    WrittenObjects& m_objects;
    const format::Datatype& m_type;
    const MemoryForm& m_form;
    std::vector<std::uint8_t> m_elements;
    std::deque<std::vector<std::uint8_t>> m_targets;
    std::uint64_t m_targetBytes = 0;
#if H5_VERSION_GE(1, 12, 0)
    std::vector<H5R_ref_t> m_references;
#endif
};

} // namespace h5loupe::hdf5
