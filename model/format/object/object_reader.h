#pragma once

#include "model/format/object/object_content.h"

namespace h5loupe::format
{

/// Reads one object after another, with the result of readObject(). Where a file has many objects, most headers repeat
/// the one before but for an address or a value, so only the messages that differ are decoded again.
class ObjectReader
{
public:
    explicit ObjectReader(SharedMessages& shared) : m_shared(shared) {}

    void read(const StructureRef& ref);
    /// The one read last. The caller may add faults and named types to it.
    ObjectContent& object() { return m_object; }

private:
    /// A message of the model: the last header that was decoded whole.
    struct Message {
        MessageHeader header;
        /// Offsets of its body in the header.
        std::size_t start = 0;
        std::size_t end = 0;
        /// Once it has differed, it is decoded for each header. So is every link.
        bool isReplaced = false;
    };

    void readWhole(const StructureRef& ref);
    bool mayServeAsModel() const;
    /// False if the header is unlike the model, or has any fault. The object then needs readWhole().
    bool readDifferences(const StructureRef& ref);
    bool decodeDifferences(HeaderChunk& chunk);

    SharedMessages& m_shared;
    ObjectContent m_object;
    /// Empty where there is no model.
    Bytes m_model;
    std::vector<Message> m_messages;
    std::size_t m_namedTypes = 0;
};

} // namespace h5loupe::format
