#pragma once

#include "model/values/dataset_values.h"
#include "model/values/element_text.h"

#include <memory>

namespace h5loupe::cli
{

/// What the output lacks, and why. It keeps the first few causes, and counts all elements.
class Omissions
{
public:
    void add(const values::Gap& gap);
    /// For an element whose string, sequence or reference leads nowhere, or whose text is too long.
    void add(const Dimensions& element, const values::ElementDescription& description);

    std::uint64_t absent() const { return m_absent; }
    std::uint64_t bad() const { return m_bad; }
    std::uint64_t unreadable() const { return m_unreadable; }
    const std::vector<std::string>& causes() const { return m_causes; }

private:
    void addCause(std::string sentence);

    std::uint64_t m_absent = 0;
    std::uint64_t m_bad = 0;
    std::uint64_t m_unreadable = 0;
    std::vector<std::string> m_causes;
};

/// Prints the pieces of one selection as they come.
class ValueWriter
{
public:
    struct Subject {
        const values::DatasetValues& dataset;
        const values::Selection& selection;
        values::Targets& targets;
        Omissions& omissions;
    };

    virtual ~ValueWriter() = default;

    /// False if the output cannot go on.
    virtual bool write(const values::Values& piece) = 0;
    virtual void finish() {}
};

enum class ValueForm : std::uint8_t { Table, Csv, Json, Raw };

/// The subject's parts must outlive the writer.
std::unique_ptr<ValueWriter> makeValueWriter(ValueForm form, const ValueWriter::Subject& subject);

} // namespace h5loupe::cli
