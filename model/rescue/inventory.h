#pragma once

#include "model/content/chunk_loading.h"
#include "model/content/object.h"
#include "model/format/core/ranges.h"
#include "model/index/address_set.h"
#include "model/values/intervals.h"

#include <deque>
#include <set>
#include <tsl/robin_map.h>

// What a rescue knows of each object. It is lean, as the header is read again for the copy.

namespace h5loupe::rescue
{

using format::Ranges;

/// The file, and what happened to it.
struct Scene {
    const File& file;
    const content::Workroom& room;
    /// Its writer did not close it, so its structures may be of different ages.
    bool isUnfinished = false;
    bool isCut = false;
    bool isDamaged = false;

    /// Written after the last flush.
    bool isNewer(Address address) const { return isUnfinished && address >= file.superblock().storedEnd; }
    ByteRange rangeOf(const content::StoredChunk& chunk) const
    {
        return {{chunk.offset - file.userBlockBytes()}, chunk.size};
    }
};

/// Why part of an object is lost.
enum class Harm : std::uint8_t {
    LostHeader,
    DamagedHeader,
    UnknownMessage,
    DamagedAttributes,
    RefusedAttributes,
    DamagedLinks,
    LostHeapHeader,
    LostMembers,
    DamagedIndex,
    Cut,
    NeverStored,
    BadChunks,
    FailingDisk,
    Overlap,
    Zeros,
    DeadPointers,
};

struct LostName {
    std::string name;
    /// A printable sentence.
    std::string reason;
};

struct Losses {
    std::set<Harm> harms;
    /// Nothing tells a chunk that was never written from one that is lost.
    bool coversAbsentChunks = false;
    /// By number. One that was found again since is not lost.
    std::vector<std::uint64_t> chunks;
    /// Copied as they are, though the zeros are probably not what was written.
    std::vector<ByteRange> zeros;
    /// In C order.
    std::vector<values::Interval> elements;
    std::vector<std::string> attributes;
    std::vector<LostName> names;
};

struct NamedLink : content::Link {
    /// No sound index lists it.
    bool isInferred = false;
};

/// Whether a link can have this name.
bool isLinkName(std::string_view name);

struct Entry {
    Address address;
    /// Its header, or else what was found of it.
    Address foundAt = address;
    ObjectKind kind = ObjectKind::Group;
    /// Its header is damaged where it describes the values.
    bool isDoubtful = false;
    bool allowsManyLinks = true;
    bool hasAttributes = false;
    bool holdsPointers = false;
    bool isChunked = false;
    /// Its chunks are the file's own bytes, and not part of its header.
    bool claimsChunks = false;
    /// A checksum vouches for each chunk.
    bool isProved = false;
    /// A reference leads to it, or it is the type of another object.
    bool isReferenced = false;
    /// A path from the root leads to it.
    bool isNamed = false;
    /// In which RescuedContent last followed its pointers; 0 for none.
    std::uint32_t pointerRound = 0;
    std::string form;
    std::vector<NamedLink> links;
    std::vector<content::StoredChunk> chunks;
    std::unique_ptr<Losses> losses;
    /// In place of a header.
    std::unique_ptr<content::Object> made;
    /// Printable sentences: how it was found, if it stands right under lost+found.
    std::string evidence;
    /// Why libhdf5 would not write it.
    std::optional<std::string> refusal;

    Losses& lose(Harm harm);
};

/// Bytes that a sound structure of an object takes.
struct Claim {
    ByteRange bytes;
    /// Null for the file's own.
    Entry* owner = nullptr;
    /// An old group's names, which may be another group's if the heap has moved since.
    bool isNames = false;
};

class Inventory
{
public:
    Entry& add(Address address);
    /// Under an address past the end of any file.
    Entry& addMade(content::Object object);
    Entry* find(Address address);
    const Entry* find(Address address) const;
    /// Null for any but a hard link to an object that was read.
    Entry* targetOf(const content::Link& link) { return link.kind == LinkKind::Hard ? find(link.target) : nullptr; }

    /// The root comes first.
    std::deque<Entry>& entries() { return m_entries; }
    const std::deque<Entry>& entries() const { return m_entries; }
    std::vector<Claim>& claims() { return m_claims; }
    /// What no structure and no chunk takes.
    Ranges unclaimed(const Scene& scene) const;

    /// The group of all that has no place; null if there is none.
    Entry* lostAndFound = nullptr;

private:
    std::deque<Entry> m_entries;
    tsl::robin_map<Address, Entry*, index::AddressHash> m_byAddress;
    std::vector<Claim> m_claims;
};

} // namespace h5loupe::rescue
