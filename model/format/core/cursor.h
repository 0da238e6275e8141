#pragma once

#include "model/format/core/reader.h"
#include "model/format/core/recorder.h"

#include <initializer_list>

namespace h5loupe::format
{

/// Reads fields in disk order, within bounds. After its first failure it yields zeros, so a decoder checks ok() only
/// before a value drives a loop or a read. Each field takes a name and a one-sentence explanation; these, and the
/// callbacks that make text, are used only if there is a recorder.
class Cursor
{
public:
    /// Gathers the fields read during its lifetime under one row.
    class [[nodiscard]] Group
    {
    public:
        explicit Group(Cursor& cursor) : m_cursor(cursor) {}
        Group(const Group&) = delete;
        Group& operator=(const Group&) = delete;
        ~Group()
        {
            if (m_cursor.m_recorder) [[unlikely]]
                m_cursor.closeGroup();
        }

    private:
        Cursor& m_cursor;
    };

    Cursor(Bytes bytes, Address location, Status& status, Widths widths, Recorder* recorder = nullptr)
        : m_bytes(bytes), m_location(location), m_status(status), m_recorder(recorder), m_widths(widths)
    {
    }
    Cursor(const Block& block, Status& status, Widths widths, Recorder* recorder = nullptr)
        : Cursor(block.bytes, block.location, status, widths, recorder)
    {
    }

    bool ok() const { return !m_failed; }
    bool isRecording() const { return m_recorder != nullptr; }
    Recorder* recorder() const { return m_recorder; }
    const StructureRef& ref() const { return m_status.ref; }
    Widths widths() const { return m_widths; }
    void setWidths(Widths widths) { m_widths = widths; }
    std::size_t position() const { return m_position; }
    std::size_t remaining() const { return m_bytes.size() - m_position; }
    Address here() const { return m_location + m_position; }
    Bytes rest() const { return m_bytes.subspan(m_position); }

    /// Consumes bytes without making a field of them.
    [[gnu::always_inline]] Bytes take(std::uint64_t size, FieldName name)
    {
        if (size > remaining()) [[unlikely]] {
            overrun(size, name);
            return {};
        }
        const Bytes taken(m_bytes.data() + m_position, size);
        m_position += size;
        return taken;
    }

    /// Consumes bytes for another cursor to read, whose failure does not stop this one.
    [[gnu::always_inline]] Cursor part(std::uint64_t size, FieldName name)
    {
        const Address start = here();
        Cursor inner(take(size, name), start, m_status, m_widths, m_recorder);
        inner.m_failed = m_failed;
        return inner;
    }

    [[gnu::always_inline]] std::uint64_t number(std::size_t width, FieldName name, const char* explanation)
    {
        const std::uint64_t value = littleEndian(take(width, name));
        if (m_recorder) [[unlikely]]
            recordNumber(value, width, name, explanation);
        return value;
    }
    [[gnu::always_inline]] std::uint8_t u8(FieldName name, const char* explanation)
    {
        return static_cast<std::uint8_t>(number(1, name, explanation));
    }
    [[gnu::always_inline]] std::uint16_t u16(FieldName name, const char* explanation)
    {
        return static_cast<std::uint16_t>(number(2, name, explanation));
    }
    [[gnu::always_inline]] std::uint32_t u32(FieldName name, const char* explanation)
    {
        return static_cast<std::uint32_t>(number(4, name, explanation));
    }
    [[gnu::always_inline]] std::uint64_t length(FieldName name, const char* explanation)
    {
        return number(m_widths.length, name, explanation);
    }
    /// A number whose largest value means "unlimited" or "none"; that value becomes allOnes.
    std::uint64_t numberOrAllOnes(std::size_t width, FieldName name, const char* explanation, const char* meaning);

    [[gnu::always_inline]] Address address(FieldName name, const char* explanation)
    {
        const std::uint64_t value = littleEndian(take(m_widths.address, name));
        const Address found{m_failed || value == largestIn(m_widths.address) ? allOnes : value};
        if (m_recorder) [[unlikely]]
            recordAddress(found, name, explanation);
        return found;
    }
    /// An address, as a link to a structure that has this one's owner.
    Address pointer(StructureKind kind, FieldName name, const char* explanation)
    {
        const Address found = address(name, explanation);
        if (m_recorder) [[unlikely]]
            link({kind, found, {.owner = ref().context.owner}});
        return found;
    }

    [[gnu::always_inline]] Bytes bytes(std::uint64_t size, FieldName name, const char* explanation)
    {
        const Bytes taken = take(size, name);
        if (m_recorder) [[unlikely]]
            recordBytes(taken, name, explanation);
        return taken;
    }
    /// `size` bytes, of which those before the first zero are text.
    std::string_view text(std::uint64_t size, FieldName name, const char* explanation)
    {
        const std::string_view found = textUpToZero(take(size, name));
        if (m_recorder) [[unlikely]]
            recordText(found, size, name, explanation);
        return found;
    }
    /// Text, its zero, and padding to a multiple of `alignment`.
    std::string_view terminatedText(FieldName name, const char* explanation, std::size_t alignment = 1);
    void reserved(std::size_t size) { bytes(size, "reserved", "Padding, which readers ignore."); }
    /// Makes a field of whatever is left.
    void unused() { bytes(remaining(), "unused", "Allocated, but holds nothing yet."); }

    /// These two only make fields: load() has done the checking.
    void signature();
    void checksum();

    /// Fails as unsupported outside the range.
    [[gnu::always_inline]] std::uint8_t version(std::uint8_t oldest, std::uint8_t newest)
    {
        const std::uint8_t found = u8("version", "The version of this structure's layout.");
        if (found < oldest || found > newest) [[unlikely]]
            failVersion(found, oldest, newest);
        return found;
    }
    /// A number that picks one of the words, counting from 0.
    [[gnu::always_inline]] std::uint8_t choice(FieldName name, const char* explanation,
                                               std::initializer_list<const char*> words)
    {
        const std::uint8_t found = u8(name, explanation);
        if (m_recorder && found < words.size()) [[unlikely]]
            appendMeaning(words.begin()[found]);
        return found;
    }
    /// Bits with a word each, from the lowest; null for a bit that needs none.
    [[gnu::always_inline]] std::uint32_t flags(std::size_t width, FieldName name, const char* explanation,
                                               std::initializer_list<const char*> words)
    {
        const auto found = static_cast<std::uint32_t>(number(width, name, explanation));
        if (m_recorder) [[unlikely]]
            describeFlags(found, words);
        return found;
    }
    /// A byte of flags in which libhdf5 refuses any bit past the words.
    [[gnu::always_inline]] std::uint32_t knownFlags(const char* explanation, std::initializer_list<const char*> words)
    {
        const std::uint32_t found = flags(1, "flags", explanation, words);
        if (found >> words.size() != 0) [[unlikely]]
            flagUnknownBits(found);
        return found;
    }
    /// A name's hash or a filter mask, shown in hex.
    [[gnu::always_inline]] std::uint32_t hex32(FieldName name, const char* explanation)
    {
        return flags(4, name, explanation, {});
    }

    Group group(FieldName name, const char* explanation, std::uint64_t index = allOnes)
    {
        if (m_recorder) [[unlikely]]
            openGroup(name, explanation, index);
        return Group(*this);
    }

    /// Gives the open group its value.
    template <typename MakeText>
    void summarise(const MakeText& makeText)
    {
        if (m_recorder) [[unlikely]]
            m_recorder->currentGroup().value = makeText();
    }
    /// Adds words in brackets to the last field's value.
    template <typename MakeText>
    void explain(const MakeText& makeText)
    {
        if (m_recorder && !m_failed) [[unlikely]]
            appendMeaning(makeText());
    }
    /// Adds a field that has no bytes of its own.
    template <typename MakeText>
    void derive(FieldName name, const char* explanation, const MakeText& makeText)
    {
        if (m_recorder && !m_failed) [[unlikely]]
            m_recorder->add(makeField(name, makeText(), explanation));
    }
    /// Makes the last field, or the open group, lead to a structure.
    void link(const StructureRef& target, bool isChild = false)
    {
        if (m_recorder) [[unlikely]]
            recordLink(target, isChild);
    }
    void linkGroup(const StructureRef& target, bool isChild = false);

    /// The last field is wrong, but reading can go on.
    [[gnu::cold]] void flag(FaultCode code, Phrase detail);
    /// The last field is wrong, and what follows cannot be read.
    [[gnu::cold]] void fail(FaultCode code, Phrase detail);
    /// Stops without a fault of its own, as when a part has failed.
    void abandon();

private:
    [[gnu::cold]] void overrun(std::uint64_t size, FieldName name);
    [[gnu::cold]] void failVersion(unsigned found, unsigned oldest, unsigned newest);
    [[gnu::cold]] void flagUnknownBits(std::uint32_t found);
    Field* record(std::string value, std::size_t size, FieldName name, const char* explanation);
    void recordNumber(std::uint64_t value, std::size_t width, FieldName name, const char* explanation);
    void recordAddress(Address value, FieldName name, const char* explanation);
    void recordBytes(Bytes value, FieldName name, const char* explanation);
    void recordText(std::string_view value, std::size_t size, FieldName name, const char* explanation);
    void recordLink(StructureRef target, bool isChild);
    void appendMeaning(std::string_view meaning);
    void describeFlags(std::uint32_t bits, std::initializer_list<const char*> words);
    void openGroup(FieldName name, const char* explanation, std::uint64_t index);
    void closeGroup();

    Bytes m_bytes;
    Address m_location;
    std::size_t m_position = 0;
    Status& m_status;
    Recorder* m_recorder;
    Widths m_widths;
    bool m_failed = false;
};

} // namespace h5loupe::format
