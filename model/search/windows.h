#pragma once

#include "model/filter/workspace.h"
#include "model/format/core/file.h"
#include "model/format/core/ranges.h"
#include "model/format/core/vocabulary.h"

namespace h5loupe::search
{

using format::Ranges;

/// Part of a range. What starts in it may go on to the range's end.
struct Window {
    ByteRange bytes;
    Address limit;
};

/// Cuts long ranges and gathers short ones, into lists of about `bytes`: one for a thread at a time.
std::vector<std::vector<Window>> shareOut(const Ranges& ranges, std::uint64_t bytes);

/// Reads into memory that it reuses.
class WindowReader
{
public:
    explicit WindowReader(const File& file) : m_file(&file) {}

    /// Valid until the next call. What the disk cannot give comes as zeros.
    Bytes read(ByteRange range);

private:
    const File* m_file;
    filter::Buffer m_buffer;
};

} // namespace h5loupe::search
