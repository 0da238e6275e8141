#pragma once

#include "model/sets/open_values.h"

#include <mutex>

namespace h5loupe::sets
{

struct OpenSource {
    Source source;
    /// Null if nothing can be read of it.
    ValuesPointer values;
};

/// Opens the sources of one virtual dataset, within the limits on nesting. Threads share it.
class SourceOpener
{
public:
    /// `trail` is the way to the virtual dataset.
    SourceOpener(FilePointer file, Address virtualDataset, Trail trail);

    const File& file() const { return *m_file; }
    /// It ends with the virtual dataset.
    const Trail& trail() const { return m_trail; }

    bool exists(std::string file, std::string dataset) const;
    OpenSource open(const std::string& file, const std::string& dataset) const;

private:
    OpenSource openAfresh(const std::string& file, const std::string& dataset) const;

    FilePointer m_file;
    Trail m_trail;
    /// Mappings often take one frame after another from the same source.
    mutable std::mutex m_mutex;
    mutable std::optional<OpenSource> m_lastSource;
};

} // namespace h5loupe::sets
