#include "model/hdf5/watcher.h"

#include "model/base/text.h"
#include "model/browse/object.h"
#include "model/format/file/open_file.h"

#include <fmt/format.h>

#include <algorithm>

namespace h5loupe::hdf5
{

using namespace std::chrono_literals;
using monitor::Seconds;
using monitor::State;

Watcher::Watcher(protocol::WatchRequest request, std::function<void(const monitor::Sample&)> send)
    : m_request(std::move(request)),
      m_send(std::move(send)),
      m_reader(m_request.path, m_request.settings.attempts, m_request.origin),
      m_sample{.start = now(), .isFirst = true}
{
    for (const std::string& path : m_request.settings.datasets)
        m_changed[path] = m_watched[path] = {path};
}

Watcher::Ending Watcher::run()
{
    constexpr std::uint64_t mostFailedLoads = 5000;
    const Seconds retirement = now() + 1h;
    const Seconds until = m_request.until.value_or(Seconds::max());
    while (true) {
        poll();
        const bool isLast = now() >= until;
        const bool isWornOut = m_failedLoads >= mostFailedLoads || now() >= retirement;
        if (isLast || isWornOut || m_isUrgent || now() - m_sample.start >= m_request.samplePeriod)
            sendSample();
        if (isLast)
            return Ending::TimeIsUp;
        std::this_thread::sleep_for(std::min<Seconds>(m_pollStart + m_request.settings.interval, until) - now());
        if (isWornOut)
            return Ending::NeedsNewProcess;
    }
}

void Watcher::poll()
{
    m_pollStart = now();
    ++m_sample.polls;
    const auto stamp = system::stampOf(m_request.path);
    if (!stamp) {
        noteDeletion();
        return;
    }
    noteStamp(*stamp);
    if (!m_file && !examineFile())
        return;
    if (choosesDatasets())
        m_rota.update(m_file);
    m_pollStart = now();
    const auto opened = m_reader.open();
    if (opened) {
        setStatus({});
        readObjects();
        m_reader.close();
    }
    // Our own reader comes last: it waits out a torn superblock, and would hide it from libhdf5.
    if (examineFile() && !opened)
        setStatus(explainRefusal(opened.error()));
}

void Watcher::noteStamp(const system::FileStamp& stamp)
{
    const auto before = std::exchange(m_stamp, stamp);
    const bool isReplaced = before && (before->inode != stamp.inode || before->device != stamp.device);
    const bool isShortened = before && stamp.size < before->size;
    m_isUrgent |= isReplaced || isShortened;
    m_sample.wasWrittenTo |= before && before != stamp;
    if (isReplaced || isShortened)
        m_file.reset();
    // JSON numbers are exact up to 53 bits.
    if (!m_sample.file || isReplaced)
        m_sample.file = {.identity = (stamp.inode ^ stamp.device << 32) % (std::uint64_t{1} << 53)};
    m_sample.file->bytes = stamp.size;
}

void Watcher::noteDeletion()
{
    m_file.reset();
    m_sample.file.reset();
    setStatus({State::Deleted, "The file was deleted or moved. Watching goes on in case it comes back."});
}

bool Watcher::examineFile()
{
    auto file = format::openFile(m_request.path);
    if (!file) {
        if (system::stampOf(m_request.path))
            setStatus({State::Unreadable, printable(file.error().message)});
        else
            noteDeletion();
        return false;
    }
    m_file = std::move(*file);
    if (const format::Superblock& superblock = m_file->superblock(); !superblock.status.fault) {
        m_sample.file->storedEnd = (superblock.storedEnd + m_file->userBlockBytes()).value;
        m_sample.file->flags = describeWriteFlags(superblock);
    }
    return true;
}

monitor::Status Watcher::explainRefusal(const Error& error) const
{
    const format::Superblock& superblock = m_file->superblock();
    if (!superblock.status.fault && superblock.isOpenForWriting() && !superblock.isOpenForSwmrWriting())
        return {State::Refused, "libhdf5 refuses the file: a writer without SWMR holds it, or died holding it. "
                                "Only its size can be followed until that writer closes it or starts SWMR."};
    if (!superblock.status.fault && !superblock.isOpenForWriting() && superblock.storedEnd > m_file->end())
        return {State::Shortened, "libhdf5 refuses the file, which is shorter than its stored end."};
    return {State::Unreadable, fmt::format("libhdf5 {} cannot open the file: {}.", version(), error.message)};
}

void Watcher::readObjects()
{
    for (auto& [path, dataset] : m_watched) {
        readWatched(dataset);
        if (!keepGoing())
            return;
    }
    if (!choosesDatasets())
        return;
    // Until the first listing is there, the root group is all there is to read.
    if (m_rota.size() == 0)
        readOther("/");
    for (const Seconds end = now() + 50ms; now() < end && keepGoing();) {
        const auto path = m_watched.size() < monitor::mostWatchedDatasets ? m_rota.nextNewcomer() : std::nullopt;
        if (!path)
            break;
        readOther(*path);
    }
    // A few at least, so that a busy machine does not starve them.
    constexpr std::size_t fewestTurns = 8;
    const Seconds start = now();
    const Seconds share = std::clamp<Seconds>(m_request.settings.interval / 10, 1ms, 20ms);
    for (std::size_t turn = 0; turn < m_rota.size() && keepGoing(); ++turn) {
        if (now() - start >= (turn < fewestTurns ? Seconds(50ms) : share))
            break;
        if (const auto path = m_rota.nextInTurn())
            readOther(*path);
    }
}

void Watcher::readWatched(monitor::DatasetState& dataset)
{
    monitor::DatasetState next = dataset;
    auto reading = m_reader.read(dataset.path, choosesDatasets());
    if (reading && reading->isVirtual) {
        reading->shape = storedShapeOf(dataset.path);
        reading->rows = reading->shape && !reading->shape->empty() ? reading->shape->front() : 0;
    }
    if (reading && reading->shape)
        next = {dataset.path, reading->shape, reading->rows};
    else
        next.problem = reading ? "it is not a dataset" : reading.error().message;
    if (next != dataset)
        m_changed[dataset.path] = dataset = next;
}

void Watcher::readOther(const std::string& path)
{
    if (m_watched.contains(path))
        return;
    const auto reading = m_reader.read(path, true);
    if (reading && reading->isExtensible && m_watched.size() < monitor::mostWatchedDatasets)
        m_changed[path] = m_watched[path] = {path, reading->shape, reading->rows};
}

std::optional<std::vector<std::uint64_t>> Watcher::storedShapeOf(const std::string& path) const
{
    const auto address = browse::resolvePath(*m_file, path);
    return address ? browse::summariseObjects(*m_file, std::span(&*address, 1)).front().shape : std::nullopt;
}

bool Watcher::keepGoing()
{
    constexpr Seconds longPoll = 100ms;
    if (now() - std::max(m_sample.start, m_pollStart) >= std::max(longPoll, m_request.samplePeriod))
        sendSample();
    return !m_request.until || now() < std::max(*m_request.until, m_pollStart) + longPoll;
}

void Watcher::setStatus(const monitor::Status& status)
{
    m_isUrgent |= std::exchange(m_sample.status, status) != status;
}

void Watcher::sendSample()
{
    m_sample.end = now();
    m_reader.drainInto(m_sample);
    m_failedLoads += std::ranges::count(m_sample.events, true, &monitor::Event::hasFailed);
    for (auto& [path, dataset] : std::exchange(m_changed, {}))
        m_sample.datasets.push_back(std::move(dataset));
    m_send(m_sample);
    m_sample = {.start = m_sample.end, .file = m_sample.file, .status = m_sample.status};
    m_isUrgent = false;
}

} // namespace h5loupe::hdf5
