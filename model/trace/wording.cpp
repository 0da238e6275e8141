#include "model/trace/wording.h"

#include "model/base/article.h"
#include "model/base/text.h"
#include "model/base/typed_number.h"
#include "model/cache/presets.h"

#include <fmt/format.h>

#include <cmath>
#include <system_error>

namespace h5loupe::trace
{

namespace
{

std::string timesText(double times)
{
    return times < 10 && times != std::floor(times) ? fmt::format("{:.1f}", times)
                                                    : formatCount(static_cast<std::uint64_t>(std::round(times)));
}

double ratioOf(std::uint64_t part, std::uint64_t whole)
{
    return static_cast<double>(part) / static_cast<double>(std::max<std::uint64_t>(whole, 1));
}

std::string repeatsText(const ChunkThrash& thrash)
{
    return fmt::format("{} was {} {} times{}",
                       thrash.chunks == 1 ? "one chunk" : "each of " + countOf(thrash.chunks, "chunk"),
                       thrash.isFiltered ? "read and unpacked" : "read",
                       timesText(ratioOf(thrash.loads, thrash.chunks)), thrash.isEven ? "" : " on average");
}

std::string chunkCacheText(const ChunkThrash& thrash)
{
    return fmt::format("rdcc_nbytes to {} and rdcc_nslots to {}", exactSize(thrash.needed.bytes),
                       thrash.needed.slotCount);
}

struct MessageWriter {
    std::string operator()(const ChunkThrash& thrash) const
    {
        const std::string_view them = thrash.isSliding ? "those in use together" : thrash.chunks == 1 ? "it" : "them";
        if (thrash.isShortOfSlots)
            return fmt::format("{}; the chunk cache has room for {}, but needs {} slots.", repeatsText(thrash), them,
                               formatCount(thrash.needed.slotCount));
        return fmt::format("{}; {} chunk cache would hold {}.", repeatsText(thrash),
                           withArticle(exactSize(thrash.needed.bytes)), them);
    }

    std::string operator()(const DatasetReopened& reopened) const
    {
        return repeatsText(reopened.thrash) +
               ", as the dataset is opened again and again, and its chunk cache is emptied each time.";
    }

    std::string operator()(const MetadataThrash& thrash) const
    {
        return fmt::format(
            "{} of metadata was read {} times over, most of it {}; {}.", formatBytes(thrash.distinctBytes),
            timesText(1 + ratioOf(thrash.repeatedBytes, thrash.distinctBytes)),
            "of the kind \"" + std::string(infoOf(thrash.kind).name) + '"',
            thrash.neededBytes ? withArticle(exactSize(*thrash.neededBytes)) + " metadata cache would hold it"
                               : "only a metadata cache that never evicts would hold it");
    }

    std::string operator()(const FileReopened& reopened) const
    {
        return fmt::format("one process opened it {} times, each time with empty caches; {} was read, of which {} is "
                           "distinct.",
                           formatCount(reopened.openings), formatBytes(reopened.bytes),
                           formatBytes(reopened.distinctBytes));
    }

    std::string operator()(const ChunksMisfit& misfit) const
    {
        const chunking::PlannedRead& commonest = misfit.plan.reads.front();
        const chunking::Tiling& tiling = misfit.plan.present;
        return fmt::format("a read such as [{}] wants {}, but {} {} of {}, which hold {}.",
                           chunking::selectionText(commonest.read.selection, tiling.shape),
                           formatBytes(commonest.now.bytesWanted), tiling.isFiltered ? "unpacks" : "reads",
                           countOf(commonest.now.chunksTouched, "chunk"), format::shapeText(tiling.chunk),
                           formatBytes(commonest.now.bytesUnpacked));
    }
};

struct AdviceWriter {
    std::string operator()(const ChunkThrash& thrash) const
    {
        return fmt::format("Set {}{}. Each open dataset may take that much memory.", chunkCacheText(thrash),
                           thrash.present ? fmt::format("; the program had {} and {}",
                                                        formatBytes(thrash.present->bytes), thrash.present->slotCount)
                                          : "");
    }

    std::string operator()(const DatasetReopened& reopened) const
    {
        const std::string keep = "Open the dataset once, before the loop. In h5py, each f[\"name\"] opens it anew, so "
                                 "keep it in a variable.";
        return reopened.needsCache ? fmt::format("{} Then also set {}.", keep, chunkCacheText(reopened.thrash)) : keep;
    }

    std::string operator()(const MetadataThrash& thrash) const
    {
        if (thrash.neededBytes)
            return fmt::format("Fix the metadata cache at {}.", exactSize(*thrash.neededBytes));
        return "Turn off evictions_enabled and all resizing. Memory then grows until the file is closed.";
    }

    std::string operator()(const FileReopened&) const
    {
        return "Open the file once, before the loop, and keep it open. No setting outlasts a close. To follow a "
               "writer, open it as a SWMR reader and refresh the dataset.";
    }

    std::string operator()(const ChunksMisfit& misfit) const
    {
        return "If you read it this way often, repack it. " + describe(misfit.plan);
    }
};

std::string whyNothingWasSeen(const RunFacts& run)
{
    if (run.programsLoaded == 0)
        return "Nothing could be seen, as the program did not load h5loupe's library. That happens if it is linked "
               "with no shared library at all, is set-user-ID or is built for another architecture, and if the trace's "
               "disk has no room.";
    return fmt::format("No read of an HDF5 file was seen in {}. The command may have ended before it opened one. Not "
                       "seen are: netCDF-3 and HDF4 files, a file while it is being created, reads by mmap, stdio or "
                       "a network, and programs that run in a container, on another host or with no shared library.",
                       countOf(run.programsLoaded, "program"));
}

std::string changeText(double before, double after, std::string_view less, std::string_view more)
{
    if (std::max(before, after) <= 1.05 * std::min(before, after))
        return "the same";
    if (std::min(before, after) <= 0)
        return {};
    return fmt::format("{} times {}", timesText(std::max(before, after) / std::min(before, after)),
                       after < before ? less : more);
}

} // namespace

std::string messageOf(const Finding& finding)
{
    const std::string subject = finding.path                 ? printable(*finding.path)
                                : finding.object.isDefined() ? "The object at " + toText(finding.object)
                                                             : "The file";
    return subject + ": " + std::visit(MessageWriter(), finding.cause);
}

std::string adviceOf(const Finding& finding)
{
    return std::visit(AdviceWriter(), finding.cause);
}

std::vector<std::string> caveatsOf(const RunFacts& run)
{
    std::vector<std::string> caveats;
    if (run.reads == 0 && run.lostRecords == 0 && !run.isCutShort && run.ending.outcome != Outcome::Unknown)
        caveats.push_back(whyNothingWasSeen(run));
    if (run.lostRecords > 0)
        caveats.push_back(fmt::format(
            "{} could not be noted: {}.", countOf(run.lostRecords, "event"),
            run.growthError != 0
                ? fmt::format("the trace could not grow ({})", std::generic_category().message(run.growthError))
                : fmt::format("a trace holds at most {} records", formatCount(mostRecords))));
    if (run.isCutShort)
        caveats.emplace_back("The trace's file is cut short, so its last reads are missing.");
    if (run.hasMissedInjection())
        caveats.push_back(fmt::format(
            "The settings could not be injected{}: libhdf5 is linked statically, is older than 1.10.1, or is called "
            "through dlsym, as from C# or Julia. Put them in the program's code instead.",
            run.injectedProcesses > 0 ? fmt::format(" into {} of {} processes",
                                                    run.readingProcesses - run.injectedProcesses, run.readingProcesses)
                                      : ""));
    if (run.pageBuffersRefused > 0)
        caveats.emplace_back("libhdf5 refused the page buffer for a file that has no pages or larger ones, so that "
                             "file was opened without it.");
    return caveats;
}

std::string caveatOf(const FileReads& file)
{
    switch (file.standing) {
    case FileReads::Standing::Unchanged:
        break;
    case FileReads::Standing::Changed:
        return "The file has changed since the program opened it. The reads are laid over it as it is now.";
    case FileReads::Standing::Unreadable:
        return printable(file.whyUnreadable) + " So the reads cannot be laid over its objects.";
    }
    return {};
}

std::string describe(const Ending& ending)
{
    if (ending.outcome == Outcome::Unknown)
        return "no end recorded";
    return fmt::format("{} {}", ending.outcome == Outcome::Exited ? "exit status" : "signal", ending.number);
}

std::string describeSettings(const RunFacts& run)
{
    if (!run.launch.config || !run.wantsInjection)
        return "the program's own";
    return cache::shortName(*run.launch.config) + (run.hasMissedInjection() ? " (not injected)" : "");
}

std::vector<Measure> measuresOf(const Report& report, const Report* earlier)
{
    std::vector<Measure> measures;
    const auto addWords = [&](const char* name, const auto& wordsOf) {
        measures.push_back({name, earlier != nullptr ? wordsOf(*earlier) : "", wordsOf(report)});
    };
    const auto addCount = [&](const char* name, auto toText, std::string_view less, const auto& countIn) {
        addWords(name, [&](const Report& each) { return toText(countIn(each)); });
        if (earlier != nullptr)
            measures.back().change =
                changeText(static_cast<double>(countIn(*earlier)), static_cast<double>(countIn(report)), less, "more");
    };
    addWords("Settings", [](const Report& each) { return describeSettings(each.run); });
    addWords("Time", [](const Report& each) { return monitor::formatDuration(each.run.duration); });
    // A run that failed, or is not over, may have done less work.
    if (earlier != nullptr && report.run.ending.outcome == Outcome::Exited &&
        describe(earlier->run.ending) == describe(report.run.ending))
        measures.back().change =
            changeText(earlier->run.duration.count(), report.run.duration.count(), "faster", "slower");
    addCount("Reads", formatCount, "fewer", [](const Report& each) { return each.total().reads; });
    addCount("Bytes read", formatBytes, "less", [](const Report& each) { return each.total().bytes; });
    addCount("Distinct bytes", formatBytes, "less", [](const Report& each) { return each.total().distinctBytes; });
    addCount("Chunk reads", formatCount, "fewer", [](const Report& each) { return each.chunkLoads(); });
    addWords("End", [](const Report& each) { return describe(each.run.ending); });
    return measures;
}

} // namespace h5loupe::trace
