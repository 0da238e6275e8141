#pragma once

// A workload's steps reach a trial through a file, which it reads a little at a time. So the trial's peak memory
// is libhdf5's, however many and however long the names are.

#include "model/system/unnamed_file.h"
#include "model/system/usage.h"

#include <vector>

namespace h5loupe::cache
{

/// Where a path lies in the file. Paths come first, once each, and the steps follow them.
struct StoredPath {
    std::uint64_t offset = 0;
    std::uint64_t length = 0;
};

struct StepSource {
    std::filesystem::path file;
    std::uint64_t firstStepOffset = 0;
    std::uint64_t steps = 0;
};

class StepWriter
{
public:
    explicit StepWriter(system::UnnamedFile& file) : m_file(file) {}

    StoredPath addPath(std::string_view path);
    /// `position` is a chunk's first element, or empty.
    void addStep(StoredPath path, std::span<const std::uint64_t> position = {});
    std::uint64_t size() const { return m_size; }

    Result<StepSource> finish();

private:
    void write(std::string_view bytes);
    void flush();

    system::UnnamedFile& m_file;
    std::string m_pending;
    std::uint64_t m_size = 0;
    StepSource m_source;
    Result<void> m_status;
};

struct Step {
    std::string path;
    std::vector<std::uint64_t> position;
};

class StepReader
{
public:
    static Result<StepReader> open(const StepSource& source);

    /// Valid until the next call. Throws if the file ends early.
    const Step& next();

    /// What reading the steps has cost, to be taken off a measurement.
    const system::ReadTotals& spent() const { return m_spent; }

private:
    StepReader(system::InputFile file, std::uint64_t offset);
    std::uint64_t nextWord();
    void read(std::uint64_t offset, void* into, std::uint64_t size);

    system::InputFile m_file;
    std::uint64_t m_offset;
    std::uint64_t m_end;
    std::vector<std::uint64_t> m_words;
    std::size_t m_wordsUsed = 0;
    Step m_step;
    std::optional<std::uint64_t> m_pathOffset;
    system::ReadTotals m_spent;
};

} // namespace h5loupe::cache
