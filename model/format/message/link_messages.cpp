#include "model/format/message/link_messages.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

constexpr std::uint8_t externalLinkType = 64;

void decodeLinkValue(Cursor& cursor, LinkMessage& link, std::uint8_t type)
{
    if (type == 0) {
        link.target = cursor.address("object_address", "The header of the object that the link names.");
        cursor.link({StructureKind::ObjectHeader, link.target, {.owner = link.target}});
        return;
    }
    const std::uint16_t size = cursor.u16("value_length", "The bytes of the link's value.");
    link.type = type;
    link.value = cursor.rest().first(std::min<std::size_t>(size, cursor.remaining()));
    if (type == 1) {
        if (size == 0)
            cursor.flag(FaultCode::OutOfRange, "a soft link has an empty path");
        link.kind = LinkKind::Soft;
        link.path = cursor.text(size, "path", "The path that the link stands for.");
    } else if (type == externalLinkType) {
        link.kind = LinkKind::External;
        Cursor value = cursor.part(size, "value");
        if (const unsigned found = value.u8("version_and_flags", "Always 0."); found != 0)
            value.flag(FaultCode::Unsupported,
                       fmt::format("an external link has the version and flags {:#04x}", found));
        link.file = value.terminatedText("file", "The file that holds the object.");
        link.path = value.terminatedText("path", "The object's path in that file.");
    } else {
        link.kind = LinkKind::UserDefined;
        cursor.bytes(size, "value", "Only the program that wrote it knows its meaning.");
    }
}

DenseStorage decodeDenseStorage(Cursor& cursor, std::size_t orderWidth)
{
    cursor.version(0, 0);
    const std::uint32_t flags =
        cursor.knownFlags("Whether the order of creation is kept.", {"order tracked", "order indexed"});
    if ((flags & 1) != 0 &&
        cursor.number(orderWidth, "next_creation_index", "The number that the next one created will get.") >> 63 != 0)
        cursor.flag(FaultCode::OutOfRange, "its next link would get a negative place in the order of creation");
    DenseStorage dense{.ordering = orderingOf(flags)};
    dense.heap = cursor.pointer(StructureKind::FractalHeapHeader, "heap_address",
                                "The heap that holds them; undefined while they fit in the header.");
    dense.nameIndex =
        cursor.pointer(StructureKind::BTree2Header, "name_index_address", "The tree that finds one by name.");
    // Without the heap, libhdf5 lists nothing and gives no error.
    if (dense.heap.isDefined() != dense.nameIndex.isDefined())
        cursor.flag(FaultCode::OutOfRange, "its dense storage has only one of a heap and a name index");
    if ((flags & 2) != 0) {
        dense.orderIndex = cursor.pointer(StructureKind::BTree2Header, "creation_order_index_address",
                                          "The tree that lists them in order of creation.");
    }
    cursor.summarise([&] { return dense.heap.isDefined() ? "dense storage" : "compact storage"; });
    return dense;
}

} // namespace

std::string LinkMessage::destination() const
{
    return kind == LinkKind::External ? fmt::format("{}:{}", file, path) : std::string(path);
}

LinkMessage decodeLink(Cursor& cursor)
{
    cursor.version(1, 1);
    const std::uint32_t flags = cursor.flags(1, "flags", "Says which fields follow, and how wide the name's length is.",
                                             {nullptr, nullptr, "creation order", "link type", "character set"});
    const std::uint8_t type = (flags & 8) != 0 ? cursor.choice("link_type", "64 is external.", {"hard", "soft"}) : 0;
    if (flags > 0x1f || (type > 1 && type < externalLinkType))
        cursor.fail(FaultCode::Unsupported, fmt::format("a link has flags {:#x} and type {}", flags, type));
    const std::uint64_t order =
        (flags & 4) != 0 ? cursor.number(8, "creation_order", "The link's place in the order of creation.") : 0;
    const std::uint8_t characterSet =
        (flags & 0x10) != 0 ? cursor.choice("character_set", "The encoding of the name.", {"ASCII", "UTF-8"}) : 0;
    if (characterSet > 1)
        cursor.flag(FaultCode::OutOfRange, "a link's name is neither ASCII nor UTF-8");
    const std::uint64_t length = cursor.number(std::size_t{1} << (flags & 3), "name_length", "The bytes of the name.");
    if (length == 0)
        cursor.fail(FaultCode::OutOfRange, "a link has an empty name");

    LinkMessage link;
    link.name = cursor.text(length, "name", "The link's name in its group.");
    link.isUtf8 = characterSet == 1;
    link.order = order;
    if (link.name.empty() || link.name.find('/') != std::string_view::npos)
        cursor.flag(FaultCode::OutOfRange,
                    fmt::format("a link has the name \"{}\", which no path can hold", printable(link.name)));
    decodeLinkValue(cursor, link, type);
    cursor.summarise([&] { return printable(link.name); });
    return link;
}

DenseStorage decodeLinkInfo(Cursor& cursor)
{
    return decodeDenseStorage(cursor, 8);
}

DenseStorage decodeAttributeInfo(Cursor& cursor)
{
    return decodeDenseStorage(cursor, 2);
}

void decodeGroupInfo(Cursor& cursor)
{
    cursor.version(0, 0);
    const std::uint32_t flags = cursor.knownFlags("Says which fields follow.", {"thresholds", "estimates"});
    if ((flags & 1) != 0) {
        cursor.u16("most_compact_links", "With more links than this, they move to a heap.");
        cursor.u16("fewest_dense_links", "With fewer links than this, they move back to the header.");
    }
    if ((flags & 2) != 0) {
        cursor.u16("estimated_links", "The writer's guess, used to size the header.");
        cursor.u16("estimated_name_length", "The writer's guess, used to size the header.");
    }
}

} // namespace h5loupe::format
