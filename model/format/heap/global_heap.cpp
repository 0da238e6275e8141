#include "model/format/heap/global_heap.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <bitset>

namespace h5loupe::format
{
namespace
{

/// The collection and each object have headers of this size.
std::size_t globalHeaderBytes(Widths widths)
{
    return roundUpToEight(8U + widths.length);
}

Block decodeGlobalHeap(Reader& reader, Status& status, Recorder* recorder, const DescribeHeapObject& visit)
{
    const Widths widths = reader.widths();
    const std::size_t headerBytes = globalHeaderBytes(widths);
    const Block start = reader.read({status.ref.address, headerBytes});
    const bool isSigned = asText(start.bytes).starts_with("GCOL");
    const std::uint64_t size = isSigned ? littleEndian(start.part(8, widths.length).bytes) : usualGlobalHeapBytes;
    Block block = load(reader, status, {std::max<std::uint64_t>(size, headerBytes)}, recorder);
    if (!status.isReadable)
        return block;

    Cursor cursor(block, status, widths, recorder);
    cursor.signature();
    if (const unsigned version = cursor.u8("version", "Always 1."); version != 1)
        cursor.flag(FaultCode::Signature, fmt::format("its version is {}, and must be 1", version));
    cursor.reserved(3);
    if (cursor.length("collection_size", "The bytes of the whole collection.") < headerBytes)
        cursor.flag(FaultCode::OutOfRange, fmt::format("it claims {}, less than its header", countOf(size, "byte")));
    cursor.reserved(headerBytes - 8 - widths.length);

    std::bitset<1U << 16> isTaken;
    while (cursor.remaining() >= headerBytes) {
        const auto group = cursor.group("object", "One variable-length value.");
        const std::uint16_t index = cursor.u16("index", "The number that values name it by; 0 is the free space.");
        if (index != 0 && isTaken[index])
            cursor.flag(FaultCode::BTreeInvariant, fmt::format("it has two objects with the index {}", index));
        isTaken[index] = true;
        cursor.u16("reference_count", "Not kept up by libhdf5.");
        cursor.reserved(4);
        const std::uint64_t objectSize = cursor.length("size", "The bytes of the object.");
        // libhdf5 loops forever on free space of size 0.
        if (index == 0 ? objectSize < headerBytes || objectSize - (8U + widths.length) > cursor.remaining()
                       : cappedSum(objectSize, headerBytes - 8 - widths.length) > cursor.remaining()) {
            cursor.fail(FaultCode::OutOfRange, fmt::format("its object {} claims {}, with {} left", index,
                                                           countOf(objectSize, "byte"), cursor.remaining()));
            break;
        }
        cursor.reserved(headerBytes - 8 - widths.length);
        if (const std::uint64_t after = cursor.remaining() + headerBytes - objectSize;
            index == 0 && after > 0 && after < headerBytes)
            cursor.flag(FaultCode::OutOfRange, fmt::format("its free space ends {} early, which newer libhdf5 refuses",
                                                           countOf(after, "byte")));
        cursor.summarise(
            [&] { return index == 0 ? "free space" : fmt::format("{}: {}", index, countOf(objectSize, "byte")); });
        if (index == 0) {
            cursor.part(objectSize - headerBytes, "free_space").unused();
            continue;
        }
        Cursor object = cursor.part(objectSize, "object");
        if (visit)
            visit(object, index);
        object.bytes(object.remaining(), "data", "The value's bytes.");
        cursor.reserved(std::min<std::size_t>(roundUpToEight(objectSize) - objectSize, cursor.remaining()));
    }
    return block;
}

} // namespace

std::optional<std::uint64_t> globalHeapSize(Bytes start, Widths widths)
{
    if (start.size() < 8U + widths.length || !asText(start).starts_with(std::string_view("GCOL\1\0\0\0", 8)))
        return std::nullopt;
    const std::uint64_t size = littleEndian(start.subspan(8, widths.length));
    return size >= globalHeaderBytes(widths) ? std::optional(size) : std::nullopt;
}

Status checkGlobalHeap(Reader& reader, const StructureRef& ref, Recorder* recorder, const DescribeHeapObject& describe)
{
    Status status{ref};
    decodeGlobalHeap(reader, status, recorder, describe);
    return status;
}

GlobalHeap readGlobalHeap(Reader& reader, const StructureRef& ref)
{
    GlobalHeap heap{{ref}};
    const Block block = decodeGlobalHeap(reader, heap.status, nullptr, [&](Cursor& object, std::uint32_t index) {
        heap.objects[index] = {{}, object.rest(), object.here()};
    });
    for (auto& entry : heap.objects)
        entry.second.storage = block.storage;
    return heap;
}

VariableValue decodeVariableValue(Bytes element, Widths widths)
{
    Status ignored;
    Cursor cursor(element, {}, ignored, widths);
    VariableValue value{cursor.u32("", ""), cursor.address("", ""), cursor.u32("", "")};
    if (value.heap == Address{0})
        value.heap = {};
    return value;
}

} // namespace h5loupe::format
