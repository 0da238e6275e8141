#include "model/format/file/cache_image.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

/// Ring 1 holds all but the file's free-space managers, which have the next two. No later ring is saved.
bool mayLieInRing(std::uint8_t type, std::uint8_t ring)
{
    constexpr std::uint8_t freeSpaceHeader = 13;
    constexpr std::uint8_t freeSpaceSections = 14;
    return ring >= 1 && ring <= (type == freeSpaceHeader || type == freeSpaceSections ? 3 : 1);
}

void decodeEntryState(Cursor& cursor, std::uint32_t index)
{
    constexpr std::uint8_t typeCount = 30;
    constexpr std::uint8_t oldestAge = 100;
    const auto flag = [&](const std::string& clause) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("its entry {} {}", index, clause));
    };
    const std::uint8_t type = cursor.u8("type", "The cache's number for this kind of block.");
    if (type >= typeCount)
        flag(fmt::format("has the unknown type {}", type));
    const std::uint32_t flags =
        cursor.flags(1, "flags", "The block's state in the cache.",
                     {"dirty", "in the LRU list", "flush dependency parent", "flush dependency child"});
    if (const std::uint8_t ring = cursor.u8("ring", "The block's place in the order of flushing.");
        !mayLieInRing(type, ring))
        flag(fmt::format("of type {} cannot lie in ring {}", type, ring));
    if (const std::uint8_t age = cursor.u8("age", "How many images the block has sat in without being used.");
        age > oldestAge)
        flag(fmt::format("has age {}, and the most is {}", age, oldestAge));
    const std::uint16_t children = cursor.u16("children", "Blocks that must be flushed before this one.");
    if (const bool isParent = (flags & 4) != 0; isParent != (children > 0))
        flag(fmt::format("is marked as {} parent, and has {} children", isParent ? "a" : "no", children));
    cursor.u16("dirty_children", "Those of them that were changed.");
}

void decodeEntryBlock(Cursor& cursor, std::uint32_t index, CacheImage& image)
{
    const std::uint16_t parents = cursor.u16("parents", "Blocks that must be flushed after this one.");
    cursor.u32({"lru_rank", "LRU rank"}, "The block's place in the list of recently used blocks.");
    const Address address = cursor.address("address", "Where the block belongs in the file.");
    if (!address.isDefined() || image.blocks.contains(address))
        cursor.flag(FaultCode::OutOfRange, fmt::format("its entry {} has no address of its own", index));
    const std::uint64_t size = cursor.length("length", "The size of the block.");
    for (unsigned number = 0; number < parents && cursor.ok(); ++number) {
        const Address parent = cursor.address("parent_address", "A block that must be flushed after this one.");
        if (!image.blocks.contains(parent))
            cursor.flag(FaultCode::OutOfRange,
                        phrase("its entry {} has a parent at {}, and no earlier entry is there", index, parent));
    }
    const Address place = cursor.here();
    const Bytes content = cursor.bytes(size, "block", "The block's bytes.");
    if (cursor.ok() && address.isDefined())
        image.blocks[address] = {place, size};
    cursor.summarise([&] { return fmt::format("{} for {}", countOf(content.size(), "byte"), toText(address)); });
}

} // namespace

CacheImage readCacheImage(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    CacheImage image{.status = {ref}};
    const Block block = load(reader, image.status, Framing::endingInChecksum(ref.context.count), recorder);
    if (!image.status.isReadable)
        return image;
    Cursor cursor(block, image.status, reader.widths(), recorder);
    cursor.signature();
    cursor.version(0, 0);
    if ((cursor.flags(1, "flags", "Says what else the image holds.", {"resize status"}) & 1) != 0)
        cursor.flag(FaultCode::Unsupported, "it holds a resize status, which no library reads");
    if (const std::uint64_t length = cursor.length("image_length", "The bytes of the image that are in use.");
        length != ref.context.count) {
        cursor.flag(FaultCode::OutOfRange, fmt::format("it claims {}, and its message {}", countOf(length, "byte"),
                                                       formatCount(ref.context.count)));
    }
    const std::uint32_t count = cursor.u32("entry_count", "The number of blocks in the image.");
    for (std::uint32_t index = 0; index < count && cursor.ok(); ++index) {
        const auto entry = cursor.group("entry", "One block, as the cache held it.", index);
        decodeEntryState(cursor, index);
        decodeEntryBlock(cursor, index, image);
    }
    if (cursor.remaining() >= 4) {
        cursor.reserved(cursor.remaining() - 4);
        cursor.checksum();
    }
    return image;
}

} // namespace h5loupe::format
