#pragma once

#include "model/diagnosis/check.h"
#include "model/format/core/field.h"

#include <filesystem>
#include <map>

namespace h5loupe::test
{

/// What reading a dataset's values depends on, beside the metadata.
struct ValueTraits {
    bool areFiltered = false;
    bool lieInGlobalHeap = false;
    /// They are external or virtual.
    bool haveSources = false;
};

/// Bytes of one field, or those of a structure that no field covers.
struct SpecimenField {
    /// "object_header.layout.chunk_size".
    std::string id;
    /// The path of the object that it belongs to; empty if none.
    std::string owner;
    format::ByteRange bytes;
};

/// A little-endian number to write over some bytes.
struct Change {
    format::ByteRange bytes;
    std::uint64_t value = 0;
    /// Makes right the checksums that cover them, so that the decoders behind are reached.
    bool reseals = true;
};

/// A sound file without a user block, with the field of each byte of its metadata.
class Specimen
{
public:
    /// Throws if h5loupe finds fault with it.
    explicit Specimen(const std::filesystem::path& path);

    const std::filesystem::path& path() const { return m_path; }
    /// In order of address. They cover each byte of the metadata once.
    const std::vector<SpecimenField>& fields() const { return m_fields; }
    std::uint64_t numberAt(format::ByteRange range) const;
    /// Of all datasets together.
    ValueTraits traits() const { return m_traits.at(""); }
    /// Of the dataset that the bytes belong to, or else of all.
    ValueTraits traitsOf(const SpecimenField& field) const;
    bool isSealed(format::Address address) const;

    /// Writes the changed bytes to a file of the same size, or to a new one.
    void writeCopy(const std::filesystem::path& copy, std::span<const Change> changes) const;

private:
    struct Seal {
        format::ByteRange covered;
        /// Within the covered bytes it counts as zeros.
        format::Address checksum;
    };

    void addTraits(const format::File& file, const scan::Scan& scan);
    void addStructure(const format::File& file, const format::StructureRef& ref, const std::string& owner);
    void addFields(const std::vector<format::Field>& fields, format::ByteRange structure, const std::string& owner);
    void addSeal(format::Address checksum, format::ByteRange structure);

    std::filesystem::path m_path;
    std::string m_bytes;
    std::vector<SpecimenField> m_fields;
    std::map<std::string, ValueTraits> m_traits{{"", {}}};
    /// The inner before the outer.
    std::vector<Seal> m_seals;
};

struct Alarm {
    diagnosis::FindingCode code = diagnosis::FindingCode::Signature;
    /// The path of the object that is blamed; empty if none.
    std::string object;
    std::string message;
};

/// The errors and warnings of `check`, or the reason why it cannot open the file as the only error.
std::vector<Alarm> alarmsOf(const std::filesystem::path& path);

/// Whether `check --data` finds an error, or says that it cannot unpack a chunk.
bool isDoubtedByVerifying(const std::filesystem::path& path);

} // namespace h5loupe::test
