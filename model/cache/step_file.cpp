#include "model/cache/step_file.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace h5loupe::cache
{
namespace
{

constexpr std::uint64_t stepBufferBytes = 32768;

std::string_view wordBytes(std::span<const std::uint64_t> words)
{
    return {reinterpret_cast<const char*>(words.data()), words.size_bytes()};
}

} // namespace

StoredPath StepWriter::addPath(std::string_view path)
{
    const StoredPath stored{m_size, path.size()};
    write(path);
    m_source.firstStepOffset = m_size;
    return stored;
}

void StepWriter::addStep(StoredPath path, std::span<const std::uint64_t> position)
{
    write(wordBytes(std::array<std::uint64_t, 3>{path.offset, path.length, position.size()}));
    write(wordBytes(position));
    ++m_source.steps;
}

Result<StepSource> StepWriter::finish()
{
    flush();
    m_source.file = m_file.inheritedPath();
    return m_status.map([this] { return m_source; });
}

void StepWriter::write(std::string_view bytes)
{
    m_pending += bytes;
    m_size += bytes.size();
    if (m_pending.size() >= stepBufferBytes)
        flush();
}

void StepWriter::flush()
{
    if (m_status)
        m_status = m_file.append(m_pending);
    m_pending.clear();
}

Result<StepReader> StepReader::open(const StepSource& source)
{
    auto file = system::InputFile::open(source.file);
    if (!file)
        return tl::unexpected(file.error());
    return StepReader(std::move(*file), source.firstStepOffset);
}

StepReader::StepReader(system::InputFile file, std::uint64_t offset)
    : m_file(std::move(file)), m_offset(offset), m_end(m_file.stamp().size)
{
}

const Step& StepReader::next()
{
    const std::uint64_t pathOffset = nextWord();
    m_step.path.resize(nextWord());
    if (std::exchange(m_pathOffset, pathOffset) != pathOffset)
        read(pathOffset, m_step.path.data(), m_step.path.size());
    m_step.position.resize(nextWord());
    for (std::uint64_t& coordinate : m_step.position)
        coordinate = nextWord();
    return m_step;
}

std::uint64_t StepReader::nextWord()
{
    if (m_wordsUsed == m_words.size()) {
        const std::uint64_t size = std::clamp<std::uint64_t>(m_end - m_offset, sizeof(std::uint64_t), stepBufferBytes);
        m_words.resize(size / sizeof(std::uint64_t));
        read(m_offset, m_words.data(), size);
        m_offset += size;
        m_wordsUsed = 0;
    }
    return m_words[m_wordsUsed++];
}

void StepReader::read(std::uint64_t offset, void* into, std::uint64_t size)
{
    if (m_file.readAt(offset, {static_cast<std::uint8_t*>(into), size}) != size)
        throw std::runtime_error("The list of the workload's steps could not be read.");
    m_spent.bytes += size;
    ++m_spent.calls;
}

} // namespace h5loupe::cache
