#include "model/format/heap/local_heap.h"

#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

/// The specification says all ones, but libhdf5 writes 1, and refuses the other.
constexpr std::uint64_t endOfFreeList = 1;

void followFreeList(LocalHeapData& heap, Widths widths)
{
    const std::uint64_t size = heap.block.bytes.size();
    for (std::uint64_t offset = heap.status.ref.context.position; offset != endOfFreeList;) {
        if (offset == allOnes)
            return heap.status.fail(FaultCode::OutOfRange, "its free list ends with all ones, and libhdf5 needs 1");
        Status ignored;
        Cursor cursor(heap.block.part(offset, allOnes), ignored, widths);
        const std::uint64_t next = cursor.numberOrAllOnes(widths.length, "next", "", "");
        const std::uint64_t blockSize = cursor.length("size", "");
        if (!cursor.ok() || blockSize == 0 || cappedSum(offset, blockSize) > size) {
            heap.status.fail(FaultCode::OutOfRange, fmt::format("its free block at offset {} does not fit its {}",
                                                                offset, countOf(size, "byte")));
            return;
        }
        if (!heap.freeBlocks.emplace(offset, blockSize).second) {
            heap.status.fail(FaultCode::Cycle, fmt::format("its free list returns to offset {}", offset));
            return;
        }
        offset = next;
    }
}

} // namespace

LocalHeapHeader readLocalHeapHeader(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    const Widths widths = reader.widths();
    LocalHeapHeader header{{ref}, {StructureKind::LocalHeapData, {}, {ref.context.owner, ref.address}}};
    const Block block =
        load(reader, header.status, {roundUpToEight(8U + 2U * widths.length + widths.address)}, recorder);
    Cursor cursor(block, header.status, widths, recorder);
    cursor.signature();
    if (const unsigned version = cursor.u8("version", "Always 0."); version != 0)
        cursor.flag(FaultCode::Signature, fmt::format("its version is {}, and must be 0", version));
    cursor.reserved(3);
    header.data.context.count = cursor.length("data_size", "The bytes set aside for names, free ones included.");
    header.data.context.position = cursor.numberOrAllOnes(widths.length, "first_free_block",
                                                          "Its offset in the data; 1 if there is none.", "all ones");
    header.data.address = cursor.address("data_address", "Where the names lie.");
    cursor.link(header.data);
    header.status.isReadable &= cursor.ok();
    return header;
}

LocalHeapData readLocalHeapData(Reader& reader, const StructureRef& ref, Recorder* recorder)
{
    LocalHeapData heap{{ref}};
    heap.block = load(reader, heap.status, {ref.context.count}, recorder);
    if (!heap.status.fault)
        followFreeList(heap, reader.widths());
    if (!recorder)
        return heap;
    heap.forEachText([&](std::uint64_t offset, std::string_view text) {
        recorder->add({"text",
                       fmt::format("offset {}", offset),
                       printable(text),
                       "A name, or the value of a soft link.",
                       {heap.block.location + offset, text.size() + 1}});
    });
    for (const auto& [offset, size] : heap.freeBlocks) {
        recorder->add({"free_block",
                       fmt::format("free block at {}", offset),
                       countOf(size, "byte"),
                       "Room for more names.",
                       {heap.block.location + offset, size}});
    }
    return heap;
}

LocalHeapData readLocalHeap(Reader& reader, Address heap)
{
    const LocalHeapHeader header = readLocalHeapHeader(reader, {StructureKind::LocalHeap, heap});
    return header.status.isReadable ? readLocalHeapData(reader, header.data) : LocalHeapData{header.status};
}

std::optional<std::string_view> LocalHeapData::textAt(std::uint64_t offset) const
{
    if (offset >= block.bytes.size())
        return std::nullopt;
    // The text before has ended, with its padding, so one overwritten stretch does not pass for many long names.
    if (offset >= 8 && textUpToZero(block.bytes.subspan(offset - 8, 8)).size() == 8)
        return std::nullopt;
    const std::string_view text = textUpToZero(block.bytes.subspan(offset));
    return offset + text.size() < block.bytes.size() ? std::optional(text) : std::nullopt;
}

void LocalHeapData::forEachText(const std::function<void(std::uint64_t, std::string_view)>& visit) const
{
    for (std::uint64_t offset = 0; offset < block.bytes.size();) {
        if (const auto free = freeBlocks.find(offset); free != freeBlocks.end()) {
            offset += free->second;
            continue;
        }
        const auto text = textAt(offset);
        if (!text)
            return;
        if (!text->empty())
            visit(offset, *text);
        offset = roundUpToEight(offset + text->size() + 1);
    }
}

} // namespace h5loupe::format
