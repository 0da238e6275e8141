#include "model/format/file/cache_image.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{

CacheImage readCacheImage(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    CacheImage image{.status = {ref}};
    const Block block = load(reader, image.status, Framing::endingInChecksum(ref.context.count), recorder);
    if (!image.status.isReadable)
        return image;
    Cursor cursor(block, image.status, reader.widths(), recorder);
    cursor.signature();
    cursor.version(0, 0);
    cursor.flags(1, "flags", "Says what else the image holds.", {"resize status"});
    cursor.length("image_length", "The bytes of the image that are in use.");
    const std::uint32_t count = cursor.u32("entry_count", "The number of blocks in the image.");
    for (std::uint32_t index = 0; index < count && cursor.ok(); ++index) {
        const auto entry = cursor.group("entry", "One block, as the cache held it.", index);
        cursor.u8("type", "The cache's number for this kind of block.");
        cursor.flags(1, "flags", "The block's state in the cache.",
                     {"dirty", "in the LRU list", "flush dependency parent", "flush dependency child"});
        cursor.u8("ring", "The block's place in the order of flushing.");
        cursor.u8("age", "How many images the block has sat in without being used.");
        cursor.u16("children", "Blocks that must be flushed before this one.");
        cursor.u16("dirty_children", "Those of them that were changed.");
        const std::uint16_t parents = cursor.u16("parents", "Blocks that must be flushed after this one.");
        cursor.u32({"lru_rank", "LRU rank"}, "The block's place in the list of recently used blocks.");
        const Address address = cursor.address("address", "Where the block belongs in the file.");
        const std::uint64_t size = cursor.length("length", "The size of the block.");
        for (unsigned parent = 0; parent < parents && cursor.ok(); ++parent)
            cursor.address("parent_address", "A block that must be flushed after this one.");
        const Address place = cursor.here();
        const Bytes content = cursor.bytes(size, "block", "The block's bytes.");
        if (cursor.ok() && address.isDefined())
            image.blocks[address] = {place, size};
        cursor.summarise([&] { return fmt::format("{} for {}", countOf(content.size(), "byte"), toText(address)); });
    }
    if (cursor.remaining() >= 4) {
        cursor.reserved(cursor.remaining() - 4);
        cursor.checksum();
    }
    return image;
}

} // namespace h5loupe::format
