#include "model/rescue/survey.h"

#include "model/base/text.h"
#include "model/content/obstacle.h"
#include "model/content/work_meter.h"
#include "model/diagnosis/closing.h"
#include "model/format/heap/global_heap.h"
#include "model/rescue/carving.h"
#include "model/rescue/contests.h"
#include "model/rescue/doubted_zeros.h"
#include "model/rescue/loose_datasets.h"
#include "model/rescue/lost_chunks.h"
#include "model/rescue/lost_links.h"
#include "model/rescue/naming.h"
#include "model/rescue/opening.h"
#include "model/rescue/outcomes.h"
#include "model/source/remote.h"
#include "model/verify/zero_runs.h"

#include <algorithm>

namespace h5loupe::rescue
{

/// Fills a survey, from what is certain to what is only likely.
class Surveyor
{
public:
    Surveyor(Survey& survey, const scan::Scan& scan) : m_survey(survey), m_scan(scan) {}

    void run(Patterns patterns)
    {
        for (const scan::Extent& extent : m_scan.extents) {
            if (extent.owner == scan::ObjectIndex::None && !extent.isDoubtful &&
                isMetadata(infoOf(extent.kind).family) && extent.kind != StructureKind::GlobalHeap)
                m_inventory.claims().push_back({extent.bytes});
        }
        m_gatherer.gatherRoot();
        m_left = m_inventory.unclaimed(m_scene);
        m_unclaimed = format::without(m_left, globalHeaps());
        const bool searches = !patterns.all().empty() || isWorthSearching();
        if (searches)
            searchStructures();
        settle();
        if (searches)
            searchChunks(patterns);
        else if (const std::uint64_t bytes = format::bytesIn(m_unclaimed); bytes >= leastSearched)
            note("The file is sound, so the {} that nothing uses were not searched. With a like file, or a type and "
                 "shape, they are.",
                 formatBytes(bytes));
        m_survey.m_content.loseDeadPointers();
        if (m_scene.isUnfinished)
            note("The writer did not close the file. What it still held in memory is in no file, and values that it "
                 "changed last may be older than it meant.");
        if (searches)
            listFinds();
        m_survey.m_keptBytes = m_scene.file.fileBytes() - format::bytesIn(m_left);
    }

private:
    static constexpr std::uint64_t leastSearched = 16 << 10;

    template <typename... Values>
    void note(fmt::format_string<Values...> words, Values&&... values)
    {
        m_survey.m_notes.push_back(fmt::format(words, std::forward<Values>(values)...));
    }

    /// They belong to no object, and an old one may lie in bytes that an object has now.
    Ranges globalHeaps() const
    {
        std::vector<ByteRange> heaps;
        for (const scan::Extent& extent : m_scan.extents) {
            if (extent.kind == StructureKind::GlobalHeap && !extent.isDoubtful)
                heaps.push_back(extent.bytes);
        }
        return format::joined(std::move(heaps));
    }

    /// A sound file keeps scraps of what was rewritten, which nobody wants back.
    bool isWorthSearching() const
    {
        const bool hasLosses =
            std::ranges::any_of(m_inventory.entries(), [](const Entry& entry) { return entry.losses != nullptr; });
        return hasLosses || m_scene.isUnfinished || m_scene.isDamaged || m_scene.isCut ||
               format::bytesIn(m_unclaimed) >= std::max(leastSearched, m_scene.file.fileBytes() / 10);
    }

    void searchStructures()
    {
        m_marks = search::findMarks(m_scene.file, m_unclaimed, m_scene.room);
        for (const Address header : m_marks.of(StructureKind::ObjectHeader))
            m_gatherer.gatherFound(header);
        recoverLinks(m_scene, m_marks, m_gatherer, m_inventory);
        recoverChunks(m_scene, m_marks, m_gatherer, m_inventory);
        if (!m_gatherer.mayGoOn())
            note("The search for objects stopped early, as what it met added up to many times the file.");
    }

    void settle()
    {
        markNamed(m_inventory);
        settleBytes(m_scene, m_inventory);
        settleLinks(m_scene, m_inventory);
        dropDeadLinks(m_inventory, m_gatherer.looseEnds().obstacles);

        std::vector<ByteRange> zeros;
        // A writer that dies leaves zeros wherever it meant to put metadata, and no harm beside them.
        if (!m_scene.isUnfinished) {
            std::vector<ByteRange> damaged = m_gatherer.sifter().badBytes();
            std::ranges::copy(m_gatherer.looseEnds().voids, std::back_inserter(damaged));
            for (const walk::Damage& damage : m_scan.damages) {
                if (damage.fault.isZeroed && damage.fault.where.address < m_scene.file.end())
                    damaged.push_back({damage.fault.where.address, 1});
            }
            zeros = zerosAround(m_scene.file, format::joined(std::move(damaged)));
        }
        for (const verify::ZeroedRun& run :
             verify::judgeZeroRuns(m_scene.file, m_scan, std::move(m_gatherer.sifter().zeroRuns()), m_scene.room.stop))
            zeros.push_back(run.bytes);
        doubtZeros(m_scene, format::joined(std::move(zeros)), m_inventory);
        gatherNameless(m_inventory);
    }

    void searchChunks(Patterns& patterns)
    {
        LooseEnds& ends = m_gatherer.looseEnds();
        std::vector<ByteRange> taken = globalHeaps();
        format::Reader reader(m_scene.file, m_scene.room.stop);
        for (const Address heap : m_marks.of(StructureKind::GlobalHeap)) {
            const std::uint64_t size =
                format::globalHeapSize(reader.read({heap, 32}).bytes, reader.widths()).value_or(0);
            taken.push_back({heap, heap + size <= m_scene.file.end() ? size : 0});
        }
        std::ranges::copy(ends.voids, std::back_inserter(taken));
        patterns.addOwn(m_scene, m_gatherer.salvager(), m_inventory);
        m_left = m_inventory.unclaimed(m_scene);
        const Carved carved = carve(m_scene, format::without(m_left, format::joined(std::move(taken))), m_marks.zeros,
                                    patterns, ends.leads);
        addLooseDatasets(m_scene, carved.chunks, patterns, ends.leads, m_inventory);
        std::vector<ByteRange> chunks;
        std::ranges::transform(carved.chunks, std::back_inserter(chunks), &search::LooseChunk::bytes);
        m_left = format::without(m_left, format::joined(std::move(chunks)));
        if (carved.bytesSkipped > 0)
            note("{} hold so many false starts of packed chunks that the search passed over them.",
                 formatBytes(carved.bytesSkipped));
        for (const ByteRange busy : format::without(carved.rest, m_marks.zeros)) {
            if (busy.size >= search::Marks::shortestZeros && (m_scene.isDamaged || m_scene.isNewer(busy.start)))
                m_survey.m_unexplainedBytes += busy.size;
        }
        if (m_survey.m_unexplainedBytes > 0)
            note("Nothing was recognised in {}, so keep the original.{}", formatBytes(m_survey.m_unexplainedBytes),
                 patterns.all().empty()
                     ? " A finished file of the same program, or a type and shape, tells what chunks to look for."
                     : "");
    }

    void listFinds()
    {
        std::vector<ByteRange> structures;
        for (const Claim& claim : m_inventory.claims())
            structures.push_back(claim.bytes);
        const Ranges found = format::without(m_unclaimed, m_left);
        const Ranges values = format::without(found, format::joined(std::move(structures)));
        for (const ByteRange bytes : values)
            m_survey.m_finds.push_back({bytes, true});
        for (const ByteRange bytes : format::without(found, values))
            m_survey.m_finds.push_back({bytes, false});
        std::ranges::sort(m_survey.m_finds, {}, [](const Find& find) { return find.bytes.start; });
    }

    Survey& m_survey;
    const scan::Scan& m_scan;
    const Scene& m_scene = m_survey.m_scene;
    Inventory& m_inventory = m_survey.m_inventory;
    Gatherer m_gatherer{m_scene, m_inventory};
    /// By what the root leads to.
    Ranges m_unclaimed;
    /// What nothing has claimed so far, global heaps included.
    Ranges m_left;
    search::Marks m_marks;
};

Survey::Survey(std::shared_ptr<const File> file, content::Workroom room)
    : m_file(std::move(file)), m_room(std::move(room))
{
}

Result<std::unique_ptr<Survey>> Survey::make(const diagnosis::Rescue& wishes, content::Workroom room,
                                             const std::function<void(double)>& onProgress)
try {
    Result<Patterns> patterns = Patterns::wishedBy(wishes, room.stop);
    if (!patterns)
        return tl::unexpected(patterns.error());
    Result<Opened> opened = openForRescue(wishes.file, !patterns->all().empty(), room);
    if (!opened)
        return tl::unexpected(opened.error());
    const File& file = *opened->file;
    const scan::Scan& scan = opened->scan;
    // What no object claims is read once for structures, and once for streams.
    room.onWork = content::WorkMeter(file.fileBytes() + scan.space.unaccountedBytes, onProgress);
    std::unique_ptr<Survey> survey(new Survey(opened->file, room));
    survey->m_notes = std::move(opened->notes);
    survey->m_scene.isUnfinished = diagnosis::examineClosing({file, scan, room.stop}).isUnfinished();
    survey->m_scene.isCut = file.end() < file.superblock().storedEnd;
    survey->m_scene.isDamaged =
        !opened->hasOwnSuperblock ||
        std::ranges::any_of(scan.damages, [](const walk::Damage& damage) { return damage.fault.isDamage(); });
    try {
        Surveyor(*survey, scan).run(std::move(*patterns));
    } catch (const content::Obstacle& obstacle) {
        return fail(fmt::format("{} cannot be rescued: {}.", printable(file.path().string()), obstacle.what()));
    }
    survey->m_room.onWork = {};
    return survey;
} catch (const source::ServerFault& fault) {
    return fail(fault.what());
}

Report Survey::report()
{
    m_content.loseDeadPointers();
    return {listOutcomes(m_scene, m_inventory, m_content), m_unexplainedBytes, m_notes};
}

} // namespace h5loupe::rescue
