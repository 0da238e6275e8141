// library_sweep [--verbose] SEED COUNT|all FILE...
// Changes the metadata of sound files, one byte or field at a time. Where libhdf5 then fails, h5loupe must give an
// error or a warning. --verbose also lists the failures that are known to remain, and the changes after which both
// are content and libhdf5 reads something else.

#include "model/hdf5/handle.h"
#include "tests/fuzz/differential/library_process.h"
#include "tests/fuzz/differential/remaining_kinds.h"
#include "tests/fuzz/differential/specimen.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>
#include <unistd.h>

using namespace h5loupe;
using namespace h5loupe::test;

namespace
{

struct Trial {
    const Specimen* specimen;
    const SpecimenField* field;
    Change change;
};

void addTrials(const Specimen& specimen, const SpecimenField& field, std::vector<Trial>& trials)
{
    // Past its start, a long field is values, text or spare room, where one change a byte is enough.
    constexpr std::uint64_t closelyTried = 8;
    const bool isLong = field.bytes.size > closelyTried && !field.id.ends_with(".parameters");
    for (std::uint64_t offset = 0; offset < field.bytes.size; ++offset) {
        const format::ByteRange byte{field.bytes.start + offset, 1};
        const std::uint64_t old = specimen.numberAt(byte);
        std::set<std::uint64_t> values{old ^ 1};
        if (offset < closelyTried || !isLong)
            values.insert({0, 0xff, old ^ 0x80});
        if (offset == 0 || field.bytes.size <= 3 || (!isLong && old != 0 && old != 0xff))
            values.insert(
                {old ^ 2, old ^ 4, old ^ 8, old ^ 0x10, old ^ 0x20, old ^ 0x40, (old + 1) % 256, (old + 255) % 256});
        values.erase(old);
        for (const std::uint64_t value : values)
            trials.push_back({&specimen, &field, {byte, value}});
        if (specimen.isSealed(byte.start))
            trials.push_back({&specimen, &field, {byte, old ^ 1, false}});
    }
    if (field.bytes.size < 2 || field.bytes.size > 8)
        return;
    for (const std::uint64_t value : {std::uint64_t{0}, format::allOnes >> (64 - 8 * field.bytes.size)}) {
        if (value != specimen.numberAt(field.bytes))
            trials.push_back({&specimen, &field, {field.bytes, value}});
    }
}

/// Takes from each kind of field in turn, as most bytes lie in a few kinds.
std::vector<Trial> sampleOf(std::vector<Trial> trials, std::uint64_t seed, std::size_t count)
{
    std::ranges::shuffle(trials, std::mt19937_64(seed));
    std::map<std::string_view, std::size_t> taken;
    std::vector<std::pair<std::size_t, std::size_t>> turns;
    turns.reserve(trials.size());
    for (const Trial& trial : trials)
        turns.emplace_back(taken[trial.field->id]++, turns.size());
    std::ranges::sort(turns);
    std::vector<Trial> sample;
    for (const auto& turn : std::span(turns).first(std::min(count, turns.size())))
        sample.push_back(trials[turn.second]);
    std::ranges::stable_sort(sample, {}, &Trial::specimen);
    return sample;
}

bool isError(const Alarm& alarm)
{
    return severityOf(alarm.code) == diagnosis::Severity::Error;
}

bool isUnsupported(const Alarm& alarm)
{
    return alarm.code == diagnosis::FindingCode::Unsupported;
}

class Sweep
{
public:
    /// The copy lies beside the specimens, whose external values it shares.
    Sweep(const std::filesystem::path& folder, bool isVerbose)
        : m_copy(folder / fmt::format("spoilt-{}", getpid())), m_library(m_copy), m_isVerbose(isVerbose)
    {
    }
    Sweep(const Sweep&) = delete;
    Sweep& operator=(const Sweep&) = delete;
    ~Sweep() { unlink(m_copy.c_str()); }

    void run(const Trial& trial)
    {
        const std::uint32_t soundDigest = digestOf(*trial.specimen);
        trial.specimen->writeCopy(m_copy, {&trial.change, 1});
        ++m_trials;
        const std::vector<Alarm> alarms = alarmsOf(m_copy);
        if (std::ranges::any_of(alarms, isError)) {
            ++m_errors;
            return;
        }
        // "It may be of a later format" is excuse enough only where a checksum says that a writer meant it.
        if (!alarms.empty() &&
            (trial.specimen->isSealed(trial.change.bytes.start) || !std::ranges::all_of(alarms, isUnsupported))) {
            ++m_warnings;
            return;
        }
        const LibraryReading reading = m_library.read();
        if (reading.outcome == LibraryOutcome::Read && !alarms.empty()) {
            ++m_warnings;
        } else if (reading.outcome == LibraryOutcome::Read && reading.digest == soundDigest) {
            ++m_harmless;
        } else if (reading.outcome == LibraryOutcome::Read) {
            ++m_misreads;
            if (m_isVerbose)
                list("read otherwise", trial, reading);
        } else if (const auto kind = remainingKindOf(*trial.specimen, *trial.field, trial.change, reading);
                   kind && (!needsValues(*kind) || isDoubtedByVerifying(m_copy))) {
            ++m_remaining[*kind];
            if (m_isVerbose)
                list("remains", trial, reading);
        } else {
            ++m_misses;
            list("MISSED", trial, reading);
        }
    }

    /// Returns whether nothing was missed.
    bool report() const
    {
        fmt::print("{:7} changes to {} files, against libhdf5 {}\n{:7} that h5loupe reports with an error\n"
                   "{:7} that h5loupe reports with a warning\n{:7} that libhdf5 reads as before\n"
                   "{:7} that libhdf5 reads as other names or values\n",
                   m_trials, m_digests.size(), hdf5::version(), m_errors, m_warnings, m_harmless, m_misreads);
        for (const auto& [kind, count] : m_remaining)
            fmt::print("{:7} that libhdf5 fails on, known to remain: {}\n", count, describe(kind));
        fmt::print("{:7} that libhdf5 fails on, and h5loupe has missed\n", m_misses);
        return m_misses == 0;
    }

private:
    static std::string objectOf(const Trial& trial)
    {
        return trial.specimen->path().filename().string() + ':' + trial.field->owner;
    }

    static void list(std::string_view verdict, const Trial& trial, const LibraryReading& reading)
    {
        const Change& change = trial.change;
        fmt::print("{}\t{}\t{}+{}\tat {}: {:#x} to {:#x}\t{}\n", verdict, objectOf(trial), trial.field->id,
                   change.bytes.start.value - trial.field->bytes.start.value, toText(change.bytes.start),
                   trial.specimen->numberAt(change.bytes), change.value, reading.reason);
    }

    std::uint32_t digestOf(const Specimen& specimen)
    {
        const auto [entry, isNew] = m_digests.try_emplace(&specimen);
        if (isNew) {
            specimen.writeCopy(m_copy, {});
            const LibraryReading reading = m_library.read();
            if (reading.outcome != LibraryOutcome::Read)
                throw std::runtime_error(specimen.path().string() + " is not sound: " + reading.reason);
            entry->second = reading.digest;
        }
        return entry->second;
    }

    std::filesystem::path m_copy;
    LibraryProcess m_library;
    bool m_isVerbose;
    std::map<const Specimen*, std::uint32_t> m_digests;
    std::map<RemainingKind, std::uint64_t> m_remaining;
    std::uint64_t m_trials = 0;
    std::uint64_t m_errors = 0;
    std::uint64_t m_warnings = 0;
    std::uint64_t m_harmless = 0;
    std::uint64_t m_misreads = 0;
    std::uint64_t m_misses = 0;
};

bool sweep(std::vector<std::string> arguments)
{
    const bool isVerbose = std::erase(arguments, "--verbose") > 0;
    const std::filesystem::path folder = std::filesystem::path(arguments.at(2)).parent_path();
    const std::vector<Specimen> specimens(arguments.begin() + 2, arguments.end());
    std::vector<Trial> trials;
    for (const Specimen& specimen : specimens) {
        for (const SpecimenField& field : specimen.fields())
            addTrials(specimen, field, trials);
    }
    if (arguments[1] != "all")
        trials = sampleOf(std::move(trials), std::stoull(arguments[0]), std::stoull(arguments[1]));
    Sweep sweep(folder, isVerbose);
    for (const Trial& trial : trials)
        sweep.run(trial);
    return sweep.report();
}

} // namespace

int main(int argc, char** argv)
{
    try {
        return sweep({argv + 1, argv + argc}) ? 0 : 1;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "Usage: library_sweep [--verbose] SEED COUNT|all FILE... (%s)\n", error.what());
        return 2;
    }
}
