#include "model/monitor/recording.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::monitor
{

Recording Recording::begin(Source source, std::string path, WatchSettings settings)
{
    Recording recording;
    recording.source = source;
    recording.path = std::move(path);
    recording.startedAt = floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch()).count();
    recording.reported.bins = recording.observed.bins = binsFor(settings.attempts);
    recording.settings = std::move(settings);
    return recording;
}

void Recording::add(const Sample& sample)
{
    duration = std::max(duration, sample.end);
    polls += sample.polls;
    reported += sample.reported;
    observed.bins = std::max(observed.bins, reported.bins);
    if (sample.wasWrittenTo)
        lastWrite = sample.end;

    Period period{sample.start, sample.end, sample.end - sample.start, sample.polls};
    for (const Event& event : sample.events)
        addEvent(event, period);
    const bool isAnotherFile = followFile(sample);
    followDatasets(sample, isAnotherFile, period);
    if (sample.file) {
        period.fileBytes = sample.file->bytes;
        period.storedEnd = sample.file->storedEnd.value_or(0);
    }
    extend(timeline, period);

    const State state = sample.status.state;
    if (m_incident.state == State::Watching || state == State::Deleted || state == State::Refused)
        setStatus(sample.end, sample.status);
    else if (state == State::Watching)
        setStatus(sample.end, m_incident);
    else
        setStatus(sample.end, {m_incident.state, m_incident.text + ' ' + sample.status.text});
}

void Recording::noteInterruption(Seconds time, const std::string& cause)
{
    duration = std::max(duration, time);
    setStatus(time, {State::Interrupted, printable(cause)});
}

std::uint64_t Recording::failedReads() const
{
    std::uint64_t sum = 0;
    for (const auto& [kind, count] : failed)
        sum = format::cappedSum(sum, count);
    return sum;
}

void Recording::addEvent(const Event& event, Period& period)
{
    events.add(event);
    if (event.hasFailed) {
        ++failed[event.kind];
        ++failedStalls[stallBinOf(event.duration)];
        ++period.failed;
    } else if (const auto slot = slotOf(event.kind)) {
        ++observed.counts[*slot][*event.bin()];
        ++retriedStalls[stallBinOf(event.duration)];
        ++period.retried;
    }
}

bool Recording::followFile(const Sample& sample)
{
    if (!sample.file)
        return false;
    const auto before = std::exchange(file, sample.file);
    if (!before)
        return false;
    const std::string when = formatDuration(sample.end);
    if (before->identity != file->identity || status.state == State::Deleted) {
        m_incident = {
            State::Replaced,
            fmt::format("The file was replaced {} into the recording, which goes on with the new one.", when)};
        return true;
    }
    if (file->bytes < before->bytes) {
        m_incident = {State::Shortened, fmt::format("The file was shortened from {} to {} bytes {} into the recording.",
                                                    formatCount(before->bytes), formatCount(file->bytes), when)};
        return true;
    }
    if (file->bytes > before->bytes)
        lastGrowth = sample.end;
    return false;
}

void Recording::followDatasets(const Sample& sample, bool isFreshStart, Period& period)
{
    if (sample.isFirst) {
        for (RecordedDataset& dataset : datasets)
            dataset.isWatched = false;
    }
    for (const DatasetState& state : sample.datasets) {
        if (!m_positions.contains(state.path)) {
            if (datasets.size() >= mostRecordedDatasets)
                continue;
            m_positions[state.path] = datasets.size();
            datasets.push_back({state});
        }
        const std::size_t position = m_positions[state.path];
        const RecordedDataset before = std::exchange(datasets[position], {state});
        if (isFreshStart || !before.state.shape || state.shape <= before.state.shape)
            continue;
        lastGrowth = sample.end;
        // Rows that came during a pause belong to no watched second.
        if (before.isWatched && state.rows > before.state.rows)
            period.rowsAdded[position] += state.rows - before.state.rows;
    }
}

void Recording::setStatus(Seconds time, const Status& next)
{
    if (std::exchange(status, next) == next)
        return;
    if (notes.size() >= mostNotes)
        notes.erase(notes.begin());
    notes.push_back({time, next});
}

std::string describeGrowth(const Recording& recording)
{
    const Seconds quiet = recording.duration - recording.lastGrowth.value_or(Seconds());
    if (recording.lastGrowth && quiet < Seconds(1))
        return "Growing";
    return quiet < Seconds(1) ? "No growth yet" : "No growth for " + formatDuration(floor<std::chrono::seconds>(quiet));
}

std::string describeSize(const FileState& file)
{
    std::string size = formatBytes(file.bytes) + " on disk";
    if (!file.storedEnd)
        return size;
    if (file.bytes == *file.storedEnd)
        return size + ", exactly its stored end";
    if (file.bytes > *file.storedEnd)
        return fmt::format("{}, {} past its stored end", size, formatBytes(file.bytes - *file.storedEnd));
    return fmt::format("{}, {} short of its stored end", size, formatBytes(*file.storedEnd - file.bytes));
}

std::string describeWorstKind(const Recording& recording)
{
    auto loads = recording.failed;
    for (std::size_t slot = 0; slot < slotCount; ++slot)
        loads[allSlots()[slot].kind] += recording.observed.total(slot);
    const auto [kind, count] = *std::ranges::max_element(loads, {}, [](const auto& entry) { return entry.second; });
    if (count == 0)
        return {};
    std::string text = fmt::format("Most often bad: {}", describe(kind));
    if (const auto events = recording.events.list({.kind = kind}); !events.empty()) {
        const Event& last = events.back().event;
        text += last.owner.empty() ? "" : ", last in " + printable(last.owner);
    }
    return text;
}

} // namespace h5loupe::monitor
