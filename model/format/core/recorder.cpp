#include "model/format/core/recorder.h"

#include "model/base/text.h"
#include "model/format/core/limits.h"

namespace h5loupe::format
{
namespace
{

void qualify(std::vector<Field>& fields, const std::string& prefix)
{
    for (Field& field : fields) {
        field.id = prefix + '.' + field.id;
        qualify(field.children, field.isHeading ? prefix : field.id);
    }
}

} // namespace

Field& Recorder::add(Field field)
{
    m_lastWasDropped = ++m_count > limits::inspectedFields && field.children.empty();
    if (m_lastWasDropped)
        return m_dropped = std::move(field);
    return m_open.back().children.emplace_back(std::move(field));
}

Field& Recorder::last()
{
    std::vector<Field>& siblings = m_open.back().children;
    return m_lastWasDropped || siblings.empty() ? m_dropped : siblings.back();
}

void Recorder::openGroup(FieldName name, std::string_view explanation, Address start, std::uint64_t number)
{
    m_open.push_back(makeField(name, {}, explanation, {start, 0}));
    if (number != allOnes)
        m_open.back().name += ' ' + std::to_string(number);
}

void Recorder::closeGroup(Address end)
{
    Field group = std::move(m_open.back());
    m_open.pop_back();
    if (end.isDefined() && group.bytes.start < end)
        group.bytes.size = end.value - group.bytes.start.value;
    add(std::move(group));
}

std::vector<Field> Recorder::takeFields(StructureKind kind)
{
    std::vector<Field> fields = std::move(m_open.front().children);
    if (m_count > limits::inspectedFields) {
        fields.push_back(makeField("not_shown", countOf(m_count - limits::inspectedFields, "more field"),
                                   "The list of fields ends at its limit; the bytes go on."));
    }
    qualify(fields, std::string(infoOf(kind).fieldPrefix));
    return fields;
}

} // namespace h5loupe::format
