#include "model/worker/curing.h"

#include "model/base/text.h"
#include "model/compare/files.h"
#include "model/content/obstacle.h"
#include "model/content/work_meter.h"
#include "model/copy/byte_copy.h"
#include "model/copy/mending.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "model/format/file/open_file.h"
#include "model/hdf5/copy_writer.h"
#include "model/hdf5/handle.h"
#include "model/remote/open_named.h"
#include "model/rescue/survey.h"
#include "model/source/patched_source.h"
#include "model/source/url.h"
#include "model/system/allocator.h"
#include "model/system/process.h"

#include <fmt/format.h>
#include <map>

namespace h5loupe::worker
{
namespace
{

using content::Obstacle;
using copy::Stage;
using diagnosis::CheckedScan;
using diagnosis::Finding;
using diagnosis::FindingCode;

template <typename T>
T required(Result<T> result)
{
    return result ? std::move(*result) : throw result.error();
}

copy::Figures figuresOf(const CheckedScan& scan)
{
    copy::Figures figures{.fileBytes = scan.space.fileBytes,
                          .metadataBytes = scan.space.metadataBytes,
                          .oldestLibrary = fmt::format("{}.{}", scan.oldestLibrary[0], scan.oldestLibrary[1])};
    for (const scan::ObjectRow& row : scan.objects)
        figures.chunks += row.layout == LayoutClass::Chunked ? row.members : 0;
    for (const scan::IndexRow& index : scan.indexes)
        figures.indexLevels = std::max<std::uint64_t>(figures.indexLevels, index.depth + 1U);
    for (const Finding& finding : scan.findings)
        figures.findings.emplace_back(nameOf(finding.code));
    return figures;
}

const Finding* firstError(const CheckedScan& scan)
{
    const auto found = std::ranges::find(scan.findings, diagnosis::Severity::Error, &Finding::severity);
    return found == scan.findings.end() ? nullptr : &*found;
}

std::string rescueHint(const std::filesystem::path& file)
{
    return "A rescue saves all that can be read: " + *shellLineOf(diagnosis::rescueOf(file));
}

/// The copy was written and closed, and is not what it should be.
struct Unproved : Obstacle {
    Unproved(const std::string& clause, std::vector<compare::Difference> found)
        : Obstacle(clause), differences(std::move(found))
    {
    }

    std::vector<compare::Difference> differences;
};

/// Returns whether any was left out.
bool leaveOutDiffering(rescue::Survey& survey, std::span<const compare::Difference> differences)
{
    std::multimap<std::string, const compare::Difference*> byPath;
    for (const compare::Difference& difference : differences) {
        if (difference.verdict != compare::Verdict::Storage)
            byPath.emplace(difference.path, &difference);
    }
    const rescue::Report report = survey.report();
    bool isAny = false;
    for (std::size_t position = 0; position < report.objects.size(); ++position) {
        const rescue::Outcome& outcome = report.objects[position];
        for (auto [one, end] = byPath.equal_range(report.pathOf(position)); one != end && outcome.key.isDefined();
             ++one) {
            const std::optional<std::string>& attribute = one->second->attribute;
            if (attribute || outcome.kind != ObjectKind::Group)
                isAny |= survey.content().leaveOut(
                    outcome.key, attribute ? &*attribute : nullptr,
                    fmt::format("libhdf5 does not write its {} as it is", subjectOf(*one->second)));
        }
    }
    return isAny;
}

class Cure
{
public:
    Cure(const protocol::CureRequest& request, const copy::OnProgress& onProgress)
        : m_request(request), m_onProgress(onProgress)
    {
    }

    copy::Report operator()(const diagnosis::MendCopy& mend)
    {
        const auto file = required(remote::openNamed(mend.file));
        if (file->source()->set())
            throw Obstacle("a set of files cannot be mended byte for byte; a rescue makes one file of it");
        const CheckedScan scan = checkOriginal(*file);
        const Result<copy::Mending> mending = copy::planMending(*file, scan);
        if (!mending && firstError(scan))
            throw content::Damaged(mending.error().message);
        if (!mending)
            throw Obstacle(mending.error().message);
        const auto mended = source::patched(file->source(), mending->bytes);
        requireRoom(file->fileBytes());
        copy::copyBytes(*mended, file->fileBytes(), m_request.draft, roomFor(Stage::Writing, file->fileBytes()));
        requireUnchanged(*file);
        const auto copy = required(format::openFile(m_request.draft));
        copy::requireSameBytes(*mended, *copy->source(), roomFor(Stage::Proving, file->fileBytes()));
        requireUnchanged(*file);
        const CheckedScan after = check(*copy, Stage::Proving);
        m_report.after = figuresOf(after);
        m_report.notes = mending->notes;
        m_report.proof = "The copy was read back. But for what was mended, each byte is the original's.";
        if (firstError(after))
            m_report.notes.emplace_back("The copy keeps the file's other errors.");
        return m_report;
    }

    copy::Report operator()(const diagnosis::Repack& repack)
    {
        const auto file = required(remote::openNamed(repack.file));
        content::Content content(*file);
        std::optional<CheckedScan> scan = checkOriginal(*file);
        if (const Finding* error = firstError(*scan)) {
            const bool isMendable = std::holds_alternative<diagnosis::MendCopy>(error->remedy);
            throw Error{
                fmt::format("{} has errors, so it is not repacked. {} {}", printable(file->path().string()),
                            messageOf(*error).text(),
                            isMendable ? "This mends it: " + *shellLineOf(error->remedy) : rescueHint(file->path()))};
        }
        if (const auto unfinished = std::ranges::find(scan->findings, FindingCode::UnfinishedWrite, &Finding::code);
            unfinished != scan->findings.end())
            throw Error{fmt::format("{} was not finished, so it is not repacked. {} {}",
                                    printable(file->path().string()), messageOf(*unfinished).text(),
                                    rescueHint(file->path()))};
        for (const Finding& finding : scan->findings) {
            if (const auto* writer = std::get_if<diagnosis::LiveWriter>(&finding.cause); writer && writer->hasUnwritten)
                throw Obstacle(printable(writer->program) + " is still writing it. Try again once that has finished");
        }
        copy::Plan plan = required(copy::Plan::make(content, repack));
        const std::uint64_t work = scan->space.rawBytes + scan->objects.size() * content::Workroom::objectWork;
        requireRoom(plan.estimateBytes(*scan, roomFor(Stage::Checking, 1)));
        const auto neededBefore = scan->oldestLibrary;
        scan.reset();
        const auto [comparison, needed] = writeAndProve(plan, work);
        m_report.proof = fmt::format("The copy was read back, and proved equal in {}.", describeCompared(comparison));
        if (needed > neededBefore)
            m_report.notes.push_back(fmt::format("The copy needs HDF5 {}, where {} reads the original.",
                                                 m_report.after.oldestLibrary, m_report.before.oldestLibrary));
        return m_report;
    }

    copy::Report operator()(const diagnosis::Rescue& rescue)
    {
        m_onProgress({Stage::Searching, 0});
        const auto survey =
            required(rescue::Survey::make(rescue, roomFor(Stage::Searching, 1),
                                          [this](double fraction) { m_onProgress({Stage::Searching, fraction}); }));
        requireUnchanged(survey->content().file());
        copy::Plan plan = required(copy::Plan::make(survey->content(), {rescue.file, rescue.copy}));
        const std::uint64_t bytes = survey->estimateBytes();
        requireRoom(bytes);
        // libhdf5 may write a spoilt type as another, and one such object must not cost all the others.
        for (int attemptsLeft = 3;; --attemptsLeft) {
            try {
                m_report.proof = fmt::format("The copy was read back, and proved to hold what was rescued: {}.",
                                             describeCompared(writeAndProve(plan, bytes).first));
                m_report.rescued = survey->report();
                return m_report;
            } catch (const Unproved& unproved) {
                if (attemptsLeft == 0 || !leaveOutDiffering(*survey, unproved.differences))
                    throw;
            }
        }
    }

private:
    CheckedScan check(const File& file, Stage stage) const
    {
        const auto report = [&](double fraction) { m_onProgress({stage, stage == Stage::Checking ? fraction : 1}); };
        const auto onScan = [&](const scan::ScanProgress& progress) { report(progress.fraction); };
        const auto onData = [&](const verify::DataProgress& progress) { report(progress.fraction()); };
        return *(m_request.checksData ? diagnosis::checkFileAndData(file, {}, onScan, onData)
                                      : diagnosis::checkFile(file, {}, onScan));
    }

    CheckedScan checkOriginal(const File& file)
    {
        CheckedScan scan = check(file, Stage::Checking);
        m_report.before = figuresOf(scan);
        requireUnchanged(file);
        return scan;
    }

    static void requireUnchanged(const File& file)
    {
        if (file.source()->identity() != file.stamp())
            throw Obstacle("it changed while it was read. Try again once its writer has finished");
    }

    void requireRoom(std::uint64_t bytes) const
    {
        std::error_code unknown;
        if (const std::uint64_t free = std::filesystem::space(m_request.draft, unknown).available; free < bytes)
            throw Obstacle(fmt::format("the copy needs about {}, and its disk has {} free", formatBytes(bytes),
                                       formatBytes(free)));
    }

    content::Workroom roomFor(Stage stage, std::uint64_t work) const
    {
        return {m_request.memoryBytes,
                std::filesystem::absolute(m_request.draft).parent_path(),
                {},
                content::WorkMeter(work, [this, stage](double fraction) { m_onProgress({stage, fraction}); })};
    }

    /// Also returns the oldest library that reads the copy.
    std::pair<compare::Comparison, std::array<unsigned, 2>> writeAndProve(copy::Plan& plan, std::uint64_t work)
    {
        const File& original = plan.content().file();
        hdf5::WrittenCopy written;
        try {
            written = hdf5::writeCopy(plan, m_request.draft, roomFor(Stage::Writing, work));
        } catch (const hdf5::CopyStopped&) {
            // What a writer has half done looks like damage.
            requireUnchanged(original);
            throw;
        }
        const auto copy = required(format::openFile(m_request.draft));
        content::Content copied(*copy);
        const compare::Comparison comparison =
            *compare::compareContents(plan.content(), copied, roomFor(Stage::Proving, work));
        requireUnchanged(original);
        if (!comparison.isEqual()) {
            const compare::Difference& first = comparison.differences.front();
            throw Unproved(
                fmt::format("at {}, the copy's {} would not be the same ({})", printable(first.path), subjectOf(first),
                            first.first.empty() && first.second.empty() ? first.note
                                                                        : first.first + " against " + first.second),
                comparison.differences);
        }
        const CheckedScan after = check(*copy, Stage::Proving);
        if (const Finding* error = firstError(after))
            throw Error{"libhdf5 wrote a faulty copy, which was not kept. " + messageOf(*error).text()};
        m_report.after = figuresOf(after);
        m_report.notes = plan.notes();
        if (written.chunksUnchecked > 0)
            m_report.notes.push_back(
                fmt::format("Copied byte for byte, but not checked, as their filter is unknown: {}.",
                            countOf(written.chunksUnchecked, "chunk")));
        return {comparison, after.oldestLibrary};
    }

    const protocol::CureRequest& m_request;
    const copy::OnProgress& m_onProgress;
    copy::Report m_report;
};

} // namespace

Result<copy::Report> carryOut(const protocol::CureRequest& request, const copy::OnProgress& onProgress)
{
    system::keepFreedMemory();
    system::removeIfOrphaned(request.draft);
    const std::filesystem::path file =
        std::visit([](const auto& action) { return source::shownName(action.file); }, request.action);
    const auto stopped = [&](const std::exception& cause, bool isDamage) {
        const bool needsRescue = isDamage && !std::holds_alternative<diagnosis::Rescue>(request.action);
        return fail(fmt::format("No copy of {} was made: {}.{}", printable(file.string()), cause.what(),
                                needsRescue ? " " + rescueHint(file) : ""));
    };
    try {
        return std::visit(Cure(request, onProgress), request.action);
    } catch (const Error& error) {
        return tl::unexpected(error);
    } catch (const hdf5::CopyStopped& stop) {
        return stopped(stop, stop.isDamage);
    } catch (const content::Damaged& damage) {
        return stopped(damage, true);
    } catch (const std::bad_alloc&) {
        return stopped(Obstacle("there is not enough memory"), false);
    } catch (const std::runtime_error& failure) {
        return stopped(failure, false);
    }
}

} // namespace h5loupe::worker
