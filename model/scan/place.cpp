#include "model/scan/place.h"

#include "model/base/enum_table.h"
#include "model/base/text.h"
#include "model/browse/typed_path.h"
#include "model/format/core/signature.h"
#include "model/walk/object_walk.h"

#include <fmt/format.h>

#include <charconv>

namespace h5loupe::scan
{
namespace
{

class StructureFinder : public walk::WalkListener
{
public:
    StructureFinder(StructureKind kind, Address address) : m_kind(kind), m_address(address) {}

    void onStructure(const StructureRef& ref, std::uint64_t size, bool /*isDoubtful*/) override
    {
        // Of two that overlap, the one that starts later is the one out of place.
        if (ref.kind == m_kind && ByteRange{ref.address, size}.contains(m_address) &&
            (!found || ref.address > found->address))
            found = ref;
    }

    std::optional<StructureRef> found;

private:
    StructureKind m_kind;
    Address m_address;
};

std::optional<StructureRef> recogniseStart(const File& file, Address address)
{
    format::Reader reader(file);
    if (address == Address{0})
        return file.superblock().status.ref;
    const format::Block start = reader.read({address, 4});
    if (const auto kind = format::kindWithSignature(start.bytes)) {
        if (kind == StructureKind::ObjectHeader)
            return objectHeaderRef(address);
        // The other kinds cannot be decoded without their ancestors.
        if (isAnyOf(*kind, StructureKind::BTree2Header, StructureKind::ExtensibleArrayHeader,
                    StructureKind::FixedArrayHeader, StructureKind::LocalHeap, StructureKind::FractalHeapHeader,
                    StructureKind::FreeSpaceHeader, StructureKind::GlobalHeap))
            return StructureRef{*kind, address};
    }
    format::SharedMessages shared(reader);
    if (format::asText(start.bytes).starts_with('\1') &&
        kindOf(readObject(shared, objectHeaderRef(address))) != ObjectKind::Unknown)
        return objectHeaderRef(address);
    return std::nullopt;
}

std::optional<Address> parseAddress(std::string_view text)
{
    const bool isHex = text.starts_with("0x") || text.starts_with("0X");
    std::string digits(text.substr(isHex ? 2 : 0));
    std::erase_if(digits, [](char character) { return character == ',' || character == '_'; });
    Address address;
    const auto [end, error] =
        std::from_chars(digits.data(), digits.data() + digits.size(), address.value, isHex ? 16 : 10);
    if (digits.empty() || end != digits.data() + digits.size())
        return std::nullopt;
    return error == std::errc() ? address : Address{format::allOnes - 1};
}

} // namespace

StructureRef findStructure(const File& file, const Scan& scan, const Extent& extent, Address address,
                           const std::stop_token& stop)
{
    const Address owner = extent.owner == ObjectIndex::None ? Address() : scan.at(extent.owner).address;
    const StructureRef plain{extent.kind, extent.bytes.start, {.owner = owner, .count = extent.bytes.size}};
    if (isAnyOf(extent.kind, StructureKind::FreeSpace, StructureKind::Unaccounted, StructureKind::GlobalHeap))
        return plain;
    if (extent.kind == StructureKind::ObjectHeader && owner.isDefined())
        return objectHeaderRef(owner);

    StructureFinder finder(extent.kind, address);
    walk::Walk walk(file, stop, &finder);
    if (!owner.isDefined()) {
        walk::walkFileStructures(walk);
        return finder.found.value_or(plain);
    }
    walk::ObjectWalk objects(walk);
    const format::ObjectContent& object = objects.open(owner);
    objects.walkAll([&](const walk::FoundChunk& run) {
        if (!run.bytes.contains(address))
            return;
        walk::forEachChunkIn(run, index::ChunkGrid(object), {address, 1}, [&](const walk::FoundChunk& chunk) {
            finder.onStructure(chunk.ref(owner), chunk.bytes.size, false);
        });
    });
    return finder.found.value_or(plain);
}

Result<browse::Place> resolveAddress(const File& file, const Scan* scan, Address address, const std::stop_token& stop)
{
    if (const Extent* extent = scan ? scan->extentAt(address) : nullptr) {
        const StructureRef ref = findStructure(file, *scan, *extent, address, stop);
        if (ref.kind != StructureKind::Unaccounted)
            return browse::Place{ref, ref.address == address ? ByteRange() : ByteRange{address, 1}};
        // A structure that damage has cut off may still start here.
        return browse::Place{recogniseStart(file, address).value_or(ref), {address, 1}};
    }
    if (address >= file.end())
        return fail(fmt::format("That address lies past the end of the file, which is at {}.", toText(file.end())));
    if (const auto ref = recogniseStart(file, address))
        return browse::Place{*ref};
    return fail(fmt::format("What lies at {} is known only once the scan has finished.", toText(address)));
}

Result<browse::Place> resolvePlace(const File& file, const Scan* scan, std::string_view text,
                                   const std::stop_token& stop)
{
    const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    const std::string_view trimmed =
        text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - std::min(first, text.size()));
    if (const auto address = parseAddress(trimmed))
        return resolveAddress(file, scan, *address, stop);
    Result<browse::FoundPath> found = browse::resolveTypedPath(file, text);
    if (!found && trimmed != text)
        found = browse::resolveTypedPath(file, trimmed);
    return found.map([](const browse::FoundPath& each) { return browse::Place{objectHeaderRef(each.object)}; });
}

} // namespace h5loupe::scan
