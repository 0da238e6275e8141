#include "model/trace/trace_builder.h"

#include <algorithm>
#include <cstring>

namespace h5loupe::trace
{
namespace
{

template <typename Note>
std::optional<Note> noteAt(std::string_view payload, std::size_t offset)
{
    if (offset + sizeof(Note) > payload.size())
        return std::nullopt;
    Note note;
    std::memcpy(&note, payload.data() + offset, sizeof note);
    return note;
}

} // namespace

void TraceBuilder::add(const Record& record)
{
    ++m_number;
    if (record.kind == RecordKind::Payload)
        return addPayload(record);
    m_carrier.reset();
    if (record.kind != RecordKind::Empty)
        m_lastNanoseconds = std::max(m_lastNanoseconds, record.nanoseconds);
    if (record.kind == RecordKind::Read) {
        addRead(record);
    } else if (record.kind == RecordKind::Pause && m_filesByOpening.contains(record.opening)) {
        m_retries[record.process].notePause(record);
    } else if (record.kind == RecordKind::Injected) {
        m_injected.insert(record.process);
    } else if (isAnyOf(record.kind, RecordKind::Open, RecordKind::Call) && record.size <= longestPayload) {
        m_carrier.emplace(record, static_cast<Opening>(m_number));
        m_payload.clear();
    }
}

void TraceBuilder::finish()
{
    RunFacts& run = m_trace.run;
    const bool hasEnded = run.ending.outcome != Outcome::Unknown;
    run.duration = secondsOf(hasEnded ? run.ending.nanoseconds : m_lastNanoseconds);
    for (auto& [process, finder] : m_retries) {
        for (const auto& [opening, load] : finder.finish(run.ending.outcome == Outcome::Exited))
            m_trace.files[m_filesByOpening.at(opening)].retriedLoads.push_back(load);
    }
    for (TracedFile& file : m_trace.files)
        std::ranges::sort(file.retriedLoads, {}, &RetriedLoad::time);
    run.readingProcesses = m_readers.size();
    run.injectedProcesses = std::ranges::count_if(m_readers, [&](ProcessId id) { return m_injected.contains(id); });
}

void TraceBuilder::addPayload(const Record& record)
{
    if (!m_carrier)
        return;
    const auto& [head, number] = *m_carrier;
    m_payload.append(reinterpret_cast<const char*>(&record), payloadBytesInRecord);
    if (m_payload.size() < head.size)
        return;
    m_payload.resize(head.size);
    if (head.kind == RecordKind::Open)
        addOpening(head, number);
    else
        addCall(head);
    m_carrier.reset();
}

void TraceBuilder::addOpening(const Record& record, Opening opening)
{
    const auto note = noteAt<FileNote>(m_payload, 0);
    if (!note)
        return;
    const auto [entry, isNew] = m_filesByPath.try_emplace(m_payload.substr(sizeof *note), m_trace.files.size());
    if (isNew)
        m_trace.files.push_back({entry->first});
    m_trace.files[entry->second].state = *note;
    m_trace.files[entry->second].baseOffset = record.offset;
    m_filesByOpening[opening] = entry->second;
    m_lastOpenings[note->inode] = opening;
    m_ownOpenings[{record.process, note->inode}] = opening;
    m_openers[opening] = record.process;
}

Session* TraceBuilder::sessionOf(ProcessId process, Opening opening)
{
    if (m_lastKey != std::pair(process, opening)) {
        const auto file = m_filesByOpening.find(opening);
        if (file == m_filesByOpening.end())
            return nullptr;
        std::vector<Session>& sessions = m_trace.files[file->second].sessions;
        const auto [entry, isNew] = m_places.try_emplace({process, opening}, Place{file->second, sessions.size()});
        if (isNew)
            sessions.push_back({process});
        m_lastKey = {process, opening};
        m_lastPlace = entry->second;
        m_lastFinder = &m_retries[process];
    }
    return &m_trace.files[m_lastPlace.file].sessions[m_lastPlace.session];
}

void TraceBuilder::addRead(const Record& record)
{
    Session* session = sessionOf(record.process, record.opening);
    if (session == nullptr)
        return;
    ++m_trace.run.reads;
    const Read read{record.offset, record.nanoseconds, record.size, record.signature};
    m_lastFinder->noteRead(record.opening, read);
    // A program that only looks at the signature opens nothing, and a forked one inherits its parent's settings.
    if (session->reads.size() == 1)
        m_readers.insert(m_openers.at(record.opening));
    if (m_detail == Detail::Everything || session->reads.size() < 2)
        session->reads.push_back(read);
}

void TraceBuilder::addCall(const Record& record)
{
    const auto note = noteAt<CallNote>(m_payload, 0);
    if (!note || m_detail == Detail::FactsOnly || !m_lastOpenings.contains(note->inode))
        return;
    Session* session = sessionForCall(record.process, note->inode);
    DatasetCall call{session->reads.size(),
                     {record.offset},
                     note->handle,
                     note->weight,
                     {note->chunkCacheBytes, note->chunkCacheSlots},
                     {},
                     note->elements};
    for (std::size_t offset = sizeof *note; const auto axis = noteAt<AxisNote>(m_payload, offset);
         offset += sizeof *axis)
        call.selection.axes.push_back({axis->start, axis->count, std::max<std::uint64_t>(axis->step, 1)});
    session->calls.push_back(std::move(call));
}

Session* TraceBuilder::sessionForCall(ProcessId process, std::uint64_t inode)
{
    const auto own = m_ownOpenings.find({process, inode});
    const Opening opening = own != m_ownOpenings.end() ? own->second : m_lastOpenings.at(inode);
    Opening& used = m_calledOpenings[{process, inode}];
    if (used == Opening::None || sessionOf(process, opening)->reads.size() > 1)
        used = opening;
    return sessionOf(process, used);
}

} // namespace h5loupe::trace
