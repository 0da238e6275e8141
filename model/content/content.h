#pragma once

#include "model/content/object.h"
#include "model/values/chunk_reader.h"
#include "model/values/stored_targets.h"
#include "model/walk/object_walk.h"

#include <unordered_map>

namespace h5loupe::content
{

/// The objects of a file, as it stands. It belongs to one thread, and throws Obstacle at what it cannot give whole.
class Content
{
public:
    struct Sequence : values::Targets::Sequence {
        /// Unlike an empty string.
        bool isNull = false;
    };

    struct Reference : values::Reference {
        format::StoredSelection region;
    };

    explicit Content(const File& file, const std::stop_token& stop = {}, walk::WalkListener* listener = nullptr)
        : m_walk(file, stop, listener)
    {
    }
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;
    virtual ~Content() = default;

    const File& file() const { return m_walk.file(); }
    virtual Address root() const { return file().superblock().root; }
    virtual Object read(Address object);
    /// What an element of a variable-length type, or a reference, leads to.
    virtual Sequence sequenceOf(const format::Datatype& type, Bytes element);
    virtual Reference referenceOf(const format::Datatype& type, Bytes element);
    /// A writer cannot make the object or, if one is named, its attribute. True if the content goes without it from now
    /// on.
    virtual bool leaveOut(Address /*object*/, const std::string* /*attribute*/, std::string_view /*reason*/)
    {
        return false;
    }
    /// For putting elements into words.
    values::Targets& targets() { return m_targets; }

protected:
    walk::Walk& walk() { return m_walk; }
    TypeUse typeOf(Bytes message, Address named = {});

    /// The parts of read(). The first gives all but the links, the attributes and the chunks.
    Object outlineOf(const format::ObjectContent& stored);
    static Link linkOf(const format::LinkMessage& stored);
    Attribute attributeOf(const format::AttributeMessage& stored);

private:
    Dataset datasetOf(const format::ObjectContent& stored);
    std::vector<ExternalPart> externalPartsOf(const format::ExternalFiles& stored);
    std::vector<Mapping> mappingsOf(const format::Layout& layout);
    void listChunks(const format::ObjectContent& stored, Array& array);
    void refuseFaults();

    walk::Walk m_walk;
    walk::ObjectWalk m_objectWalk{m_walk};
    values::StoredTargets m_targets{m_walk.reader()};
    /// By their own messages.
    std::unordered_map<std::string_view, std::shared_ptr<const Type>> m_types;
    /// Sequences within sequences can name the same bytes any number of times.
    std::uint64_t m_nestedBudget = format::cappedProduct(file().fileBytes(), 64);
};

/// The chunk must lie within the array's shape.
StoredChunk storedChunkOf(const index::ChunkRecord& record, const values::ChunkFormat& chunks, const Array& array,
                          const File& file);

} // namespace h5loupe::content
