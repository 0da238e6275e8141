#include "model/format/heap/free_space.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

void decodeSection(Cursor& cursor, const FreeSpaceHeader& header, std::uint64_t size, FreeSpaceSections& list)
{
    const auto group = cursor.group("section", "One free range.");
    const std::size_t offsetBytes = divideUp(header.offsetBits, 8);
    const std::uint64_t offset =
        cursor.number(offsetBytes, "offset", "Its address in the file, or offset in the heap.");
    if (header.managesFile)
        cursor.link({StructureKind::FreeSpace, {offset}, {.count = size}});
    const std::uint8_t type =
        header.managesFile ? cursor.choice("type", "Paged files tell small from large.", {"simple", "small", "large"})
                           : cursor.choice("type", "Within a direct block, or blocks not yet made.",
                                           {"single", "first row", "normal row", "indirect"});
    if (!header.managesFile && (type == 1 || type == 3)) {
        cursor.number(offsetBytes, "indirect_block_offset", "The heap offset of the block that has the empty slots.");
        cursor.u16("row", "The row of the first empty slot.");
        cursor.u16("column", "The column of the first empty slot.");
        cursor.u16("slots", "The number of empty slots.");
    } else if (cursor.ok()) {
        list.sections[offset] = size;
    }
    cursor.summarise([&] { return toText(Address{offset}); });
}

void decodeSets(Cursor& cursor, const FreeSpaceHeader& header, std::size_t sizeBytes, FreeSpaceSections& list)
{
    for (std::uint64_t seen = 0; seen < header.sections && cursor.ok();) {
        const auto group = cursor.group("set", "The sections of one size.");
        const std::uint64_t count = cursor.number(bytesToHold(header.sections), "count", "The number of sections.");
        const std::uint64_t size = cursor.number(sizeBytes, "size", "The bytes of each.");
        for (std::uint64_t index = 0; index < count && cursor.ok(); ++index, ++seen)
            decodeSection(cursor, header, size, list);
        cursor.summarise([&] { return fmt::format("{} of {}", countOf(count, "section"), countOf(size, "byte")); });
    }
}

/// Before 1.8.0, libhdf5 gave a heap's sizes of up to 64 KiB two bytes instead of three. No version number says so.
std::size_t sectionSizeBytes(const Cursor& sets, const FreeSpaceHeader& header)
{
    const auto fillsList = [&](std::size_t sizeBytes) {
        FreeSpaceSections trial;
        Cursor cursor(sets.rest(), {}, trial.status, sets.widths());
        decodeSets(cursor, header, sizeBytes, trial);
        return cursor.ok() && cursor.remaining() == 0;
    };
    const std::size_t usual = bytesToHold(header.largestSection);
    return !header.managesFile && usual > 1 && !fillsList(usual) && fillsList(usual - 1) ? usual - 1 : usual;
}

} // namespace

FreeSpaceHeader readFreeSpaceHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    FreeSpaceHeader header{{ref}};
    const Block block =
        load(reader, header.status, Framing::endingInChecksum(18U + 7U * widths.length + widths.address), recorder);
    Cursor cursor(block, header.status, widths, recorder);
    cursor.signature();
    cursor.version(0, 0);
    header.managesFile = cursor.choice("client", "Whose free space this is.", {"fractal heap", "file"}) == 1;
    cursor.length("total_space", "The free bytes in all sections.");
    cursor.length("total_sections", "The number of sections.");
    header.sections = cursor.length("stored_sections", "Those that are in the list.");
    cursor.length("unstored_sections", "Those that follow from the others.");
    cursor.u16("section_classes", "The number of section types.");
    cursor.u16("shrink_percent", "How empty the list gets before it is made smaller.");
    cursor.u16("expand_percent", "By how much the list is made larger.");
    header.offsetBits = cursor.u16("offset_bits", "The bits of a section's offset.");
    header.largestSection = cursor.length("largest_section", "No section can be larger.");
    // For the file, libhdf5 sizes the list's fields by the largest address, and then stores it cut to a length's width.
    if (header.managesFile && widths.length < 8 && header.offsetBits > 8 * widths.length)
        header.largestSection = allOnes >> (64 - std::min<unsigned>(header.offsetBits, 64));
    const StructureRef list{StructureKind::FreeSpaceSections,
                            cursor.address("list_address", "Where the sections are listed."),
                            {ref.context.owner, ref.address}};
    cursor.link(list);
    header.listBytes = cursor.length("list_size", "The bytes of the list that are in use.");
    header.allocatedListBytes = cursor.length("allocated_list_size", "The bytes set aside for the list.");
    cursor.checksum();
    header.status.isReadable &= cursor.ok();
    if (header.status.isReadable && list.address.isDefined())
        header.list = list;
    return header;
}

FreeSpaceSections readFreeSpaceSections(Reader& reader, const FreeSpaceHeader& header, const StructureRef& ref,
                                        Recorder* recorder)
{
    FreeSpaceSections list{{ref}};
    const std::uint64_t used = std::max<std::uint64_t>(header.listBytes, 9U + reader.widths().address);
    const Block block = load(reader, list.status, {std::max(used, header.allocatedListBytes), used - 4}, recorder);
    if (!list.status.isReadable)
        return list;
    Cursor whole(block, list.status, reader.widths(), recorder);
    Cursor cursor = whole.part(used - 4, "sections");
    cursor.signature();
    cursor.version(0, 0);
    const Address owner =
        cursor.pointer(StructureKind::FreeSpaceHeader, "header_address", "The manager that it belongs to.");
    if (owner != header.status.ref.address)
        cursor.flag(FaultCode::BTreeInvariant, phrase("it belongs to the manager at {}", owner));
    decodeSets(cursor, header, sectionSizeBytes(cursor, header), list);
    cursor.unused();
    whole.checksum();
    whole.unused();
    return list;
}

} // namespace h5loupe::format
