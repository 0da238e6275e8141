#include "model/format/message/message_type.h"

#include "model/base/enum_table.h"

#include <array>

namespace h5loupe::format
{
namespace
{

constexpr bool canBeShared = true;

constexpr std::array<MessageInfo, 25> messageTable{{
    {MessageType::Nil, "nil", "Unused room in the header."},
    {MessageType::Dataspace, "dataspace", "The shape of the dataset.", canBeShared},
    {MessageType::LinkInfo, "link_info", "Where a new-style group keeps its links."},
    {MessageType::Datatype, "datatype", "The type of each element.", canBeShared},
    {MessageType::OldFillValue, "old_fill_value", "The value of unwritten elements, for libraries before 1.6.",
     canBeShared},
    {MessageType::FillValue, "fill_value", "The value of unwritten elements, and when it is written.", canBeShared},
    {MessageType::Link, "link", "One member of the group."},
    {MessageType::ExternalFiles, "external_files", "The files that hold the values instead of this one."},
    {MessageType::Layout, "layout", "How and where the values are stored."},
    {MessageType::Bogus, "bogus", "A message that libhdf5 uses to test itself.", canBeShared},
    {MessageType::GroupInfo, "group_info", "The group's settings for storing links."},
    {MessageType::FilterPipeline, "filter_pipeline",
     "The filters, such as compression, that stored bytes went through.", canBeShared},
    {MessageType::Attribute, "attribute", "A small named value attached to the object.", canBeShared},
    {MessageType::Comment, "comment", "A remark on the object."},
    {MessageType::OldModificationTime, "old_modification_time", "When the object was last changed, as text."},
    {MessageType::SharedMessageTable, "shared_message_table", "Where the file lists the messages that objects share."},
    {MessageType::Continuation, "continuation", "Where the header goes on."},
    {MessageType::SymbolTable, "symbol_table", "Where an old-style group keeps its links."},
    {MessageType::ModificationTime, "modification_time", "When the object was last changed."},
    {MessageType::FanOuts, {"btree_k_values", "B-tree K values"}, "The sizes of this file's v1 B-tree nodes."},
    {MessageType::DriverInfo, "driver_info", "How the data is spread over files."},
    {MessageType::AttributeInfo, "attribute_info", "Where the object keeps its attributes."},
    {MessageType::ReferenceCount, "reference_count", "The number of hard links to the object."},
    {MessageType::FileSpaceInfo, "file_space_info", "How the file allocates and reuses space."},
    {MessageType::CacheImage, "cache_image", "Where the saved metadata cache lies."},
}};
static_assert(isIndexedBy(messageTable, &MessageInfo::type));

} // namespace

const MessageInfo& infoOf(MessageType type)
{
    static constexpr MessageInfo unknown{{}, "unknown", "A type that the specification does not list.", canBeShared};
    const auto index = static_cast<std::size_t>(type);
    return index < messageTable.size() ? messageTable[index] : unknown;
}

} // namespace h5loupe::format
