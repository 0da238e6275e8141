#include "model/scan/find_again.h"

#include "model/browse/inspection.h"
#include "model/walk/object_walk.h"

namespace h5loupe::scan
{
namespace
{

class StructureSeeker : public walk::WalkListener
{
public:
    explicit StructureSeeker(const StructureRef& sought) : m_sought(sought) {}

    void onStructure(const StructureRef& ref, std::uint64_t /*size*/, bool /*isDoubtful*/) override
    {
        if (found || !ref.isSameStructure(m_sought))
            return;
        found = ref;
        enough.request_stop();
    }

    std::optional<StructureRef> found;
    std::stop_source enough;

private:
    StructureRef m_sought;
};

std::optional<StructureRef> findByWalking(const File& file, const StructureRef& ref, const std::stop_token& stop)
{
    StructureSeeker seeker(ref);
    const std::stop_callback passOn(stop, [&] { seeker.enough.request_stop(); });
    const Address owner = ref.context.owner;
    if (ref.kind == StructureKind::Chunk) {
        const auto visit = [&](const browse::ChunkInfo& chunk) {
            seeker.onStructure({ref.kind, chunk.bytes.start, {.owner = owner, .count = chunk.bytes.size}}, 0, false);
        };
        browse::forEachChunk(file, owner, visit, seeker.enough.get_token());
        return seeker.found;
    }
    walk::Walk walk(file, seeker.enough.get_token(), &seeker);
    if (owner.isDefined()) {
        walk::ObjectWalk objects(walk);
        objects.open(owner);
        objects.walkAll([](const walk::FoundChunk&) {});
    } else {
        walk::walkFileStructures(walk);
    }
    return seeker.found;
}

} // namespace

std::optional<StructureRef> findAgain(const File& file, const Scan* currentScan, const StructureRef& ref,
                                      const std::stop_token& stop)
{
    const auto ifSo = [&](bool isThere) { return isThere ? std::optional(ref) : std::nullopt; };
    switch (ref.kind) {
    case StructureKind::Superblock:
        return ref;
    case StructureKind::ObjectHeader:
    case StructureKind::GlobalHeap: {
        const std::optional<format::Fault> fault = browse::inspect(file, ref).fault;
        return ifSo(!fault || fault->code == format::FaultCode::Checksum);
    }
    case StructureKind::FreeSpace:
    case StructureKind::Unaccounted: {
        const Extent* extent = currentScan != nullptr ? currentScan->extentAt(ref.address) : nullptr;
        return ifSo(extent != nullptr && extent->kind == ref.kind &&
                    extent->bytes == format::ByteRange{ref.address, ref.context.count});
    }
    default:
        return findByWalking(file, ref, stop);
    }
}

} // namespace h5loupe::scan
