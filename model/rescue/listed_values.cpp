#include "model/rescue/listed_values.h"

namespace h5loupe::rescue
{

void listContiguous(const Scene& scene, const format::Layout& layout, content::Array& array, Entry& entry)
{
    const Address end = scene.file.end();
    if (array.valueBytes() > 0 &&
        (layout.address.isDefined() ? layout.address + array.valueBytes() > end : scene.isUnfinished))
        entry.lose(layout.address.isDefined() ? Harm::Cut : Harm::NeverStored).coversAbsentChunks = true;
    if (layout.address < end)
        array.listStretches(layout.address.value + scene.file.userBlockBytes(), end.value - layout.address.value);
}

bool listIndexedChunks(const Scene& scene, walk::Walk& walk, const format::ObjectContent& stored, content::Array& array,
                       Entry& entry, std::vector<Lead>& leads)
{
    const ChunkPlacer placer(scene.file, stored, array);
    bool hasLastChunk = array.tiling.chunks() == 0;
    const walk::VisitChunk take = [&](const walk::FoundChunk& chunk) {
        // What lies before a cut is as it was written.
        const bool isTrusted = !chunk.damage || chunk.damage->fault.code == FaultCode::Truncated;
        const bool isWithin = placer.grid().contains(chunk.offset);
        if (isTrusted && isWithin && placer.allows(chunk))
            array.chunks.push_back(placer.place(chunk));
        else if (isTrusted && isWithin)
            entry.lose(chunk.bytes.end() > scene.file.end() ? Harm::Cut : Harm::BadChunks)
                .chunks.push_back(array.tiling.numberAt(chunk.offset));
        else if (isTrusted && placer.allows(chunk))
            leads.push_back(Lead::from(chunk));
        hasLastChunk |= isWithin && array.tiling.numberAt(chunk.offset) + 1 == array.tiling.chunks();
    };
    walkChunks(walk, stored, {stored.header.status().ref}, [&](const walk::FoundChunk& run) {
        if (run.count == 1)
            take(run);
        else
            forEachChunkIn(run, placer.grid(), {{0}, scene.file.end().value}, take);
    });

    bool isDamaged = false;
    for (const walk::Damage& damage : walk.damages()) {
        const bool isCut = damage.fault.code == FaultCode::Truncated;
        if (!isCut || damage.fault.where.kind != StructureKind::Chunk ||
            stored.layout->index == format::ChunkIndexType::Implicit) {
            isDamaged = true;
            entry.lose(isCut ? Harm::Cut : Harm::DamagedIndex).coversAbsentChunks = true;
        }
    }
    // Once a disk is full, no later chunk reaches it. A dataset that has its last chunk is only sparse.
    if (!isDamaged && array.chunks.size() < array.tiling.chunks() &&
        (scene.isUnfinished || (scene.isCut && !hasLastChunk)))
        entry.lose(Harm::NeverStored).coversAbsentChunks = true;
    return isDamaged;
}

} // namespace h5loupe::rescue
