#include "model/format/core/cursor.h"

#include "model/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::format
{

std::uint64_t Cursor::numberOrAllOnes(std::size_t width, FieldName name, const char* explanation, const char* meaning)
{
    const std::uint64_t value = number(width, name, explanation);
    if (m_failed || value != largestIn(width))
        return value;
    if (m_recorder)
        m_recorder->last().value = meaning;
    return allOnes;
}

void Cursor::recordText(std::string_view value, std::size_t size, FieldName name, const char* explanation)
{
    record(printable(value), size, name, explanation);
}

std::string_view Cursor::terminatedText(FieldName name, const char* explanation, std::size_t alignment)
{
    return text(divideUp(textUpToZero(rest()).size() + 1, alignment) * alignment, name, explanation);
}

void Cursor::signature()
{
    const Bytes found = take(4, "signature");
    if (!m_recorder)
        return;
    if (Field* field = record(printable(asText(found)), 4, "signature", "Four letters that name the structure."))
        field->isFaulty = asText(found) != infoOf(ref().kind).signature;
}

void Cursor::checksum()
{
    const std::uint64_t stored = littleEndian(take(4, "checksum"));
    if (!m_recorder)
        return;
    Field* field = record(fmt::format("{:#010x}", stored), 4, "checksum", "The lookup3 hash of the structure's bytes.");
    if (!field || !m_recorder->checksum)
        return;
    const std::uint32_t computed = m_recorder->checksum->computed;
    field->isFaulty = stored != computed;
    field->children = {
        makeField("stored", field->value, "What the writer computed.", field->bytes),
        makeField("computed", fmt::format("{:#010x}", computed), "What the bytes hash to now."),
    };
    field->children.back().isFaulty = field->isFaulty;
    field->value += field->isFaulty ? fmt::format(" (differs: computed {:#010x})", computed) : " (matches)";
}

void Cursor::recordLink(StructureRef target, bool isChild)
{
    if (m_failed || !target.address.isDefined())
        return;
    m_recorder->last().link = target;
    m_recorder->last().linkIsChild = isChild;
}

void Cursor::linkGroup(const StructureRef& target, bool isChild)
{
    if (!m_recorder || m_failed || !target.address.isDefined())
        return;
    m_recorder->currentGroup().link = target;
    m_recorder->currentGroup().linkIsChild = isChild;
}

void Cursor::flag(FaultCode code, Phrase detail)
{
    if (m_failed)
        return;
    m_status.fail(code, std::move(detail));
    if (m_recorder)
        m_recorder->last().isFaulty = true;
}

void Cursor::fail(FaultCode code, Phrase detail)
{
    flag(code, std::move(detail));
    abandon();
}

void Cursor::abandon()
{
    if (remaining() > 0)
        bytes(remaining(), "not_decoded", "Bytes that follow a field which is damaged or not supported.");
    m_failed = true;
}

void Cursor::overrun(std::uint64_t size, FieldName name)
{
    if (!m_failed) {
        m_status.fail(FaultCode::OutOfRange, fmt::format("its field \"{}\" needs {}, and only {} remain", name.label(),
                                                         countOf(size, "byte"), formatCount(remaining())));
    }
    abandon();
}

void Cursor::failVersion(unsigned found, unsigned oldest, unsigned newest)
{
    const std::string known = oldest == newest ? fmt::format("{}", oldest) : fmt::format("{} to {}", oldest, newest);
    fail(FaultCode::Unsupported,
         phrase("the version at {} is {}, and the specification has {}",
                m_location + (m_position - std::min<std::size_t>(m_position, 1)), found, known));
}

Field* Cursor::record(std::string value, std::size_t size, FieldName name, const char* explanation)
{
    if (m_failed)
        return nullptr;
    const ByteRange range = m_location.isDefined() ? ByteRange{m_location + (m_position - size), size} : ByteRange{};
    return &m_recorder->add(makeField(name, std::move(value), explanation, range));
}

void Cursor::recordNumber(std::uint64_t value, std::size_t width, FieldName name, const char* explanation)
{
    if (width > 0)
        record(std::to_string(value), width, name, explanation);
}

void Cursor::recordAddress(Address value, FieldName name, const char* explanation)
{
    if (Field* field = record(toText(value), m_widths.address, name, explanation); field && value.isDefined())
        field->address = value;
}

void Cursor::recordBytes(Bytes value, FieldName name, const char* explanation)
{
    if (!value.empty())
        record(toHex(value), value.size(), name, explanation);
}

void Cursor::appendMeaning(std::string_view meaning)
{
    if (!m_failed && !meaning.empty())
        m_recorder->last().value += fmt::format(" ({})", meaning);
}

void Cursor::describeFlags(std::uint32_t bits, std::initializer_list<const char*> words)
{
    if (m_failed)
        return;
    std::vector<std::string_view> set;
    for (std::size_t bit = 0; bit < words.size(); ++bit) {
        if ((bits >> bit & 1) != 0 && words.begin()[bit])
            set.emplace_back(words.begin()[bit]);
    }
    m_recorder->last().value = fmt::format("{:#04x}", bits);
    appendMeaning(fmt::format("{}", fmt::join(set, ", ")));
}

void Cursor::flagUnknownBits(std::uint32_t found)
{
    flag(FaultCode::Unsupported, fmt::format("it has the flags {:#04x}, with a bit that has no known meaning", found));
}

void Cursor::openGroup(FieldName name, const char* explanation, std::uint64_t index)
{
    m_recorder->openGroup(name, explanation, here(), index);
}

void Cursor::closeGroup()
{
    m_recorder->closeGroup(here());
}

} // namespace h5loupe::format
