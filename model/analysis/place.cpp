#include "model/analysis/index_tree.h"
#include "model/analysis/walk/object_walk.h"
#include "model/base/text.h"

#include <fmt/format.h>

#include <charconv>

namespace h5loupe::analysis
{
namespace
{

class StructureFinder : public WalkListener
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
    const std::string signature(format::asText(reader.read({address, 4}).bytes));
    for (const StructureKind kind :
         {StructureKind::BTree2Header, StructureKind::ExtensibleArrayHeader, StructureKind::FixedArrayHeader,
          StructureKind::LocalHeap, StructureKind::FractalHeapHeader, StructureKind::FreeSpaceHeader,
          StructureKind::GlobalHeap}) {
        if (signature == infoOf(kind).signature)
            return StructureRef{kind, address};
    }
    format::SharedMessages shared(reader);
    if (signature == "OHDR" ||
        (signature.starts_with('\1') && kindOf(readObject(shared, objectHeaderRef(address))) != ObjectKind::Unknown))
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

struct Step {
    Address target;
    /// Set for a soft link.
    std::optional<std::string> path;
};

Result<Step> followName(const File& file, Address group, std::string_view name)
{
    for (const ObjectPart& part : partsOf(file, group)) {
        if (!part.role.starts_with("link name index"))
            continue;
        if (const auto lookup = lookUp(file, part.ref, name); lookup && lookup->target)
            return Step{lookup->target->address};
    }
    // Soft links, small groups, and links that only the heap still has.
    Result<Step> step = fail(fmt::format("there is no \"{}\"", printable(name)));
    Walk walk(file, {});
    ObjectWalk objects(walk);
    objects.open(group);
    objects.walkLinks([&](const FoundLink& link) {
        if (link.message.name != name)
            return;
        if (link.message.kind == LinkKind::Hard)
            step = Step{link.message.target};
        else if (link.message.kind == LinkKind::Soft)
            step = Step{{}, std::string(link.message.path)};
        else
            step = fail(fmt::format("\"{}\" leads out of the file ({}), and is not followed", printable(name),
                                    printable(link.message.destination())));
    });
    return step;
}

Result<Address> followPath(const File& file, Address start, std::string_view path, unsigned& softLinks)
{
    Address object = path.starts_with('/') ? file.superblock().root : start;
    for (std::size_t first = 0, end = 0; first < path.size(); first = end + 1) {
        end = std::min(path.find('/', first), path.size());
        const std::string_view name = path.substr(first, end - first);
        if (name.empty() || name == ".")
            continue;
        const Result<Step> step = followName(file, object, name);
        if (!step)
            return tl::unexpected(step.error());
        if (step->path && ++softLinks > format::limits::softLinks)
            return fail(fmt::format("its soft links go on for more than {} steps", format::limits::softLinks));
        const Result<Address> next = step->path ? followPath(file, object, *step->path, softLinks) : step->target;
        if (!next)
            return next;
        object = *next;
    }
    return object;
}

} // namespace

StructureRef findStructure(const File& file, const Scan& scan, const Extent& extent, Address address,
                           const std::stop_token& stop)
{
    const Address owner = extent.owner == ObjectIndex::None ? Address() : scan.at(extent.owner).address;
    const StructureRef plain{extent.kind, extent.bytes.start, {.owner = owner, .count = extent.bytes.size}};
    if (extent.kind >= StructureKind::FreeSpace || extent.kind == StructureKind::GlobalHeap)
        return plain;
    if (extent.kind == StructureKind::ObjectHeader && owner.isDefined())
        return objectHeaderRef(owner);

    StructureFinder finder(extent.kind, address);
    Walk walk(file, stop, &finder);
    if (!owner.isDefined()) {
        walkFileStructures(walk);
        return finder.found.value_or(plain);
    }
    ObjectWalk objects(walk);
    const format::ObjectContent& object = objects.open(owner);
    objects.walkAll([&](const FoundChunk& run) {
        if (!run.bytes.contains(address))
            return;
        forEachChunkIn(run, ChunkGrid(object), {address, 1}, [&](const FoundChunk& chunk) {
            finder.onStructure({StructureKind::Chunk, chunk.bytes.start, {.owner = owner, .count = chunk.bytes.size}},
                               chunk.bytes.size, false);
        });
    });
    return finder.found.value_or(plain);
}

Result<Place> resolveAddress(const File& file, const Scan* scan, Address address, const std::stop_token& stop)
{
    if (const Extent* extent = scan ? scan->extentAt(address) : nullptr) {
        const StructureRef ref = findStructure(file, *scan, *extent, address, stop);
        if (ref.kind != StructureKind::Unaccounted)
            return Place{ref, ref.address == address ? ByteRange() : ByteRange{address, 1}};
        // A structure that damage has cut off may still start here.
        return Place{recogniseStart(file, address).value_or(ref), {address, 1}};
    }
    if (address >= file.end())
        return fail(fmt::format("That address lies past the end of the file, which is at {}.", toText(file.end())));
    if (const auto ref = recogniseStart(file, address))
        return Place{*ref};
    return fail(fmt::format("What lies at {} is known only once the scan has finished.", toText(address)));
}

Result<Address> resolvePath(const File& file, std::string_view path)
{
    unsigned softLinks = 0;
    const Result<Address> object = followPath(file, file.superblock().root, path, softLinks);
    return object ? object : fail(fmt::format("Cannot find {}: {}.", printable(path), object.error().message));
}

Result<Place> resolvePlace(const File& file, const Scan* scan, std::string_view text, const std::stop_token& stop)
{
    const std::size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
    const std::string_view trimmed =
        text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - std::min(first, text.size()));
    if (const auto address = parseAddress(trimmed))
        return resolveAddress(file, scan, *address, stop);
    Result<Address> object = resolvePath(file, text);
    if (!object && trimmed != text)
        object = resolvePath(file, trimmed);
    return object.map([](Address header) { return Place{objectHeaderRef(header)}; });
}

} // namespace h5loupe::analysis
