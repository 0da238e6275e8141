#include "model/hdf5/cache_trial.h"

#include "model/hdf5/cache_settings.h"
#include "model/hdf5/user_file.h"

#include <algorithm>
#include <array>
#include <map>

namespace h5loupe::hdf5
{
namespace
{

using TrialClock = std::chrono::steady_clock;

constexpr std::uint64_t operationsBeforeTimeout = 3;
constexpr std::size_t mostOpenDatasets = 256;
constexpr std::uint64_t largestAttributeBytes = 16 * cache::mebibyte;

template <typename T>
T valueOrThrow(Result<T> result)
{
    if (!result)
        throw Failure(result.error().message);
    return std::move(*result);
}

void readAttribute(hid_t object, const char* name)
{
    const AttributeHandle attribute(H5Aopen(object, name, H5P_DEFAULT), "open an attribute");
    const TypeHandle type(H5Aget_type(attribute.id()), "read an attribute's type");
    const SpaceHandle space(H5Aget_space(attribute.id()), "read an attribute's shape");
    const auto count = static_cast<std::uint64_t>(check(H5Sget_simple_extent_npoints(space.id()), "count elements"));
    const std::size_t elementBytes = H5Tget_size(type.id());
    if (count == 0 || elementBytes == 0 || count > largestAttributeBytes / elementBytes)
        return;
    std::vector<std::byte> values(count * elementBytes);
    check(H5Aread(attribute.id(), type.id(), values.data()), "read an attribute");
#if H5_VERSION_GE(1, 12, 0)
    H5Treclaim(type.id(), space.id(), H5P_DEFAULT, values.data());
#else
    H5Dvlen_reclaim(type.id(), space.id(), H5P_DEFAULT, values.data());
#endif
}

/// Does one step after another on an open file.
class Operator
{
public:
    /// `onAlive` is called within a step that may be long.
    Operator(const FileHandle& file, cache::WorkloadKind kind, std::function<void()> onAlive)
        : m_file(file), m_kind(kind), m_onAlive(std::move(onAlive))
    {
        check(H5Fget_filesize(file.id(), &m_fileBytes), "report the file's size");
    }

    void perform(const cache::Step& step)
    {
        if (m_kind == cache::WorkloadKind::Chunks) {
            readChunk(step);
            return;
        }
        const ObjectHandle object = open(step.path);
        if (m_kind == cache::WorkloadKind::Walk)
            readAttributes(object);
    }

private:
    ObjectHandle open(const std::string& path) const
    {
        const hid_t id = H5Oopen(m_file.id(), path.c_str(), m_linkAccess.id());
        if (id < 0)
            throwFailure("open " + path.substr(0, 200));
        return {id, {}};
    }

    void readAttributes(const ObjectHandle& object) const
    {
        std::vector<std::string> names;
        const auto note = [](hid_t, const char* name, const H5A_info_t*, void* list) -> herr_t {
            static_cast<std::vector<std::string>*>(list)->emplace_back(name);
            return 0;
        };
        check(H5Aiterate2(object.id(), H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, note, &names), "list attributes");
        for (const std::string& name : names) {
            readAttribute(object.id(), name.c_str());
            m_onAlive();
        }
    }

    /// As stored: no filter plugin is needed, and decompression, which no cache setting changes, hides nothing.
    void readChunk(const cache::Step& step)
    {
        if (!m_datasets.contains(step.path)) {
            if (m_datasets.size() == mostOpenDatasets)
                m_datasets.clear();
            m_datasets.emplace(step.path, open(step.path));
        }
        const hid_t dataset = m_datasets.at(step.path).id();
        std::array<hsize_t, H5S_MAX_RANK + 1> position{};
        std::copy_n(step.position.begin(), std::min(step.position.size(), position.size()), position.begin());
        hsize_t stored = 0;
        check(H5Dget_chunk_storage_size(dataset, position.data(), &stored), "find a chunk");
        if (stored == 0 || stored > m_fileBytes)
            throw Failure("a chunk is missing, or claims to be larger than the file");
        if (stored > m_chunk.size())
            m_chunk.resize(stored);
        std::uint32_t filters = 0;
#if H5_VERSION_GE(2, 0, 0)
        std::size_t room = m_chunk.size();
        check(H5Dread_chunk2(dataset, H5P_DEFAULT, position.data(), &filters, m_chunk.data(), &room), "read a chunk");
#else
        check(H5Dread_chunk(dataset, H5P_DEFAULT, position.data(), &filters, m_chunk.data()), "read a chunk");
#endif
    }

    const FileHandle& m_file;
    cache::WorkloadKind m_kind;
    std::function<void()> m_onAlive;
    PropertyList m_linkAccess = localLinkAccess();
    hsize_t m_fileBytes = 0;
    std::map<std::string, ObjectHandle> m_datasets;
    std::vector<std::byte> m_chunk;
};

double secondsSince(TrialClock::time_point start)
{
    return std::chrono::duration<double>(TrialClock::now() - start).count();
}

} // namespace

cache::Trial runTrial(const protocol::TrialRequest& order,
                      const std::function<void(const std::vector<cache::Sample>&)>& onProgress)
{
    cache::StepReader steps = valueOrThrow(cache::StepReader::open(order.steps));
    const FileHandle file = openWithCache(order.file, order.config);

    cache::Trial trial;
    std::vector<cache::Sample> unreported;
    TrialClock::time_point lastReport = TrialClock::now();
    const auto report = [&] {
        if (secondsSince(lastReport) > 0.1) {
            onProgress(std::exchange(unreported, {}));
            lastReport = TrialClock::now();
        }
    };
    const auto takeSample = [&] {
        trial.lastState = cacheStateOf(file);
        trial.samples.push_back({trial.seconds, trial.lastState});
        unreported.push_back(trial.samples.back());
    };

    Operator performer(file, order.kind, report);
    const system::ReadTotals before = valueOrThrow(system::ownReadTotals());
    TrialClock::time_point start = TrialClock::now();
    double nextSample = 0;
    for (; trial.operations < std::min(order.steps.steps, order.budget.operations); ++trial.operations) {
        trial.ranOutOfTime = trial.operations >= operationsBeforeTimeout && secondsSince(start) > order.budget.seconds;
        if (trial.ranOutOfTime)
            break;
        const cache::Step& step = steps.next();
        const TrialClock::time_point stepStart = TrialClock::now();
        try {
            performer.perform(step);
        } catch (const Failure& failure) {
            if (trial.failedOperations++ == 0)
                trial.firstFailure = failure.what();
        }
        trial.seconds += secondsSince(stepStart);
        // Loading a huge heap could use up a short budget before the cache has had any chance to help.
        if (trial.operations == 0)
            start = TrialClock::now();
        // Samples thin out as time passes, so an hour takes only about 600.
        if (trial.seconds >= nextSample) {
            takeSample();
            nextSample = trial.seconds + std::max(0.001, trial.seconds / 50);
        }
        report();
    }
    if (trial.failedOperations == trial.operations)
        throw Failure("Every operation failed. The first: " + trial.firstFailure);
    takeSample();

    const system::ReadTotals after = valueOrThrow(system::ownReadTotals());
    trial.bytesRead = after.bytes - before.bytes - steps.spent().bytes;
    trial.readCalls = after.calls - before.calls - steps.spent().calls;
    trial.peakMemoryBytes = valueOrThrow(system::ownPeakMemory());
    return trial;
}

} // namespace h5loupe::hdf5
